// The practice inbox.

// A practice mail is as tall as its contents, and a tapped word joins the reply.
function adopt(frame) {
  const letter = frame.contentDocument;
  if (!letter?.body) return;
  const fit = () => (frame.style.height = `${letter.body.offsetHeight + 2}px`);
  new ResizeObserver(fit).observe(letter.body);
  letter.onclick = (event) => {
    const link = event.target.closest("a");
    const words = link && new URL(link.href).searchParams.get("reply");
    if (!words) return;
    event.preventDefault();
    const box = document.getElementById("reply");
    const typed = box.value.trim();
    const word = link.textContent.replaceAll("\u00ad", "").trim(); // without "guess", in whatever language
    const addition = words.endsWith(` ${word}`) ? word : words;
    if (!`, ${typed}, `.includes(` ${addition}, `)) box.value = typed ? `${typed}, ${addition}` : words;
    box.dispatchEvent(new Event("input", { bubbles: true }));
    // Scrolling to the box would move "Send reply" under a finger that is about to tap again.
    if (!event.detail) box.focus();
    else if (box.getBoundingClientRect().bottom < innerHeight) box.focus({ preventScroll: true });
    else sayTapped(box.value);
  };
}

const TAPPED_STAYS = 4_000; // milliseconds
let tappedTimer;

function sayTapped(reply) {
  const line = document.getElementById("tapped");
  line.textContent = line.dataset.say.replace("{}", () => reply);
  clearTimeout(tappedTimer);
  tappedTimer = setTimeout(() => (line.textContent = ""), TAPPED_STAYS);
}

htmx.onLoad(() => {
  for (const frame of document.querySelectorAll(".letter iframe")) {
    frame.onload = () => adopt(frame);
    adopt(frame);
  }
});

// The number of the mail to which a reply has been begun. Newer mail does not take its place.
function answering() {
  const box = document.getElementById("reply");
  return box?.value ? box.form.elements.mail.value : undefined;
}

// A reload opens the mail that is being answered, where its draft is.
const openedMail = new URL(location).searchParams.get("mail");
document.addEventListener("input", () => {
  const url = new URL(location);
  const mail = answering() ?? openedMail;
  if (mail) url.searchParams.set("mail", mail);
  else url.searchParams.delete("mail");
  if (url.href !== location.href) history.replaceState(history.state, "", url);
});

document.addEventListener("htmx:configRequest", (event) => {
  if (answering()) event.detail.parameters.answering = answering();
});

// The reply may have been begun while the request was on its way.
document.addEventListener("htmx:beforeSwap", ({ detail }) => {
  const asked = new URL(detail.xhr.responseURL).searchParams.get("answering");
  if (answering() && asked !== answering()) detail.shouldSwap = false;
});
