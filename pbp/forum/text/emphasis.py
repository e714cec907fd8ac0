"""What a post shows in bold or in colour, which is how players cast votes."""

import re
from functools import lru_cache

from pbp.forum.profiles.selectors import Element

# These stand round emphasised text while it is laid out, and are not text themselves.
_BOLD, _COLOUR, _BOLD_END, _COLOUR_END = "\ue002\ue003\ue004\ue005"
OPENING, CLOSING = _BOLD + _COLOUR, _BOLD_END + _COLOUR_END
TAG_MARKS = dict.fromkeys(("b", "strong"), (_BOLD, _BOLD_END))
_ENDS = str.maketrans(OPENING, CLOSING)
_MARKS = re.compile("([\ue002-\ue005\n])")

_BOLD_CLASS = re.compile(
    r"(?:^|\s)(?:(?:bb(?:code|c)?|mycode)[_-]?(?:b|bold|(?:un)?vote)|bold|noboldsig)(?=\s|$)", re.I
)
_BOLD_STYLE = re.compile(r"font(?:-weight)?\s*:\s*(?:bold|[6-9]00)", re.I)
_COLOUR_STYLE = re.compile(r"(?:^|;)\s*color\s*:", re.I)
_MARKDOWN = re.compile(r"(?<![\w\\])(\*\*|__)(?=\S)([^\n]{1,500}?)(?<=\S)\1(?![\w*])")
# A mark before ">" would keep a quoted line alive.
_TAG = re.compile(r"\[(b|color)(?:=[^\[\]\n]{0,40})?\](?!\s*>)|\[/(b|color)\]", re.I)
_TEXT = f"[^{OPENING}{CLOSING}]*+"
# Each run is on one line and apart from the next, as nearly always.
_PLAINLY_BOLD = re.compile(
    f"{_TEXT}(?:{_BOLD}(?! )[^{OPENING}{CLOSING}\n]++(?<! ){_BOLD_END}(?! *{_BOLD}){_TEXT})*+"
)
_UNPAIRED = re.compile(rf"(\[b\]){_BOLD}|(\[color[^\[\]]*\]){_COLOUR}", re.I)


def marks_of(element: Element) -> tuple[str, str]:
    """Those that open the element's text, and those that close it."""
    return _marks(
        element.tag in TAG_MARKS, element.get("class", ""), element.get("style", ""), element.get("color")
    )


@lru_cache(maxsize=1024)
def _marks(bold: bool, classes: str, style: str, colour: str | None) -> tuple[str, str]:
    bold = bold or bool(_BOLD_CLASS.search(classes) or _BOLD_STYLE.search(style))
    opening = _BOLD * bold + _COLOUR * bool(colour or _COLOUR_STYLE.search(style))
    return opening, opening.translate(_ENDS)


def unmarked(marked: str) -> str:
    return marked.replace(_BOLD, "").replace(_BOLD_END, "").replace(_COLOUR, "").replace(_COLOUR_END, "")


def marked_source(source: str) -> str:
    """BBCode or Markdown, with marks that outlast its tags. Empty if nothing in it is emphasised."""
    text = _TAG.sub(_marked_tag, source) if "[" in source else source
    if "**" in text or "__" in text:
        text = _MARKDOWN.sub(rf"{_BOLD}\2{_BOLD_END}", text)
    return "" if text == source else text


def _marked_tag(tag: re.Match[str]) -> str:
    mark = _BOLD if len(tag[1] or tag[2]) == 1 else _COLOUR
    return tag[0] + mark if tag[1] else mark.translate(_ENDS) + tag[0]


def tagged(marked: str) -> str:
    """Each line's runs in `[b]` and `[color]` tags, with neighbouring runs as one. Empty if there is none."""
    if _COLOUR not in marked and _BOLD not in marked:
        return ""
    if _PLAINLY_BOLD.fullmatch(marked) and "[" not in marked:
        return marked.replace(_BOLD, "[b]").replace(_BOLD_END, "[/b]").strip()
    depth = {_BOLD: 0, _COLOUR: 0}
    written: list[str] = []
    opened: tuple[str, ...] = ()
    gap, emphasised = "", False
    for part in _MARKS.split(_UNPAIRED.sub(r"\1\2", marked) + "\n"):
        if part in depth:
            depth[part] += 1
        elif part in (_BOLD_END, _COLOUR_END):
            mark = _BOLD if part == _BOLD_END else _COLOUR
            depth[mark] = max(0, depth[mark] - 1)
        elif core := part.strip(" "):
            wanted = () if core == "\n" else ("b",) * (depth[_BOLD] > 0) + ("color",) * (depth[_COLOUR] > 0)
            kept = len(wanted) if wanted == opened else int(wanted[:1] == opened[:1])
            before, _core, after = part.partition(core)
            written += *(f"[/{tag}]" for tag in reversed(opened[kept:])), gap, before
            written += *(f"[{tag}]" for tag in wanted[kept:]), core
            opened, gap, emphasised = wanted, after, emphasised or bool(wanted)
        else:
            gap += part
    return "".join(written).strip() if emphasised else ""
