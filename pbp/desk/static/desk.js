// Every form works without this file. It adds copying, confirmations and word of news.
"use strict";

const PULSE_MS = 20000;
let leaving = false;

const address = new URL(location);
if (address.searchParams.has("token")) {
  address.searchParams.delete("token");
  history.replaceState(null, "", address);
}

function unsavedProse() {
  const box = document.querySelector("textarea[name=prose]");
  return box && (box.value !== box.defaultValue || "typed" in box.form.dataset) ? box : null;
}

// Saves the prose, has the copying recorded if the draft still stands, and shows the answer.
// False if the desk refused.
async function readyToCopy(form) {
  cancel(form);
  const body = new URLSearchParams(new FormData(form));
  body.set("act", "copy");
  const response = await fetch(form.action, { method: "POST", body });
  const main = new DOMParser().parseFromString(await response.text(), "text/html").querySelector("main");
  if (!main) return false;
  // Prose typed in another form was not sent, so it is carried over.
  const prose = unsavedProse();
  const box = main.querySelector("textarea[name=prose]");
  if (prose && prose.form !== form) {
    if (!box) return false;
    box.value = prose.value;
  }
  document.querySelector("main").replaceWith(main);
  return response.ok;
}

// The post's markup, and for a forum with a rich editor its formatted text too, with spoilers unfolded.
function clipping(source) {
  const forms = { "text/plain": source.value };
  const preview = source.closest("details").previousElementSibling;
  if ("rich" in preview.dataset) {
    forms["text/html"] = preview.innerHTML.replace(/<summary>.*?<\/summary>|<\/?details>/g, "");
  }
  const blobs = Object.entries(forms).map(([type, text]) => [type, new Blob([text], { type })]);
  return new ClipboardItem(Object.fromEntries(blobs));
}

async function copy(button) {
  const id = button.dataset.copy;
  const form = button.form;
  if (form && !(await readyToCopy(form))) return;
  const source = document.getElementById(id);
  if (!source) return;
  button = document.querySelector(`[data-copy="${CSS.escape(id)}"]`);
  try {
    await navigator.clipboard.write([clipping(source)]);
  } catch {
    // The browser said no, so the text is left selected for Ctrl+C.
    source.closest("details").open = true;
    source.focus();
    source.select();
    return;
  }
  const label = (button.dataset.label ??= button.textContent);
  button.textContent = `✓ ${button.dataset.copied}`;
  button.focus();
  setTimeout(() => (button.textContent = label), 2000);
}

document.addEventListener("click", (event) => {
  const button = event.target.closest("[data-copy]");
  if (button) copy(button);
});

// A draft that is selected and copied by hand is recorded too.
document.addEventListener("copy", (event) => {
  const form = event.target.closest?.("form.draft");
  if (!form || event.target.name === "prose") return;
  const body = new URLSearchParams(new FormData(form));
  body.set("act", "copy");
  body.delete("prose");
  fetch(form.action, { method: "POST", body });
});

document.addEventListener("submit", (event) => {
  const question = event.submitter?.dataset.confirm;
  if (leaving || (question && !confirm(question))) return event.preventDefault();
  leaving = true;
  event.submitter?.setAttribute("aria-busy", "true");
  // The GM may stop the loading and stay.
  setTimeout(stay, 5000);
});

function stay() {
  leaving = false;
}

addEventListener("pageshow", stay);

document.addEventListener("keydown", (event) => {
  const box = event.target;
  if (event.key === "Enter" && (event.ctrlKey || event.metaKey) && box.matches("textarea[name]")) {
    box.form.requestSubmit();
  }
});

async function isOutdated() {
  const game = document.querySelector("[data-pulse]");
  const response = game && (await fetch(game.dataset.pulseAt).catch(() => null));
  const outdated = Boolean(response?.ok) && (await response.text()) !== game.dataset.pulse;
  if (outdated) document.querySelector(".outdated").hidden = false;
  return outdated;
}

function takePulse() {
  if (!document.hidden) isOutdated();
}

setInterval(takePulse, PULSE_MS);
document.addEventListener("visibilitychange", takePulse);

// A focused result that is taller than the window would otherwise show its middle, and not its verdict.
addEventListener("load", () => document.querySelector(".outcome")?.scrollIntoView());
