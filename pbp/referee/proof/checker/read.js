// Finding proof blocks and seeds in a pasted thread. docs/dice.md gives the format.

const SECTIONS = ["names", "rulings", "overrides", "orders", "requests", "dice", "totals", "position", "seals", "opens"];
const FIRST_LINE = /^(pbp proof (\d+): game ([0-9a-f]{8}), ([a-z]+) (\d+))(?:, [a-z]+ [0-9a-f]{6} \d+\/(\d+))?$/;
const MARKER = /^pbp ([0-9a-f]{8}) ([a-z]+) (\d+) [0-9a-f]{6} \d+\/\d+$/;
const LAST_LINE = /^seal: (\w+)(?:; text: (.*))?$/;

// The thread may be copied from the screen, or be the posts' own BBCode or Markdown.
function linesOf(pasted) {
  let text = pasted.normalize("NFC").replace(/[\u00ad\u200b-\u200f\u2060\ufeff]/g, "");
  const quote = /\[quote\b[^\]]*\](?:(?!\[quote\b)[^])*?\[\/quote\]/gi;
  for (let before; before !== text; text = text.replace(quote, "\n")) before = text;
  return text
    .replace(/\[\/?(?:code|noparse)\]/gi, "\n")
    .replace(/\[\/?[biu]\]/gi, "")
    .split(/\r\n|[\r\n]/)
    .map((line) => line.replace(/\s+/g, " ").trim())
    .filter(Boolean);
}

function splitOnce(text, separator) {
  const at = text.indexOf(separator);
  return at < 0 ? [text, ""] : [text.slice(0, at), text.slice(at + separator.length)];
}

function sectionOf(line) {
  const [name, items] = splitOnce(line, ": ");
  return SECTIONS.includes(name) ? [name, items] : ["key", line];
}

function addLine(block, line, afterCut) {
  let items = [line];
  if (block.format === 1) {
    block.lines.push(line);
    if (line.startsWith("# ")) [block.section, items] = [line.slice(2), []];
  } else {
    const [section, rest] = sectionOf(line);
    block.lines.push(afterCut && section === block.section ? `${block.lines.pop()}; ${rest}` : line);
    block.section = section;
    items = (rest.match(/(?:[^;]|;;)+/g) ?? []).map((item) => item.trim().replaceAll(";;", ";"));
  }
  for (const item of items) block.items.push([block.section, ...splitOnce(item, ": ")]);
}

const itemsOf = (block, section) => block.items.filter((item) => item[0] === section).map((item) => item.slice(1));
const keyOf = (block, label) => new Map(itemsOf(block, "key")).get(label) ?? "";

// `talk` is every line outside the blocks, and a block's `at` is its place among them.
function readThread(pasted) {
  const thread = { blocks: [], talk: [], promised: [], loose: [] };
  let block = null, cut = null, afterCut = false;
  for (const line of linesOf(pasted)) {
    const first = FIRST_LINE.exec(line), last = LAST_LINE.exec(line), marker = MARKER.exec(line);
    if (first) {
      afterCut = cut?.lines[0] === first[1];
      const [, head, format, game, kind, turn, parts] = first;
      block = afterCut ? cut : { format: +format, game, kind, turn: +turn, lines: [head], items: [], at: thread.talk.length };
      block.inParts ||= parts > 1;
      if (afterCut) cut = null;
      else thread.blocks.push(block);
    } else if (block && line === "continued") {
      [cut, block] = [block, null];
    } else if (block && last) {
      [block.seal, block.text, block] = [last[1], last[2], null];
    } else if (block) {
      addLine(block, line, afterCut);
      afterCut = false;
    } else if (marker) {
      if (marker[2] === "summary") thread.promised.push({ game: marker[1], turn: +marker[3] });
    } else {
      if (last?.[1].length === 16) thread.loose.push(last[1]);
      thread.talk.push(line);
    }
  }
  return thread;
}

function seedsIn(lines) {
  return lines.flatMap((line) => {
    const typed = /(?:^|[^\p{L}])(?:s[eе][eе]d|[з3][еёe][рp]н[оo])[ *_]*:(.*)$/iu.exec(line)?.[1] ?? "";
    const words = typed.normalize("NFKC").toLowerCase().match(/[\p{L}\p{N}]+(?:-[\p{L}\p{N}]+)*/gu);
    return words ? [[...words.join(" ")].slice(0, 100).join("").replace(/[ -]+$/, "")] : [];
  });
}

// Nothing in a page that is parsed this way runs or loads.
function textOfPage(html) {
  const page = new DOMParser().parseFromString(html, "text/html");
  page.querySelectorAll("script, style").forEach((element) => element.remove());
  page.querySelectorAll("br, p, div, pre, code, li, td, summary").forEach((element) => {
    element.before("\n");
    element.after("\n");
  });
  return page.body.textContent;
}
