"""Finding a true account in a post's lines."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from difflib import SequenceMatcher

from pbp.referee.proof.text.lines import FACE, Passage, ShownLine, TrueLine


@dataclass(frozen=True)
class Difference:
    """A true line that the post lacks and what stands in its place, or a line that does not belong."""

    true: TrueLine | None
    shown: ShownLine | None

    def numbers(self) -> tuple[str, str] | None:
        """The first number that was changed, as shown and as it should be, if no word was."""
        if not (self.true and self.shown):
            return None
        true, shown = self.true.tokens, self.shown.tokens
        steps = SequenceMatcher(None, [token.rstrip(FACE) for token in true], shown, autojunk=False)
        if len(true) == len(shown):
            pairs = list(zip(shown, true, strict=True))
        else:
            swaps = (step for step in steps.get_opcodes() if step[0] == "replace")
            pairs = [(shown[theirs], true[ours]) for _tag, ours, _end, theirs, _stop in swaps]
        changed = [(theirs, ours) for theirs, ours in pairs if theirs != ours.rstrip(FACE)]
        numeric = changed and all(theirs.isdigit() and ours[0].isdigit() for theirs, ours in changed)
        return changed[0] if numeric else None


def shown_lines(text: str) -> list[ShownLine]:
    return [ShownLine(line) for line in text.split("\n") if line.strip()]


def first_difference(account: Sequence[Passage], lines: Sequence[ShownLine]) -> Difference | None:
    """The GM may add prose anywhere, but no number inside a passage."""
    end = 0
    for passage in account:
        # As a rule it comes next, so the search starts there.
        starts = (at % len(lines) for at in range(end, end + len(lines)))
        reached = 0
        for count, stop in (_follow(passage, lines, at) for at in starts if passage[0].fits(lines[at])):
            if count > reached:
                reached, end = count, stop
            if reached == len(passage):
                break
        else:
            true, rest = passage[reached], lines[end : end + 4] if reached else ()
            if rest and not any(line.fits(rest[0]) for line in passage) and any(map(true.fits, rest[1:])):
                return Difference(None, rest[0])
            return Difference(true, _nearest(true, _untrue(account, lines)))
    return None


def look_alikes(account: Sequence[Passage], lines: Sequence[ShownLine]) -> Iterator[Difference]:
    """Lines that read word for word as a true one, but with other numbers."""
    true = {_without_numbers(line.tokens): line for passage in account for line in passage if not line.drawn}
    alike = [line for line in lines if _without_numbers(line.tokens) in true and len(line.tokens) > 4]
    spelled = {tuple(line.tokens) for passage in account for line in passage}
    for line in _untrue(account, [line for line in alike if tuple(line.tokens) not in spelled]):
        yield Difference(true[_without_numbers(line.tokens)], line)


def _follow(passage: Passage, lines: Sequence[ShownLine], at: int) -> tuple[int, int]:
    """How many of the passage's lines stand from `at` on, and where the post then goes astray."""
    reached = 0
    while at < len(lines) and reached < len(passage):
        if passage[reached].fits(lines[at]):
            reached += 1
        elif re.search(r"\d", lines[at].text):
            break
        at += 1
    return reached, at


def _untrue(account: Sequence[Passage], lines: Sequence[ShownLine]) -> list[ShownLine]:
    true = [line for passage in account for line in passage]
    texts = {line.text for line in true}
    return [line for line in lines if line.text not in texts and not any(one.fits(line) for one in true)]


def _nearest(true: TrueLine, lines: Sequence[ShownLine]) -> ShownLine | None:
    def likeness(line: ShownLine) -> float:
        return SequenceMatcher(None, true.text.split(), line.text[:1000].split()).ratio()

    nearest = max(lines, key=likeness, default=None)
    return nearest if nearest and likeness(nearest) >= 0.3 else None


def _without_numbers(tokens: Sequence[str]) -> tuple[str, ...]:
    return tuple("" if token[0].isdigit() else token for token in tokens)
