"""The author's own live words: a post without its quotes, struck text and code."""

import re
from collections.abc import Callable, Collection

from pbp.language.text import bbcode
from pbp.language.text.characters import bare, visible

_DEAD_BLOCKS = (bbcode.QUOTES | bbcode.VERBATIM) - {"icode"}
_DEAD_INLINE = bbcode.STRUCK | {"icode", "img"}
_KEPT = frozenset({"order", "roll", "dice"})
_FOLDED = frozenset({"spoiler", "details", "nsfw", "hide", "private"})
_BLOCKS = frozenset({"center", "left", "right", "align", "list", "ul", "ol", "li", "table", "tr"})

_FENCED = re.compile(r"^ {0,3}(```|~~~)[^`~\n]*\n.*?(?:^ {0,3}\1+ *$|\Z)", re.M | re.S)
# `>> … <<` is a frame. `>> Order: …` as a post's last line may be an arrow, and the reader asks.
_QUOTED_LINE = re.compile(r"^[ \t]*>(?!>.*<< *$|>+ ?\w+:.*\Z).*(?:\n[ \t]*>.*)*", re.M)
_DEAD_SPANS = re.compile(
    r"```[^`]+```|(?<!\w)`[^`\n]+`|~~(?=[^\s~])(?:[^~\n]|~(?!~)|\n(?!\n))+~~"
    r"|<(s|del|strike|code|blockquote)>[^<]*</\1>|(?:[^\u0335\u0336][\u0335\u0336])+",
    re.I,
)
_SPAN_MARKS = re.compile(r"[`~\u0335\u0336]|</?\w+>")
_BOLD_LINE = re.compile(r"^ *(?:\[b\]([^\[\n]+)\[/b\]|\*\*([^*\n]+)\*\*)[.! ]*$", re.M)
_SPAN_SIGNS = "`~<\u0335\u0336"
_STRIKE_SIGN = re.compile(rf"[{_SPAN_SIGNS}]|\[/(?:{'|'.join(bbcode.STRUCK)})\b", re.I)
_MAX_PASSES = 8


def live_words(text: str, keeping: Collection[str] = ()) -> str:
    """Spoilers and colours lose their tags; `[order]`, `[roll]` and `[dice]` keep theirs, as do `keeping`.

    A quote or strike tag that is never closed stays, and the reader then asks rather than obeys.
    """
    for _ in range(_MAX_PASSES):
        # Taking out one tag can uncover another, as in `[b]> quoted[/b]`.
        cleaner = _one_pass(text, keeping)
        if cleaner == text or not any(sign in cleaner for sign in "[>" + _SPAN_SIGNS):
            return visible(cleaner)
        text = cleaner
    return f"[quote] {bare(text)}".strip()


def _one_pass(text: str, keeping: Collection[str]) -> str:
    text = flatten(bbcode.parse(visible(text)), _dead, keeping)
    text = _FENCED.sub("", text) if "`" in text or "~" in text else text
    text = _QUOTED_LINE.sub("", text) if ">" in text else text
    return (_DEAD_SPANS.sub(" ", text) if any(sign in text for sign in _SPAN_SIGNS) else text).strip()


def _dead(element: bbcode.Element) -> str | None:
    return "\n" if element.tag in _DEAD_BLOCKS else " " if element.tag in _DEAD_INLINE else None


def flatten(
    element: bbcode.Element, stand_in: Callable[[bbcode.Element], str | None], keeping: Collection[str] = ()
) -> str:
    """The text as a forum lays it out. `stand_in` gives the text of an element that stays shut."""
    if (instead := stand_in(element)) is not None:
        return instead
    inner = "".join(
        child if isinstance(child, str) else flatten(child, stand_in, keeping) for child in element.children
    )
    if element.tag in _KEPT or element.tag in keeping:
        option = f"={element.option}" if element.option else ""
        return f"[{element.tag}{option}]{inner}[/{element.tag}]"
    if element.tag in _BLOCKS or (element.tag in _FOLDED and element.option):
        return f"\n{inner}\n"
    return f" {inner} " if element.tag in _FOLDED | {"td", "th"} else inner


def set_aside(text: str) -> tuple[str, str]:
    """The author's words that `live_words` leaves out: those struck out, and those in code."""
    struck: list[str] = []
    code: list[str] = []

    def collect(element: bbcode.Element) -> str | None:
        if element.tag in bbcode.STRUCK | bbcode.VERBATIM:
            (struck if element.tag in bbcode.STRUCK else code).append(element.text())
        return _dead(element)

    rest = _QUOTED_LINE.sub("", flatten(bbcode.parse(visible(text)), collect))
    code += [block[0].partition("\n")[2] for block in _FENCED.finditer(rest)]
    for span in _DEAD_SPANS.finditer(_FENCED.sub("", rest)):
        if (span[1] or "").lower() != "blockquote":
            (code if span[0][0] == "`" or (span[1] or "").lower() == "code" else struck).append(span[0])
    return _SPAN_MARKS.sub("", "\n".join(struck)), _SPAN_MARKS.sub("", "\n".join(code))


def struck_words(text: str) -> str:
    return set_aside(text)[0] if _STRIKE_SIGN.search(visible(text)) else ""


def highlighted(text: str) -> str:
    """The live words of the lines that are wholly in bold, and of spoilers under their titles."""

    def titled(element: bbcode.Element) -> str | None:
        if element.tag in _FOLDED and element.option:
            return f"\n[b]{element.option}: {element.text().replace(chr(10), ' ')}[/b]\n"
        return _dead(element)

    words = live_words(flatten(bbcode.parse(visible(text)), titled, keeping={"b"}), keeping={"b"})
    return live_words("\n".join(line[1] or line[2] for line in _BOLD_LINE.finditer(words)))
