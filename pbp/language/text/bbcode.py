"""BBCode as a tree, in one pass. Any text parses: what is not a whole known tag stays text."""

import re
from collections import Counter
from dataclasses import dataclass, field

VERBATIM = frozenset({"code", "icode", "pre", "noparse", "nobbc", "plain"})
QUOTES = frozenset({"quote"})
STRUCK = frozenset({"s", "strike", "del"})
TAGS = VERBATIM.union(
    QUOTES,
    STRUCK,
    ("b", "i", "u", "color", "size", "font", "center", "left", "right", "align", "sub", "sup"),
    ("spoiler", "ispoiler", "details", "nsfw", "hide", "private", "url", "link", "img", "mention"),
    ("list", "ul", "ol", "li", "table", "tr", "td", "th", "order", "roll", "dice"),
)
MAX_DEPTH = 100
"""Deeper tags still pair up, but stay text inside the element at this depth."""

# An option may hold a name in brackets, as in `[quote="[GM] Ann"]`, but never a closing tag.
_OPTION = r"[=\s][^\[\]\n]{0,300}+(?:\[(?!/)[^\[\]\n]{0,80}+\][^\[\]\n]{0,200}+){0,3}?"
_TAG = re.compile(rf"\[(/?)((?a:{'|'.join(sorted(TAGS))}))({_OPTION})?\]", re.I)


@dataclass
class Element:
    tag: str
    """Lower case; empty for the root."""
    option: str = ""
    children: list["Element | str"] = field(default_factory=list)

    def text(self) -> str:
        return "".join(child if isinstance(child, str) else child.text() for child in self.children)


def parse(source: str) -> Element:
    tags = list(_TAG.finditer(source))
    if not tags:
        return Element("", children=[source] if source else [])
    closer_of = _pair(tags)
    root = Element("")
    open_elements: list[tuple[Element, int]] = [(root, -1)]
    done = 0
    for index, tag in enumerate(tags):
        parent, closer = open_elements[-1]
        opens = index in closer_of and len(open_elements) <= MAX_DEPTH
        if not opens and index != closer:
            continue
        if tag.start() > done:
            parent.children.append(source[done : tag.start()])
        done = tag.end()
        if opens:
            element = Element(tag[2].lower(), (tag[3] or "")[1:].strip().strip("\"'"))
            parent.children.append(element)
            open_elements.append((element, closer_of[index]))
        else:
            open_elements.pop()
    if done < len(source):
        root.children.append(source[done:])
    return root


def _pair(tags: list[re.Match[str]]) -> dict[int, int]:
    """Each opening tag's closing tag, by index. A tag left open inside a pair stays text."""
    last_closer = {tag[2].lower(): index for index, tag in enumerate(tags) if tag[1]}
    closer_of: dict[int, int] = {}
    waiting: list[tuple[str, int]] = []
    depth: Counter[str] = Counter()
    for index, tag in enumerate(tags):
        name = tag[2].lower()
        if waiting and waiting[-1][0] in VERBATIM and not (tag[1] and name == waiting[-1][0]):
            continue
        if not tag[1]:
            if last_closer.get(name, -1) > index:
                waiting.append((name, index))
                depth[name] += 1
            continue
        while depth[name]:
            inner, start = waiting.pop()
            depth[inner] -= 1
            if inner == name:
                closer_of[start] = index
                break
    return closer_of
