// Keeps the part of a page that is marked data-live up to date. Every page works without it.

const LEAVING_TAKES = 15_000; // milliseconds, after which a form is taken not to have gone
const GOOD_NEWS_STAYS = 4_000;
let leavingUntil = 0;
let cutOff = false;

function livePart() {
  return document.querySelector("[data-live]");
}

function dropRequest() {
  if (livePart()) htmx.trigger(livePart(), "htmx:abort");
}

function refresh() {
  dropRequest();
  if (livePart()) htmx.trigger(livePart(), "refresh");
}

function resume() {
  leavingUntil = 0;
  refresh();
}

document.addEventListener("visibilitychange", () => document.hidden || refresh());
addEventListener("pageshow", (event) => event.persisted && resume());
addEventListener("online", refresh);
addEventListener("offline", refresh);

// While a form is on its way, a refresh could change the page under a second tap, or replace it.
addEventListener("submit", (event) => {
  if (event.defaultPrevented) return;
  leavingUntil = Date.now() + LEAVING_TAKES;
  dropRequest();
});

document.addEventListener("htmx:beforeRequest", (event) => {
  const resting = document.hidden || Date.now() < leavingUntil;
  if (resting && event.target === livePart()) event.preventDefault();
});

// What is being pressed stays. The next poll brings the same news.
document.addEventListener("htmx:beforeSwap", (event) => {
  if (document.querySelector("[data-live] :is(a, button):active")) event.detail.shouldSwap = false;
});

function sayOfConnection(what) {
  const line = document.getElementById("connection");
  const text = what && line.getAttribute(`data-say-${what}`);
  if (line.textContent !== text) line.textContent = text;
}

function noteFailure({ detail: { xhr } }) {
  const refused = xhr.status >= 400 && xhr.status < 500;
  cutOff = true;
  sayOfConnection(refused ? "stale" : "lost");
}

for (const failure of ["sendError", "timeout", "responseError"]) {
  document.addEventListener(`htmx:${failure}`, noteFailure);
}

document.addEventListener("htmx:beforeOnLoad", (event) => {
  if (!cutOff || event.detail.xhr.status >= 400) return;
  cutOff = false;
  sayOfConnection("back");
  setTimeout(() => cutOff || sayOfConnection(""), GOOD_NEWS_STAYS);
});

// data-address is the query with which a reload shows the same thing.
htmx.onLoad(() => {
  const query = document.querySelector("[data-address]")?.dataset.address;
  if (query === undefined || query === location.search) return;
  history.replaceState(history.state, "", location.pathname + query + location.hash);
});
