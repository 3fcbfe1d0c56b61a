// Comforts only: every page works without them.

// A half-typed clue outlives reloads and the turns in between, in this tab alone.
function keepDraft(input) {
  const key = `draft:${input.dataset.draft}`;
  input.value ||= sessionStorage.getItem(key) ?? "";
  input.oninput = () => sessionStorage.setItem(key, input.value);
}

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
    box.value = typed ? `${typed}, ${words.replace(/^guess /, "")}` : words;
    box.focus();
  };
}

htmx.onLoad(() => {
  document.querySelectorAll("[data-draft]").forEach(keepDraft);
  for (const frame of document.querySelectorAll(".letter iframe")) {
    frame.onload = () => adopt(frame);
    adopt(frame);
  }
});

// A tab that nobody is looking at does not poll.
document.addEventListener("htmx:beforeRequest", (event) => {
  if (document.hidden) event.preventDefault();
});
