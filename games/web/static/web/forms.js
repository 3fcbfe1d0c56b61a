// Comforts for every form. The server makes a repeated form harmless without them.

const DOUBLE_TAP = 600; // milliseconds

function take(key) {
  const stored = JSON.parse(sessionStorage.getItem(key));
  sessionStorage.removeItem(key);
  return stored;
}

// On a quick link, the second tap of a double tap lands on the next page. That spot is covered.
function coverLastTap() {
  addEventListener("click", ({ detail, clientX: x, clientY: y }) => {
    if (detail) sessionStorage.setItem("tap", JSON.stringify({ at: Date.now(), x, y }));
  });
  const tap = take("tap");
  const left = tap ? tap.at + DOUBLE_TAP - Date.now() : 0;
  if (left <= 0 || left > DOUBLE_TAP) return;
  const cover = document.createElement("div");
  cover.className = "tap-cover";
  Object.assign(cover.style, { left: `${tap.x}px`, top: `${tap.y}px` });
  document.documentElement.append(cover);
  setTimeout(() => cover.remove(), left);
}

// What was typed into one form is still there after another form of the page has been sent.
function keepOtherForms() {
  const key = `typed:${location.pathname}${location.search}`;
  const boxes = () => document.querySelectorAll("form[method=post] :is(textarea, input:is([type=text], [type=email], [type=date]))");
  const named = (box) => `${box.form.elements.do?.value}:${box.name}`;
  addEventListener("DOMContentLoaded", () => {
    if (![...boxes()].length) return; // a page that asks first
    const typed = take(key) ?? {};
    for (const box of boxes()) box.value = typed[named(box)] ?? box.value;
  });
  addEventListener("submit", ({ target }) => {
    const typed = [...boxes()].filter((box) => box.form !== target && box.value !== box.defaultValue);
    if (typed.length) sessionStorage.setItem(key, JSON.stringify(Object.fromEntries(typed.map((box) => [named(box), box.value]))));
  });
}

coverLastTap();
// The pages of a game and of the practice inbox keep drafts of their own, which belong to a side.
if (!/^\/(games|practice)\//.test(location.pathname)) keepOtherForms();
