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
_QUOTED_LINE = re.compile(r"^[ \t]*>.*$", re.M)
_DEAD_SPANS = re.compile(
    r"```[^`]+```|(?<!\w)`[^`\n]+`|~~(?=[^\s~])(?:[^~\n]|~(?!~)|\n(?!\n))+~~"
    r"|<(s|del|strike|code|blockquote)>[^<]*</\1>|(?:[^\u0335\u0336][\u0335\u0336])+",
    re.I,
)
_SPAN_SIGNS = "`~<\u0335\u0336"
_MAX_PASSES = 8


def live_words(text: str, keeping: Collection[str] = ()) -> str:
    """Spoilers and colours lose their tags; `[order]`, `[roll]` and `[dice]` keep theirs, as do `keeping`.

    A quote or strike tag that is never closed stays, and the reader then asks rather than obeys.
    """
    for _ in range(_MAX_PASSES):
        # Taking out one tag can uncover another, as in `[b]> quoted[/b]`.
        cleaner = _one_pass(text, keeping)
        if cleaner == text:
            return text
        text = cleaner
    return f"[quote] {bare(text)}".strip()


def _one_pass(text: str, keeping: Collection[str]) -> str:
    text = flatten(bbcode.parse(visible(text)), _dead, keeping)
    text = _QUOTED_LINE.sub("", _FENCED.sub("", text))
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
