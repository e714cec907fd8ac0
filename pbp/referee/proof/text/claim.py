"""A block's `text`: whose wording the post has, and digests of the numbers in it."""

import hashlib
import re
import unicodedata
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

from pbp.messages import LANGUAGES
from pbp.referee.proof.block import without_proof
from pbp.referee.proof.text.account import PublicTurn
from pbp.referee.proof.text.editions import edition
from pbp.referee.proof.text.matching import first_difference, shown_lines
from pbp.render.lines import Line

OWN = "own"
_FORM = re.compile(rf"({'|'.join(LANGUAGES)}) ({OWN}|[0-9a-f]{{6}})((?: \d{{1,6}}\.[0-9a-f]{{6}}){{1,99}})")
_GAP = "\0"


@dataclass(frozen=True)
class Claim:
    language: str
    edition: str
    """OWN where the post does not word the turn as any edition of the built-in templates would."""
    stretches: tuple[tuple[int, str], ...] = ()
    """Each run of pbp's own text: how many numbers it has, and their digest."""

    @classmethod
    def read(cls, written: str) -> "Claim | None":
        if not (found := _FORM.fullmatch(written)):
            return None
        stretches = (one.split(".") for one in found[3].split())
        return cls(found[1], found[2], tuple((int(count), digest) for count, digest in stretches))

    def __str__(self) -> str:
        return " ".join([self.language, self.edition, *(f"{n}.{digest}" for n, digest in self.stretches)])

    def pins(self, seal: str, text: str) -> bool:
        numbers = _numbers(text)
        return all(self._stands(seal, count, digest, numbers) for count, digest in self.stretches)

    def _stands(self, seal: str, count: int, digest: str, numbers: Sequence[str]) -> bool:
        starts = range(len(numbers) - count + 1)
        return any(self._digest(seal, numbers[start : start + count]) == digest for start in starts)

    def _digest(self, seal: str, numbers: Sequence[str]) -> str:
        return hashlib.sha256(" ".join([seal, self.language, self.edition, *numbers]).encode()).hexdigest()[
            :6
        ]

    def pinning(self, seal: str, lines: Sequence[Line], shown: str) -> "Claim":
        """`lines` are the post's, and `shown` is how the forum will show it."""
        numbers = _numbers(shown)
        runs = filter(None, map(_numbers, without_proof("\n".join(_own_text(lines))).split(_GAP)))
        found = ((len(run), self._digest(seal, run)) for run in runs)
        stretches = [one for one in found if self._stands(seal, *one, numbers)][:99]
        return replace(self, stretches=tuple(stretches) or ((0, self._digest(seal, [])),))


def wording_of(turn: PublicTurn, language: str, shown: str) -> str:
    """A draft claims an edition only once it has passed the check that `verify` will make."""
    account = turn.account(language)
    return OWN if not account or first_difference(account, shown_lines(shown)) else edition(turn.game)


def _own_text(lines: Sequence[Line]) -> Iterator[str]:
    """With a gap for the GM's prose, and for what forums show each in their own way."""
    inside: tuple[object, ...] = ()
    for line in lines:
        if any(block not in inside and _numbers(block.title) for block in line.blocks):
            yield _GAP
        inside, quoted = line.blocks, any(block.tag == "quote" for block in line.blocks)
        yield "".join(_GAP if quoted or run.prose or "url" in run.styles else run.text for run in line.runs)


def _numbers(text: str) -> list[str]:
    return re.findall("[0-9]+", unicodedata.normalize("NFKC", text))
