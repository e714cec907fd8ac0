"""What a turn holds for one actor."""

from dataclasses import dataclass
from typing import Any, Literal

from pbp.games.protocol import Actor, Advice
from pbp.language.reading import Problem
from pbp.referee.orders.readings import ReadPost


@dataclass(frozen=True)
class Question:
    kind: Literal["unclear", "untimely", "unordered", "incomplete"]
    """An untimely order is accepted or refused; the others are answered with an order."""
    problems: tuple[Problem, ...]
    source: ReadPost | None = None

    @property
    def readings(self) -> tuple[str, ...]:
        return tuple(dict.fromkeys(reading for problem in self.problems for reading in problem.readings))


@dataclass(frozen=True)
class Slot:
    actor: Actor
    order: Any = None
    origin: Literal["post", "gm", "standing", "missing", "unclear", "late"] = "missing"
    """Where the order came from, or why there is none."""
    source: ReadPost | None = None
    posts: tuple[ReadPost, ...] = ()
    """Every post that counts, in the order of posting."""
    question: Question | None = None
    advice: Advice = Advice()  # noqa: RUF009
    seed: str = ""
    decisive: bool = False
    """Their post ended the turn, so no later post of anyone's counts."""
    likely_from: tuple[ReadPost, ...] = ()
    """The posts whose likely reading the order rests on. A person must see it before the summary goes out."""

    @property
    def likely(self) -> bool:
        return self.order is not None and bool(self.likely_from)

    @property
    def who(self) -> str:
        return self.actor.who

    @property
    def awaited(self) -> bool:
        return self.actor.expected and self.actor.run_by == "player" and self.order is None
