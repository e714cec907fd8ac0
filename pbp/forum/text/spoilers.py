"""Home-made spoilers: most engines have none, so each site builds its own, often from quote markup."""

import re
from collections.abc import Iterator
from dataclasses import dataclass

from pbp.forum.profiles.selectors import Element, every

_TOGGLES = (
    "./descendant::*[@onclick or self::button or self::input[@type='button']]",
    # Spoilers that open on hovering have only a heading.
    "./descendant::div[@class='smallfont' or @class='quotetitle']",
)
_BUTTONS = ("input", "button")
_SWITCHES = re.compile(r"display|toggle|spoil|slide|visib|show|hide", re.I)
_SPOILER = re.compile(r"\b(?:spoiler|спойлер)\b", re.I)
_ATTRIBUTION = re.compile(r"\b(?:wrote|said|quote|posted|писал|написал|цитата|schrieb|zitat|écrit)", re.I)
_FOLDED = re.compile(r"display\s*:\s*none", re.I)
_MAX_LABEL = 200
_MAX_LABEL_DEPTH = 4


@dataclass(frozen=True)
class Spoiler:
    label: Element
    frame: tuple[Element, ...]
    """The elements that draw it. They are no quotes, whatever they look like."""


def find_spoilers(body: Element) -> Iterator[Spoiler]:
    """A spoiler is a short label that holds a switch, directly followed by the part that it unfolds."""
    for toggle in every(body, _TOGGLES):
        if toggle.tag in _BUTTONS or _SWITCHES.search(toggle.get("onclick", "")) or _says_spoiler(toggle):
            spoiler = _around(toggle, body)
            if spoiler:
                yield spoiler


def _around(toggle: Element, body: Element) -> Spoiler | None:
    label = toggle
    for _ in range(_MAX_LABEL_DEPTH):
        box = label.getparent()
        if box is None or label is body or not _is_short(label):
            return None
        content = next((node for node in label.itersiblings("*") if node.tag != "br"), None)
        if content is not None and not (label.tail or "").strip() and _unfolds(label, content):
            if _ATTRIBUTION.search("".join(label.itertext())):
                return Spoiler(label, ())
            return Spoiler(label, (*_frame(box, label, content), content, *_wrappers(content)))
        label = box
    return None


def _is_short(label: Element) -> bool:
    return len(label) < 10 and len("".join(label.itertext()).strip()) <= _MAX_LABEL


def _unfolds(label: Element, content: Element) -> bool:
    if _wrappers(content):
        return True
    # It was saved unfolded, or a style sheet folds it.
    box = label.getparent()
    return (
        box is not None
        and content.tag in ("div", "dd", "table")
        and _holds_only(box, label, content)
        and not _has_folded_part(label)
        and (
            _says_spoiler(label)
            or ("spoil" in content.get("class", "").lower() and content.get("class") != label.get("class"))
        )
    )


def _says_spoiler(label: Element) -> bool:
    captions = (button.get("value", "") for button in label.iter(*_BUTTONS))
    return _is_short(label) and bool(_SPOILER.search(" ".join([*label.itertext(), *captions])))


def _has_folded_part(element: Element) -> bool:
    return any(_FOLDED.search(node.get("style", "")) for node in element.iter("div"))


def _wrappers(content: Element) -> list[Element]:
    """From `content` down to its folded part, if it holds nothing else."""
    chain = [content]
    while not _FOLDED.search(chain[-1].get("style", "")):
        if not _holds_only(chain[-1], *chain[-1][:1]) or not len(chain[-1]):
            return []
        chain.append(chain[-1][0])
    return chain


def _frame(box: Element, label: Element, content: Element) -> list[Element]:
    if not _holds_only(box, label, content):
        return []
    outer = box.getparent()
    # phpBB draws a quote as a blockquote around a bare div.
    if outer is not None and outer.get("class") == "uncited" and not box.attrib and _holds_only(outer, box):
        return [box, outer]
    return [box]


def _holds_only(parent: Element, *children: Element) -> bool:
    return not (parent.text or "").strip() and all(
        (node in children or node.tag == "br" or not isinstance(node.tag, str))
        and not (node.tail or "").strip()
        for node in parent
    )
