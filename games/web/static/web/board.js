// Picks a word without waiting for the server, and keeps the board still. It needs site.js.

// The form keeps the `seen` of the board on which the word was tapped.
function pick(word) {
  const form = document.getElementById("guess");
  for (const card of document.querySelectorAll("button.card")) {
    card.setAttribute("aria-pressed", card.value === word);
  }
  form.hidden = !word;
  form.elements.do.value = word && "guess";
  form.elements.word.value = word;
  const about = (wording) => wording.replace("{}", () => word);
  form.querySelector("button").textContent = about(form.dataset.sayGuess);
  document.getElementById("announcer").textContent = word && about(form.dataset.sayPicked);
}

document.addEventListener("click", (event) => {
  const tapped = event.target.closest("button.card, #unpick");
  if (!tapped) return;
  event.preventDefault();
  pick(tapped.value ?? "");
  // From the keyboard, "Guess" is then one Tab away, and a second Enter does nothing.
  if (!event.detail) document.getElementById("guess").focus();
  refresh();
});

// If the game has moved on, the answer says that the pick has lapsed.
document.addEventListener("htmx:configRequest", (event) => {
  const word = document.getElementById("guess")?.elements.word.value;
  if (word) event.detail.parameters.pick = word;
});

// A finished game's page has a box for a remark, but none for other talk.
document.addEventListener("htmx:beforeOnLoad", (event) => {
  const boxes = document.querySelectorAll(".talk :is([name=tell], [name=whisper])");
  if (!event.detail.xhr.getResponseHeader("X-Duet-Over")) return;
  if (![...boxes].some((box) => box.value)) return;
  event.preventDefault();
  document.getElementById("ended").hidden = false;
});

// After a guess or a stop, the next page is scrolled as this one was, unless it has bad news.
document.addEventListener("submit", (event) => {
  if (event.target.closest(".guessing")) sessionStorage.setItem("scrolled", scrollY);
});

const scrolled = sessionStorage.getItem("scrolled");
sessionStorage.removeItem("scrolled");
if (scrolled && livePart() && !document.querySelector(".status .error")) scrollTo(0, scrolled);
