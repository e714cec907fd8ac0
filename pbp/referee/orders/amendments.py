"""A later post may give only the part of an order that changes: `Поправка: на 8`."""

from collections.abc import Callable, Iterable, Iterator

from pbp.errors import PbpError


def amended(earlier: str, later: str, parse: Callable[[str], object]) -> list[str]:
    """The legal orders that have all of `later`, and keep some of `earlier` as well."""
    found = []
    for parts in _merges(earlier.split(", "), later.split(", ")):
        try:
            found.append(str(parse(", ".join(parts))))
        except PbpError:
            continue
    return completions(later, found)[:1]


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
