"""A day's votes, post by post, up to the majority."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace

from pbp.games.voting.ballots import Ballot, BallotReader
from pbp.games.voting.majority import Count, count


@dataclass(frozen=True)
class Doubt:
    post: int
    voter: str
    quote: str
    candidates: tuple[str, ...]


@dataclass
class Day:
    seats: Sequence[str]
    ballots: dict[str, Ballot] = field(default_factory=dict)
    """Those that stand, by voter, in the order cast."""
    hammer_post: int | None = None
    questions: list[Doubt] = field(default_factory=list)

    @property
    def count(self) -> Count:
        return count(self.seats, {who: next(iter(one.candidates), None) for who, one in self.ballots.items()})


def count_day(
    names: Mapping[str, Sequence[str]], posts: Iterable[tuple[int, str, str]], others: Sequence[str] = ()
) -> Day:
    """`posts` gives each one's number, seat and live words.

    A vote in doubt leaves the earlier one standing. If a majority rests on such a vote, and the players go
    on to a clear one for someone else, then the first was none.
    """
    reader, day = BallotReader(names, others), Day(list(names))
    in_doubt: set[str] = set()
    shaky: Day | None = None
    for number, voter, text in posts:
        for ballot in reader.read(text, voter):
            if ballot.kind == "question":
                day.questions.append(Doubt(number, voter, ballot.quote, ballot.candidates))
                in_doubt.add(voter)
                continue
            in_doubt.discard(voter)
            day.ballots.pop(voter, None)
            if ballot.kind != "unvote":
                day.ballots[voter] = ballot
            if not (wagon := day.count.majority):
                continue
            ended = replace(day, ballots=dict(day.ballots), hammer_post=number, questions=list(day.questions))
            if len(set(wagon.voters) - in_doubt) >= day.count.needed:
                return shaky if shaky and shaky.count.wagons[0].target == wagon.target else ended
            shaky = shaky or ended
    return shaky or day
