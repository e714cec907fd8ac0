// Every form works without this file. It keeps what is typed, and adds pickers and previews.
"use strict";

const PAUSE_MS = 300;
const LIVE = "[name='schedule.deadline'], [name='schedule.timezone'], [name=language], [data-live-choices] select";
const waiting = new Map();

// Runs `work` once the typing pauses. `key` tells one piece of work from another.
function soon(key, work) {
  clearTimeout(waiting.get(key)?.timer);
  const timer = setTimeout(() => waiting.delete(key) && work(), PAUSE_MS);
  waiting.set(key, { timer, work });
}

function cancel(key) {
  clearTimeout(waiting.get(key)?.timer);
  waiting.delete(key);
}

// A form without its passwords and files.
function typedIn(form) {
  const secret = (name) => ["password", "file"].includes(form.elements[name]?.type);
  return new URLSearchParams([...new FormData(form)].filter(([name]) => !secret(name)));
}

function isChanged(box) {
  if (!box.name || ["hidden", "password", "file"].includes(box.type)) return false;
  if (box.options) return box.selectedIndex !== Math.max([...box.options].findIndex((one) => one.defaultSelected), 0);
  return ["checkbox", "radio"].includes(box.type) ? box.checked !== box.defaultChecked : box.value !== (box.defaultValue ?? box.value);
}

function holdsTyping(form) {
  return "typed" in form.dataset || [...form.elements].some(isChanged);
}

// The desk keeps a game's unsaved forms. If it does not answer, the page must not be left.
async function keepUnsaved(form, discard = !holdsTyping(form)) {
  const game = document.querySelector("[data-unsaved-at]");
  if (!game) return true;
  const body = typedIn(form);
  if (discard) body.set("discard", "true");
  // A browser finishes only a small request after the page is left.
  const keepalive = body.toString().length < 60000;
  const response = await fetch(game.dataset.unsavedAt, { method: "POST", body, keepalive }).catch(() => null);
  document.querySelector(".cut-off").hidden = Boolean(response?.ok);
  return Boolean(response?.ok);
}

function flush() {
  const works = [...waiting.entries()].filter(([key]) => key instanceof HTMLFormElement);
  return Promise.all(works.map(([key, { work }]) => (cancel(key), work())));
}

// Brings the coming deadlines, and the defaults in boxes that were not touched, up to date.
async function refresh(form) {
  const body = typedIn(form);
  body.set("redraw", "live");
  const response = await fetch(form.action, { method: "POST", body }).catch(() => null);
  if (!response?.ok) return;
  const fresh = new DOMParser().parseFromString(await response.text(), "text/html");
  for (const part of form.querySelectorAll("[data-live]")) part.textContent = fresh.getElementById(part.id).textContent;
  for (const was of form.querySelectorAll("[name^='was.'][name*='.sheet.']")) {
    const box = form.elements[was.name.slice("was.".length)];
    const now = fresh.getElementsByName(was.name)[0].value;
    if (box.value === was.value && box !== document.activeElement) box.value = was.value = now;
  }
}

function pick(picker) {
  const box = picker.closest("form").elements[picker.dataset.picks];
  const days = [...picker.querySelectorAll("[type=checkbox]")];
  const chosen = days.filter((day) => day.checked).map((day) => day.value);
  const time = picker.querySelector("[type*=time]").value.replace("T", " ");
  if (time) box.value = `${chosen.length < days.length ? chosen.join(", ") : ""} ${time}`.trim();
  return box;
}

document.addEventListener("input", (event) => {
  const picker = event.target.closest("[data-picks]");
  const box = picker ? pick(picker) : event.target;
  const form = box.form;
  if (!form?.elements.csrf) return;
  soon(form, () => keepUnsaved(form));
  if (box.matches(LIVE)) soon("refresh", () => refresh(form));
});

document.addEventListener("click", async (event) => {
  const link = event.target.closest("a[data-discard], a.language");
  if (!link) return;
  event.preventDefault();
  const form = link.closest("form") ?? [...document.forms].find(holdsTyping);
  if (link.matches("[data-discard]")) {
    cancel(form);
    await keepUnsaved(form, true);
  } else if (form && !document.querySelector("[data-unsaved-at]")) {
    // Outside a game nothing is kept, so the form goes along and comes back in the other language.
    form.action = link.href;
    form.append(Object.assign(document.createElement("input"), { type: "hidden", name: "redraw", value: "language" }));
    return form.submit();
  } else if (!(await flush()).every(Boolean)) return;
  location.assign(link.href);
});

// Sending is put off until the desk has shown that it is still there, so that its absence loses nothing.
let cleared = null;
document.addEventListener(
  "submit",
  async (event) => {
    const form = event.target;
    if (cleared === form || !form.elements.csrf || !document.querySelector("[data-unsaved-at]")) return;
    if (!waiting.size && !holdsTyping(form)) return;
    event.preventDefault();
    event.stopPropagation();
    cancel(form);
    await flush();
    if (!(await keepUnsaved(form))) return;
    cleared = form;
    form.requestSubmit(event.submitter);
    cleared = null;
  },
  { capture: true },
);

addEventListener("pagehide", flush);
