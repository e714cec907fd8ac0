"""The first doubtful line of a copied post: a copy may show where a quote starts, never where it ends."""

import re
from collections.abc import Sequence

from pbp.forum.text.source_text import DOUBT
from pbp.language.text import bare

_FOREIGN_TEXT = re.compile(
    r"(?:\b(?:wrote|said|писал|написал|сказал|schrieb|hat geschrieben|a écrit)(?:\(а\)|а)?\s?:"
    r"|^\s*(?:(?:quote|цитата|code|код)(?::\s*(?:select all|выделить вс[её])?)?\s*$"
    r"|(?:quote from|originally posted by|сообщение от|цитата:|zitat von)"
    r"|(?:code|код):\s*(?:select all|выделить вс[её])))",
    re.I,
)
_TYPED_QUOTE = re.compile(r"\[(/?)(?:quote|code)(?:[= ][^\]\n]{0,300})?\]", re.I)


def enclosed(lines: Sequence[str]) -> list[bool]:
    """For each line, whether it starts inside a typed quote or code tag that is closed later."""
    opened: list[int] = []
    change = [0] * (len(lines) + 1)
    for number, line in enumerate(lines):
        for tag in _TYPED_QUOTE.finditer(line):
            if not tag[1]:
                opened.append(number)
            elif opened:
                change[opened.pop() + 1] += 1
                change[number + 1] -= 1
    depth = 0
    return [(depth := depth + step) > 0 for step in change[:-1]]


def with_doubt(lines: Sequence[str], suspect: int | None = None) -> str:
    """The lines, with a mark before the first that opens a quote or a code box, or before `suspect`."""
    for number, (line, inside) in enumerate(zip(lines, enclosed(lines), strict=True)):
        if inside or line.lstrip().startswith(">"):
            continue
        if _FOREIGN_TEXT.search(line.partition("[")[0]) or (suspect is not None and number >= suspect):
            return "\n".join([*lines[:number], DOUBT, *lines[number:]])
    return "\n".join(lines)


class Echoes:
    """Finds quotes and signatures that a copy shows with no heading, by their standing in other posts too."""

    def __init__(self, posts: Sequence[tuple[str, Sequence[str]]]) -> None:
        self._posts = [(author, [bare(line).casefold() for line in lines]) for author, lines in posts]
        self._first_writer: dict[str, str] = {}
        self._endings: dict[tuple[str, str], list[list[str]]] = {}
        for author, lines in self._posts:
            said = list(filter(None, lines))
            for line in said:
                self._first_writer.setdefault(line, author)
            if len(said) > 1:
                self._endings.setdefault((author, said[-1]), []).append(said)

    def signature(self, index: int) -> int | None:
        """Where the ending starts that this post shares with another by its author."""
        author, lines = self._posts[index]
        numbers = [number for number, line in enumerate(lines) if line]
        alike = self._endings.get((author, lines[numbers[-1]]), []) if len(numbers) > 1 else []
        if len(alike) < 2:
            return None
        pairs = zip(reversed(alike[0][1:]), reversed(alike[-1][1:]), reversed(numbers[1:]), strict=False)
        start = numbers[-1]
        for one, other, number in pairs:
            if not one == other == lines[number]:
                break
            start = number
        return start

    def quote(self, index: int) -> int | None:
        """The first line that someone else wrote earlier."""
        author, lines = self._posts[index]
        return next((n for n, line in enumerate(lines) if line and self._first_writer[line] != author), None)

    def answered_quote(self, index: int) -> int | None:
        """The same, but only if words of the author's own follow: two players may give one order."""
        author, lines = self._posts[index]
        start = self.quote(index)
        own = (line and self._first_writer[line] == author for line in lines[start:])
        return start if any(own) else None
