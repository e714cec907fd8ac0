"""What to ask about parts that make no one order, and the whole orders to choose from."""

from collections.abc import Iterator, Sequence
from itertools import combinations, islice, product

from pbp.language.orders.parts import Part
from pbp.language.orders.rules import Rules
from pbp.language.reading import Problem

MOST_READINGS = 6
_MOST_TRIED = 200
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
        first.problem or "two_orders",
        quoted(text, min(part.start for part in alike), max(part.end for part in alike)),
        readings(parts, rules),
        {"names": ", ".join(first.names)} if first.names else {},
    )


def readings(parts: Sequence[Part], rules: Rules) -> tuple[str, ...]:
    """The legal orders that keep the most of what was written."""
    found: dict[str, None] = {}
    undecided = any(part.problem in ("alternatives", "condition", "vague") for part in parts)
    for size in range(len(parts), 0, -1):
        for chosen in islice(_choices(parts, size), _MOST_TRIED):
            if order := rules.arrange([text for text in chosen if text]):
                found[order] = None
        if len(found) > undecided:
            break
    return tuple(found)[:MOST_READINGS]


def _choices(parts: Sequence[Part], size: int) -> Iterator[tuple[str, ...]]:
    settled = {part for part in parts if not part.problem}
    for chosen in combinations(parts, size):
        if settled <= set(chosen) or len(settled) == len(parts):
            yield from product(*(part.options if part.is_open else part.options[:1] for part in chosen))
