"""What to ask about parts that make no one order, and the whole orders to choose from."""

from collections.abc import Iterator, Sequence
from itertools import combinations, islice, product

from pbp.language.orders.parts import Part
from pbp.language.orders.rules import Rules
from pbp.language.reading import Problem

MOST_READINGS = 6
_MOST_TRIED = 200
_MOST_PARTS = 12
_LONGEST_QUOTE = 200


def quoted(text: str, start: int, end: int) -> str:
    return " ".join(text[start:end].split())[:_LONGEST_QUOTE]


def question(text: str, parts: Sequence[Part], rules: Rules) -> Problem:
    doubtful = [part for part in parts if part.problem] or parts
    first = doubtful[0]
    alike = [part for part in doubtful if part.problem == first.problem]
    if first.problem not in ("", "alternatives"):
        alike = alike[:1]
    return Problem(
        first.problem or "overfull",
        quoted(text, min(part.start for part in alike), max(part.end for part in alike)),
        readings(parts, rules),
        {"names": ", ".join(first.names)} if first.names else {},
    )


def readings(parts: Sequence[Part], rules: Rules) -> tuple[str, ...]:
    """The legal orders that keep the most of what was written."""
    found: dict[str, None] = {}
    undecided = any(part.problem in ("alternatives", "condition", "vague") for part in parts)
    for size in range(min(len(parts), _MOST_PARTS), 0, -1):
        for chosen in islice(_choices(parts, size), _MOST_TRIED):
            if order := rules.arrange([text for text in chosen if text]):
                found[order] = None
        if len(found) > undecided:
            break
    return tuple(found)[:MOST_READINGS]


def _choices(parts: Sequence[Part], size: int) -> Iterator[tuple[str, ...]]:
    """Only doubtful parts are left out, if there are any."""
    optional = [index for index, part in enumerate(parts) if part.problem] or range(len(parts))
    settled = set(range(len(parts))).difference(optional)
    for more in combinations(optional, size - len(settled)) if size >= len(settled) else ():
        chosen = [parts[index] for index in sorted(settled.union(more))]
        yield from product(*(part.options if part.is_open else part.options[:1] for part in chosen))
