"""A later post may lean on an earlier one: `Поправка: на 8`, `9`, `Повторяю прошлую заявку`."""

import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import replace

from pbp.errors import PbpError
from pbp.language.reading import Problem, Reading

Parse = Callable[[str], object]


def amended(earlier: str, later: str, parse: Parse) -> list[str]:
    """The legal orders that have all of `later`, and keep some of `earlier` as well."""
    return completions(later, _legal(_merges(earlier.split(", "), later.split(", ")), parse))[:1]


def answered(reading: Reading, text: str, offered: Sequence[str]) -> Reading | None:
    """`9` or `to 9`, after `to 8 or to 9 and intercept`: the one offered order that has it."""
    number = re.fullmatch(r"[\s*]*(-?\d+)[\s.!*]*", text)
    fitting = [
        order
        for order in offered
        for parts in [order.split(", ")]
        if not set(parts).isdisjoint(reading.fragment) or (number and number[1] in re.split(",? ", order))
    ]
    return Reading("ok", fitting[0], spans=((0, len(text)),), sure=False) if len(fitting) == 1 else None


def refitted(reading: Reading, standing: str, parse: Parse) -> Reading:
    """A fragment changes the target of a part that stands, never its kind: `no, on 7` after `block 6`."""
    parts = standing.split(", ")
    changes = (
        [new if old is part else old for old in parts]
        for part in parts
        for new in reading.fragment
        if _kind(new) == _kind(part)
    )
    orders = _legal(changes, parse)
    if len(orders) > 1:
        problem = Problem("which_part", readings=tuple(orders))
        return replace(reading, status="unclear", order=None, problems=(problem,))
    if orders:
        return replace(reading, status="ok", order=orders[0], problems=(), sure=False, amends=False)
    return replace(reading, sure=False, amends=True)


def repeated(reading: Reading, earlier: str, parse: Parse) -> Reading:
    """`Same as last time` offers that order, with any part that the post gives anew."""
    problem = reading.problems[0]
    changed = [order for given in problem.readings for order in amended(earlier, given, parse) or [given]]
    offered = changed or _legal([earlier.split(", ")], parse)
    return replace(reading, problems=(replace(problem, readings=tuple(offered)),))


def _legal(candidates: Iterable[list[str]], parse: Parse) -> list[str]:
    found = []
    for parts in candidates:
        try:
            found.append(str(parse(", ".join(parts))))
        except PbpError:
            continue
    return found


def completions(order: str, readings: Iterable[str]) -> list[str]:
    """Those of the readings that have every part of the order, and more."""
    return [reading for reading in readings if set(order.split(", ")) < set(reading.split(", "))]


def _merges(earlier: list[str], later: list[str]) -> Iterator[list[str]]:
    """A new part takes the place of its like. One that has none is added, or else displaces another."""
    new = {_kind(part): part for part in later}
    kept = [new.get(_kind(part), part) for part in earlier]
    added = [part for part in later if part not in kept]
    yield kept + added
    yield added + kept
    for place in range(len(kept) if added else 0):
        yield kept[:place] + added + kept[place + 1 :]


def _kind(part: str) -> str:
    return part.partition(" ")[0]
