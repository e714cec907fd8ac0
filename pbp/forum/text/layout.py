"""Text laid out as a browser does it: spaces and the edges of blocks collapse, line breaks don't."""

import re
from functools import lru_cache

from pbp.forum.text.emphasis import CLOSING, OPENING
from pbp.language.text import visible

# Lone surrogates, which no page's text can hold.
BREAK, BLOCK, PARAGRAPH = "\ud800\ud801\ud802"
_SPACING, _KEPT = " \n\t\r", "\ud803\ud804\ud805\ud806"
_KEEP, _RESTORE = str.maketrans(_SPACING, _KEPT), str.maketrans(_KEPT, _SPACING)

_EDGES = f"{BREAK}{BLOCK}{PARAGRAPH}"
_BETWEEN = f"[ {_EDGES}{OPENING}{CLOSING}]"
# All that stands between two words, unless it is one space, or a mark alone.
_GAP = re.compile(f"({_BETWEEN}(?:{_BETWEEN}+|(?<=[{_EDGES}])))")
_BLANK_START = re.compile(r"\A\s*\n")


def verbatim(code: str) -> str:
    return code.translate(_KEEP)


def laid_out(flow: str) -> str:
    """`flow` is a body's text as it comes, with the signs above and marks of emphasis."""
    parts = _GAP.split(flow.replace("\n", " ").replace("\t", " ").replace("\r", " ").strip(f" {_EDGES}"))
    parts[1::2] = map(_collapsed, parts[1::2])
    if len(parts) > 1 and not parts[0]:
        parts[1] = parts[1].replace(" ", "").replace("\n", "")
    text = "".join(parts)
    if any(kept in text for kept in _KEPT):
        text = text.translate(_RESTORE)
    return visible(text)


def trimmed(text: str) -> str:
    return _BLANK_START.sub("", text.rstrip())


@lru_cache(maxsize=256)
def _collapsed(gap: str) -> str:
    breaks = 0
    for sign in gap:
        breaks = breaks + 1 if sign == BREAK else max(breaks, (sign == BLOCK) + 2 * (sign == PARAGRAPH))
    marks = re.sub(f"[ {_EDGES}]", "", gap)
    opening = marks.lstrip(CLOSING)
    return marks.removesuffix(opening) + ("\n" * breaks or " " * (" " in gap)) + opening
