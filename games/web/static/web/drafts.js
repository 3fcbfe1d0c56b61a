// What is typed or ticked inside a data-draft outlives refreshes and reloads, in this tab alone.

const DRAFT_FIELDS = "[data-draft] :is(input:not([type=hidden]), textarea)";

function draftKey(field) {
  const key = `draft:${field.closest("[data-draft]").dataset.draft}:${field.name}`;
  return field.type === "checkbox" ? `${key}:${field.value}` : key;
}

function saveDraft(field) {
  const value = field.type === "checkbox" && !field.checked ? "" : field.value;
  if (value) sessionStorage.setItem(draftKey(field), value);
  else sessionStorage.removeItem(draftKey(field));
}

function restoreDraft(field) {
  const kept = sessionStorage.getItem(draftKey(field));
  if (!kept) return;
  if (field.type === "checkbox" ? field.checked : field.value) return;
  if (field.type === "checkbox") field.checked = true;
  else field.value = kept;
  field.closest("details")?.setAttribute("open", "");
}

// A form that has been accepted ends in a redirect. Until then, its draft is kept.
function forgetWhatWasSent() {
  const keys = JSON.parse(sessionStorage.getItem("sent") ?? "[]");
  sessionStorage.removeItem("sent");
  if (!performance.getEntriesByType("navigation")[0]?.redirectCount) return;
  for (const key of keys) sessionStorage.removeItem(key);
}

// A clue that was begun here and then given by mail is no longer unsent.
let lastClue;
function forgetClueThatWasGiven() {
  const given = document.querySelector("[data-last-clue]")?.dataset.lastClue.toLowerCase();
  const box = document.getElementById("clue-word");
  const isNew = lastClue !== undefined && given !== lastClue;
  if (isNew && box && given?.startsWith(box.value.trim().toLowerCase())) box.value = "";
  lastClue = given;
}

forgetWhatWasSent();

htmx.onLoad(() => {
  forgetClueThatWasGiven();
  for (const field of document.querySelectorAll(DRAFT_FIELDS)) {
    restoreDraft(field);
    saveDraft(field);
  }
});

document.addEventListener("input", ({ target }) => {
  if (target.matches(DRAFT_FIELDS)) saveDraft(target);
});

document.addEventListener("submit", ({ target }) => {
  const keys = [...target.querySelectorAll(DRAFT_FIELDS)].map(draftKey);
  sessionStorage.setItem("sent", JSON.stringify(keys));
});
