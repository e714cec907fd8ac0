"""A line of a post, a line of a true account, and whether they say the same."""

import re
import unicodedata
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

from pbp.games.protocol import UNKNOWN

FACE = "\ue0fb"
ASIDE, OR, APART = "\ue0fc", "\ue0fd", "\ue0fe"
_PATTERNS = {UNKNOWN: ".{0,2000}?", ASIDE: r"(?: [(-] [^\W\d].*)?"}
_TOKEN = re.compile(rf"[^\W_]+{FACE}?|[-+=:(){UNKNOWN}{ASIDE}]")
_ALIKE = str.maketrans("−–—[]", "---()")
_SOURCE_MARKUP = re.compile(r"</?(?:b|i|ins)>")


def tokens(line: str) -> list[str]:
    """The words, numbers and signs that carry a line's meaning, and that no forum rewrites."""
    plain = unicodedata.normalize("NFKC", _SOURCE_MARKUP.sub("", line))
    return _TOKEN.findall(plain.casefold().translate(_ALIKE))


@dataclass(frozen=True)
class ShownLine:
    """A line of a post."""

    text: str

    @cached_property
    def tokens(self) -> list[str]:
        return tokens(self.text)


@dataclass(frozen=True)
class TrueLine:
    source: str
    drawn: bool = False
    """In a code block, where the columns tell the position."""

    @cached_property
    def text(self) -> str:
        return (
            re.sub(f"[{ASIDE}{FACE}]|{OR}.*", "", self.source).strip(UNKNOWN).replace(UNKNOWN, "…").rstrip()
        )

    @cached_property
    def tokens(self) -> list[str]:
        return [token for token in tokens(self.source.partition(OR)[0]) if token not in _PATTERNS]

    @cached_property
    def _choices(self) -> list[list[str]]:
        return [tokens(choice) for choice in self.source.replace(FACE, "").split(OR)]

    def fits(self, shown: ShownLine) -> bool:
        if self.drawn and UNKNOWN not in self.source:
            # A display may lose the indent or squeeze the spaces, but it moves nothing to another column.
            return shown.text.rstrip() in (self.text, self.text.lstrip(), " ".join(self.text.split()))
        return any(_reads_as(choice, shown) for choice in self._choices)


def _reads_as(true: list[str], shown: ShownLine) -> bool:
    """The words before the first blank are compared as they are. Only the rest needs a pattern."""
    blank = next((at for at, token in enumerate(true) if token in _PATTERNS), len(true))
    if shown.tokens[:blank] != true[:blank]:
        return False
    rest = "".join(_PATTERNS.get(token) or f" {re.escape(token)}(?!\\S)" for token in true[blank:])
    return bool(re.fullmatch(rest, "".join(f" {token}" for token in shown.tokens[blank:])))


Passage = Sequence[TrueLine]
"""Lines that a post must have in this order, with no other number among them."""
