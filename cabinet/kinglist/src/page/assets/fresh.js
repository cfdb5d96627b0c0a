// Keeps an open page the same as the one that the server would send now, and turns the TV's slides.
"use strict";

const POLL_MS = 5000;
const TIMEOUT_MS = 10000;

const liveParts = (page) => [...page.querySelectorAll("[data-live]")];
// Each live part as the server last sent it.
const received = new Map(liveParts(document).map((part) => [part.id, part.outerHTML]));

function replace(old, part) {
  const focused = old.contains(document.activeElement) ? document.activeElement : null;
  // An open menu must not be pulled from under a finger.
  if (focused && focused.matches("select")) return;
  received.set(part.id, part.outerHTML);
  // A parsed copy has no script, so it takes these for parts of the page.
  part.querySelectorAll("noscript").forEach((unused) => unused.remove());
  old.replaceWith(part);
  const same = focused && [...part.querySelectorAll("a")].find((link) => link.href === focused.href);
  if (same) same.focus({ preventScroll: true });
}

async function refresh() {
  const abort = new AbortController();
  setTimeout(() => abort.abort(), TIMEOUT_MS);
  const reply = await fetch(location.href, { cache: "no-store", signal: abort.signal });
  const page = new DOMParser().parseFromString(await reply.text(), "text/html");
  const edition = page.documentElement.dataset.edition;
  // A fault, or a proxy's own page. What is on screen is better than either.
  if (!edition || reply.status === 429 || reply.status >= 500) throw new Error(reply.statusText);
  if (edition !== document.documentElement.dataset.edition) return location.reload();
  document.title = page.title;
  for (const part of liveParts(page)) {
    const old = document.getElementById(part.id);
    if (old && received.get(part.id) !== part.outerHTML) replace(old, part);
  }
  showSlide(0);
}

let timer;
async function poll() {
  // Signage may call a page hidden while it is on screen.
  if (!document.hidden || slides().length) {
    const isStale = await refresh().then(() => false, () => true);
    document.getElementById("stale").hidden = !isStale;
  }
  clearTimeout(timer);
  timer = setTimeout(poll, POLL_MS);
}

const slides = () => [...document.querySelectorAll(".slide")];
let shown = slides().find((slide) => !slide.hidden);

// Shows the slide so many after the current one, even if the slides have been replaced since.
function showSlide(steps) {
  const all = slides();
  if (!all.length) return;
  const now = Math.max(0, all.findIndex((slide) => slide.dataset.board === shown.dataset.board));
  shown = all[(now + steps) % all.length];
  for (const slide of all) slide.hidden = slide !== shown;
  if (steps) shown.classList.add("turned");
}

if (shown) setInterval(() => showSlide(1), document.getElementById("slides").dataset.seconds * 1000);
timer = setTimeout(poll, POLL_MS);
document.addEventListener("visibilitychange", () => document.hidden || poll());

// A proxy that does not say where it serves the page would make the QR code lead nowhere.
for (const code of document.querySelectorAll("[data-address]")) {
  code.hidden = new URL(code.dataset.address).href !== new URL(".", location).href;
}

document.addEventListener("change", ({ target }) => {
  if (!target.matches("#venues select")) return;
  const fields = [...new FormData(target.form)].filter(([, value]) => value);
  location.assign(fields.length ? "?" + new URLSearchParams(fields) : ".");
});

// After Back, a browser would put back the choice that led away from this address.
addEventListener("pageshow", () => setTimeout(() => [...document.forms].forEach((form) => form.reset())));
