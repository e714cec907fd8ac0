"""Adding votes up."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass


@dataclass(frozen=True)
class Wagon:
    """All the votes for one choice."""

    target: str | None
    """None for eliminating nobody."""
    voters: tuple[str, ...]


@dataclass(frozen=True)
class Count:
    wagons: tuple[Wagon, ...]
    """The largest first."""
    idle: tuple[str, ...]
    seats: int

    @property
    def needed(self) -> int:
        return self.seats // 2 + 1

    @property
    def majority(self) -> Wagon | None:
        return next((wagon for wagon in self.wagons if len(wagon.voters) >= self.needed), None)

    @property
    def plurality(self) -> Wagon | None:
        """The largest, unless another is as large."""
        sizes = [len(wagon.voters) for wagon in self.wagons]
        return self.wagons[0] if sizes and sizes.count(sizes[0]) == 1 else None


def count(seats: Sequence[str], votes: Mapping[str, str | None]) -> Count:
    """`votes` holds only those who are voting, in the order in which to list them."""
    voters: dict[str | None, list[str]] = {}
    for voter, target in votes.items():
        voters.setdefault(target, []).append(voter)
    wagons = (Wagon(target, tuple(names)) for target, names in voters.items())
    idle = tuple(seat for seat in seats if seat not in votes)
    return Count(tuple(sorted(wagons, key=lambda wagon: -len(wagon.voters))), idle, len(seats))
