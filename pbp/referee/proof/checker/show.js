// The form, and the report in the reader's language. Pasted text only ever becomes text nodes.

const root = document.getElementById("checker"), form = root.querySelector("form");
const proofsOnly = "proofsOnly" in root.dataset;
let report = null;

function say(key, values = {}) {
  const { block } = values, place = block && say(`place_${block.kind}`, { turn: block.turn });
  const all = { place, turn: block?.turn, ...values };
  return WORDS[root.lang][key].replace(/\{(\w+)\}/g, (_, name) => all[name]);
}

function element(tag, className, ...children) {
  const made = Object.assign(document.createElement(tag), { className });
  made.append(...children);
  return made;
}

const listOf = (findings) => element("ul", "", ...findings.map((finding) => element("li", "", say(...finding))));
const diceIn = (step) => step.found.reduce((sum, [, values]) => sum + (values?.count ?? 0), 0);

function draw() {
  for (const part of root.querySelectorAll("[data-say]")) part.textContent = say(part.dataset.say);
  if (!proofsOnly) document.title = say("title");
  if (!report) return;
  const { fault, doubts, steps } = report, turns = steps.filter((step) => step.block.kind === "turn");
  const dice = turns.reduce((sum, step) => sum + diceIn(step), 0);
  const sealed = turns.filter((step) => step.trust.sealed.has(`orders ${step.block.turn}`)).map((step) => step.block.turn);
  const verdict = fault ? say(...fault) : say(doubts.length ? "holds_but" : "holds", { turns: turns.length, dice });
  const stepLine = (step) => say(step.block.kind === "opening" ? "opening_holds" : "turn_holds", { block: step.block, dice: diceIn(step) });
  root.querySelector(".report").replaceChildren(
    element("p", `verdict ${fault ? "fails" : doubts.length ? "doubtful" : "holds"}`, verdict),
    listOf(doubts),
    sealed.length ? element("p", "", say("sealed_turns", { turns: sealed.join(", ") })) : "",
    ...steps.map((step) => element("details", "", element("summary", "", stepLine(step)), listOf(step.found))),
    report.waiting ? element("p", "", say("answers_wait", { turn: report.waiting })) : "",
  );
}

async function textOfFile(file) {
  const data = await file.arrayBuffer(), text = new TextDecoder().decode(data);
  if (!/\.html?$/i.test(file.name)) return text;
  return textOfPage(/charset=["']?windows-1251/i.test(text) ? new TextDecoder("windows-1251").decode(data) : text);
}

async function check() {
  const { thread, pages, commitment } = form.elements;
  const files = [...pages.files].sort((one, other) => one.name.localeCompare(other.name, [], { numeric: true }));
  const pasted = [thread.value, ...(await Promise.all(files.map(textOfFile)))].join("\n");
  // Browsers keep WebCrypto from a page that is served over plain http.
  report = crypto.subtle
    ? await checkThread(pasted, commitment.value.trim().toLowerCase(), proofsOnly)
    : { fault: ["no_crypto"], doubts: [], steps: [] };
  draw();
}

form.addEventListener("submit", async (event) => {
  event.preventDefault();
  root.querySelector(".report").replaceChildren();
  await check();
  root.querySelector(".verdict").scrollIntoView({ block: "nearest" });
});
root.querySelector(".language").addEventListener("click", () => {
  root.lang = Object.keys(WORDS).find((language) => language !== root.lang);
  draw();
});
draw();
if (proofsOnly) check();
