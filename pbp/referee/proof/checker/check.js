// The checks of docs/dice.md that need no rules of a game. Findings are [key in WORDS, values].

const utf8 = (text) => new TextEncoder().encode(text);
const hex = (buffer) => [...new Uint8Array(buffer)].map((byte) => byte.toString(16).padStart(2, "0")).join("");
const bytes = (digits) => Uint8Array.from(digits.match(/../g) ?? [], (pair) => parseInt(pair, 16));
const sha256 = async (data) => hex(await crypto.subtle.digest("SHA-256", data));
const digestOf = async (lines, length) => (await sha256(utf8(lines.join("\n")))).slice(0, length);

async function hmac(key, text) {
  const secret = await crypto.subtle.importKey("raw", key, { name: "HMAC", hash: "SHA-256" }, false, ["sign"]);
  return crypto.subtle.sign("HMAC", secret, utf8(text));
}

const byCodePoint = (one, other) => (hex(utf8(one)) < hex(utf8(other)) ? -1 : 1);
const listedSeeds = (block) => keyOf(block, "seeds").split(", ").filter((words) => words && words !== "(none)");

class Fault extends Error {
  constructor(block, key, values = {}) {
    super(key);
    this.finding = [key, { ...values, block }];
  }
}

async function checkSeal(block, previous) {
  if (block.format > 2) throw new Fault(block, "newer_format");
  if (!block.seal) throw new Fault(block, "cut_short");
  if ((await digestOf([previous, ...block.lines], 16)) !== block.seal) throw new Fault(block, "false_seal");
}

async function turnKey(secret, turn, seeds, signature) {
  const lines = [`turn ${turn}`, ...[...seeds].sort(byCodePoint).map((words) => `seed ${words}`)];
  if (signature) lines.push(`beacon ${await sha256(bytes(signature))}`);
  return hmac(bytes(secret), lines.join("\n"));
}

async function checkDice(block, key, dice = itemsOf(block, "dice")) {
  const found = [];
  for (const [label, faces] of dice) {
    for (const [index, die] of faces.split(" ").entries()) {
      const [, sides, shown] = /^d([1-9]\d*)=(\d+)$/.exec(die) ?? [];
      if (!sides) throw new Fault(block, "false_seal");
      const face = 1n + (BigInt(`0x${hex(await hmac(key, `${label}#${index + 1}`))}`) % BigInt(sides));
      if (`${face}` !== shown) throw new Fault(block, "false_die", { label, shown, face });
    }
    found.push(["dice_hold", { label, faces, count: faces.split(" ").length }]);
  }
  return found;
}

// The facts sealed so far, with this block's. Those that it opens go into `found`.
async function checkSealed(block, earlier, found) {
  const sealed = new Map(earlier);
  for (const [name, digest] of itemsOf(block, "seals")) {
    if ((sealed.get(name) ?? digest) !== digest) throw new Fault(block, "false_fact", { name });
    sealed.set(name, digest);
  }
  for (const [name, opening] of itemsOf(block, "opens")) {
    const [salt, text] = splitOnce(opening, " ");
    if ((await digestOf([salt, name, text], 32)) !== sealed.get(name)) throw new Fault(block, "false_fact", { name });
    found.push(["fact_holds", { name, text: text.replace(/ \/ \d+( [0-9a-f]{32,})+/, "") }]);
  }
  return sealed;
}

// The tree that secret rolls come from, as a block with a commitment announces it.
const treeOf = (block) => ({ root: keyOf(block, "secret rolls"), first: block.turn + 1 });
const rootedTree = (block, trust) => ({ ...trust.tree, root: trust.tree.root || keyOf(block, "secret rolls") });
const secretRoll = (name) => /^turn (\d+) (.+ secret \d+)$/.exec(name) ?? [];
const nodeOf = async (digits) => (await sha256(bytes(digits))).slice(0, 32);

// The secret rolls opened so far, by their tree and serial number, with this block's.
async function checkSecretRolls(block, past, sealed, earlier, found) {
  const taken = new Map(earlier);
  for (const [name, opening] of itemsOf(block, "opens")) {
    const [, turn, label] = secretRoll(name);
    if (!label) continue;
    const [, faces, , source = ""] = splitOnce(opening, " ")[1].split(" / "), { tree, seeds } = past.get(+turn) ?? {};
    if (!tree || !/^[1-9]\d{0,6} [0-9a-f]{64}( [0-9a-f]{32})*$/.test(source)) throw new Fault(block, "false_fact", { name });
    const [serial, secret, ...path] = source.split(" "), place = `${tree.first} ${serial}`;
    const soFar = [...sealed.keys()].map((one) => secretRoll(one)[1]).filter((made) => made >= tree.first && made <= +turn);
    let node = await nodeOf(secret);
    for (const [height, beside] of path.entries()) node = await nodeOf(((serial - 1) >> height) & 1 ? beside + node : node + beside);
    const promised = serial > 2048 || (path.length === 11 && node === tree.root);
    if (!promised || serial > soFar.length || (taken.get(place) ?? name) !== name) throw new Fault(block, "false_fact", { name });
    taken.set(place, name);
    found.push(...(await checkDice(block, await turnKey(secret, turn, seeds), [[label, faces]])));
  }
  return taken;
}

// An early answer has no secret. Its rolls are proven by standing in the turn's own block too.
async function checkAnswer(block, trust) {
  await checkSeal(block, "");
  const sealed = await checkSealed(block, trust.sealed, []);
  return { block, found: [], trust: { ...trust, sealed, tree: rootedTree(block, trust) } };
}

function compareAnswer(answer, proven) {
  for (const section of ["requests", "dice", "totals"]) {
    const truth = new Map(itemsOf(proven, section));
    for (const [label, shown] of itemsOf(answer, section)) {
      if (truth.get(label) !== shown) throw new Fault(proven, "false_answer", { label, shown, truth: truth.get(label) ?? "—" });
    }
  }
}

async function checkOpening(block) {
  await checkSeal(block, "");
  const commitment = keyOf(block, "commitment"), found = [["committed", { commitment }]];
  const sealed = await checkSealed(block, [], found);
  return { block, found, trust: { seal: block.seal, commitment, seeds: [], seeding: block, sealed, past: [], taken: [], tree: treeOf(block) } };
}

// `trust` is all that the thread has established before the turn.
async function checkTurn(block, trust) {
  const secret = keyOf(block, "secret"), commitment = keyOf(block, "commitment"), lists = keyOf(block, "seeds");
  if (!block.seal) throw new Fault(block, "cut_short");
  if (!/^[0-9a-f]{64}$/.test(secret) || (await sha256(bytes(secret))) !== trust.commitment) {
    throw new Fault(block, "false_secret");
  }
  const ownSeeds = trust.seeding?.format === 1, listed = listedSeeds(block);
  const inOrder = `${listed}` === `${[...new Set(listed)].sort(byCodePoint)}`;
  if (!inOrder || (lists ? !trust.seeding : ownSeeds)) throw new Fault(block, "false_seeds");
  const key = await turnKey(secret, block.turn, ownSeeds ? listed : trust.seeds, splitOnce(keyOf(block, "beacon"), " ")[1]);
  const found = [["secret_holds", { secret }], ...(await checkDice(block, key))];
  const sealed = await checkSealed(block, trust.sealed, found);
  const tree = rootedTree(block, trust), past = new Map(trust.past).set(block.turn, { tree, seeds: trust.seeds });
  const taken = await checkSecretRolls(block, past, sealed, trust.taken, found);
  await checkSeal(block, trust.seal);
  if (commitment) found.push(["committed", { commitment }]);
  const seeds = commitment ? [] : lists ? listed : trust.seeds;
  const seeding = commitment ? block : lists ? null : trust.seeding;
  return { block, found, trust: { seal: block.seal, commitment: commitment || secret, seeds, seeding, sealed, past, taken, tree: commitment ? treeOf(block) : tree } };
}

// Whether the numbers in the text around a block are those that it was drafted with.
async function numbersStand(block, thread) {
  const [language, edition, ...stretches] = block.text.split(" "), index = thread.blocks.indexOf(block);
  const numbersIn = (from, to) => thread.talk.slice(from, to).join(" ").normalize("NFKC").match(/[0-9]+/g) ?? [];
  const above = numbersIn(thread.blocks[index - 1]?.at ?? 0, block.at);
  const numbers = [...above, ...numbersIn(block.at, thread.blocks[index + 1]?.at)];
  for (const [count, digest] of stretches.map((stretch) => stretch.split("."))) {
    let stands = false;
    for (let start = numbers.length - count; start >= 0 && !stands; start--) {
      const run = numbers.slice(start, start + +count);
      stands = (await digestOf([[block.seal, language, edition, ...run].join(" ")], 6)) === digest;
    }
    if (!stands) return false;
  }
  return true;
}

function weighSeeds(step, seeding, thread, doubts) {
  const { block } = step, listed = listedSeeds(block), everywhere = seedsIn(thread.talk);
  for (const words of listed) {
    if (thread.proofsOnly) step.found.push(["seed_listed", { words }]);
    else if (everywhere.includes(words)) step.found.push(["seed_holds", { words }]);
    else doubts.push(["seed_unposted", { block, words }]);
  }
  for (const words of new Set(seedsIn(thread.talk.slice(seeding.at, block.at)))) {
    if (!listed.includes(words)) step.found.push(["seed_left_out", { words }]);
  }
}

// Pasted text names no authors, so a block may be a player's quote of it: one true copy is enough.
async function firstTrue(copies, check, report) {
  let step, fault;
  for (const copy of copies) {
    try {
      step ??= await check(copy);
    } catch (error) {
      if (!(error instanceof Fault)) throw error;
      fault ??= error;
    }
  }
  if (!step) throw fault;
  const { block } = step, said = new Set(block.items.map((item) => `${item.slice(1)}`));
  if (copies.some((copy) => copy.items.some((item) => !said.has(`${item.slice(1)}`)))) {
    report.doubts.push(["two_versions", { block }]);
  }
  if (block.text && !block.inParts && !report.thread.proofsOnly && !(await numbersStand(block, report.thread))) {
    throw new Fault(block, "false_numbers");
  }
  if (block.kind !== "rolls") report.steps.push(step);
  return step;
}

function groupedBy(blocks, nameOf) {
  const groups = new Map();
  for (const block of blocks) groups.set(nameOf(block), [...(groups.get(nameOf(block)) ?? []), block]);
  return [...groups.values()];
}

async function checkGame(opening, report) {
  const { thread } = report, own = (one) => one.game === opening.game;
  const blocksOf = (kind, turn) => thread.blocks.filter((block) => own(block) && block.kind === kind && block.turn === turn);
  const posts = (kind, turn) => groupedBy(blocksOf(kind, turn), (block) => block.seal);
  const ends = [...thread.blocks.filter((block) => ["opening", "turn", "erratum"].includes(block.kind)), ...thread.promised].filter(own);
  const last = Math.max(...ends.map((one) => one.turn));
  let { trust } = await firstTrue([...new Set([opening, ...blocksOf("opening", 0)])], checkOpening, report);
  for (let turn = 1; turn <= last + 1; turn++) {
    for (const copies of posts("notice", turn)) await checkSeal(copies[0], "");
    const answers = [];
    for (const copies of posts("rolls", turn)) {
      const answer = await firstTrue(copies, (block) => checkAnswer(block, trust), report);
      answers.push(answer.block);
      trust = answer.trust;
    }
    report.waiting = turn > last && answers.length ? turn : 0;
    if (turn > last) break;
    if (!blocksOf("turn", turn).length) throw new Fault({ kind: "turn", turn }, "missing");
    const before = trust, check = (block) => checkTurn(block, before);
    const step = await firstTrue(blocksOf("turn", turn), check, report);
    for (const answer of answers) compareAnswer(answer, step.block);
    if (answers.length) step.found.push(["answers_hold"]);
    if (keyOf(step.block, "seeds")) weighSeeds(step, before.seeding, thread, report.doubts);
    trust = step.trust;
    for (const copies of posts("erratum", turn)) trust = (await firstTrue(copies, check, report)).trust;
  }
  if (thread.loose.some((seal) => !thread.blocks.some((block) => block.seal === seal))) {
    throw new Fault({ kind: "turn", turn: last + 1 }, "missing");
  }
}

async function checkThread(pasted, noted, proofsOnly) {
  const thread = { ...readThread(pasted), proofsOnly }, report = { thread, steps: [], doubts: [], fault: null };
  const openings = thread.blocks.filter((block) => block.kind === "opening");
  const trusted = openings.filter((block) => keyOf(block, "commitment").startsWith(noted));
  try {
    if (!thread.blocks.length) throw new Fault(null, "no_proof");
    if (!openings.length) throw new Fault(null, "no_opening");
    if (noted && noted.length < 16) throw new Fault(null, "short_commitment");
    if (!trusted.length) throw new Fault(null, "other_commitment", { commitment: keyOf(openings[0], "commitment") });
    for (const [opening] of groupedBy(trusted, (block) => block.game)) await checkGame(opening, report);
  } catch (error) {
    if (!(error instanceof Fault)) throw error;
    report.fault = error.finding;
  }
  return report;
}
