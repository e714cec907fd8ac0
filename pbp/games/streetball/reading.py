"""Reading a streetball post: the exact syntax, and the conditions and corrections that it allows."""

import re
from collections.abc import Sequence
from dataclasses import dataclass

from pbp.games.streetball import reading_deeds, reading_omissions, reading_order
from pbp.games.streetball.reading_flights import FLIGHTS, Team
from pbp.language.orders.reader import read_post
from pbp.language.parts import Deed, Leftover, Part
from pbp.language.reading import Cast, Reading
from pbp.language.text.tokens import Term

_CELL = r" (-?[0-9]{1,9})"
_SYNTAX = (
    ("move", "move", rf"(?:move|движение){_CELL}"),
    ("move", "feint", rf"(?:feint|финт){_CELL}"),
    ("action", "block", rf"(?:block|блок)(?:{_CELL})?"),
    ("action", "pass", r"(?:pass|пас) (.+)"),
    ("action", "throw", rf"(?:throw|бросок на){_CELL}"),
    ("action", "shoot", r"shoot(?: (accuracy|agility|toughness))?"),
    ("action", "pickup", r"pickup|подбор"),
    ("action", "intercept", r"intercept|перехват"),
    ("rest", "hold", r"hold|стою"),
    ("start", "start", rf"(?:start|старт){_CELL}"),
    ("jump", "jump", r"(?:jump|вбрасывание)(?: (.+))?"),
    ("restart", "restart", rf"(?:restart|рестарт){_CELL}"),
    ("carry", "carry", r"(?:carry|ввод)(?: (.+))?"),
    ("raise", "raise", r"raise (accuracy|agility|toughness|none)"),
    ("flair", "raise", r"raise (flair)"),
)
_BALL_COMES = frozenset({"receive", "pass", "give", "ball", "catch", "arrive", "throw", "roundabout"})
_BALL_IS_LOST = frozenset({"miss", "pickup"})


def read(text: str, who: str, cast: Cast, teammate: str | None) -> Reading:
    return read_post(text, who, cast, _Rules(Team(who, teammate)))


def _concepts(condition: Sequence[Term]) -> set[str]:
    """In a condition it is the ball that `долетит`, and not a player."""
    return {"arrive" if term.word in ("долетит", "дойдет") else term.concept for term in condition}


@dataclass
class _Rules:
    team: Team
    package: str = "pbp.games.streetball"
    dice_are_orders: bool = False
    often_others: frozenset[str] = frozenset({*FLIGHTS, "block"})

    def exact(self, piece: str) -> Part | None:
        for slot, kind, pattern in _SYNTAX:
            if found := re.fullmatch(pattern, piece, re.I):
                target = found[1] if found.lastindex else ""
                if kind not in ("pass", "jump", "carry"):
                    return Part(slot, kind, str(int(target)) if target[-1:].isdigit() else target.lower())
                name = target or self.team.who
                return Part(slot, kind, name) if name in self.team.members[kind == "pass" :] else None
        return None

    def parts(self, deed: Deed) -> list[Part]:
        return reading_deeds.parts(deed, self.team)

    def assemble(self, parts: list[Part]) -> list[Part]:
        return reading_order.assemble(parts)

    def lacks(self, order: list[Part]) -> frozenset[str]:
        return frozenset({"action", "cell"} - {part.slot for part in order if part.kind != "hold"})

    def omits(self, order: list[Part], leftover: Leftover) -> bool:
        return reading_omissions.omits(order, leftover, self.team)

    def restates(self, condition: Sequence[Term], part: Part) -> bool:
        """A42: `if I get the pass`, `if Vanya misses` and `if he comes` change nothing."""
        concepts = _concepts(condition)
        denied = any(term.negated for term in condition)
        if part.kind == "block":
            comes = concepts & {"go", "move", "arrive", "ball", "they"}
            return part.deed.concept == "steal" and bool(comes) and not denied
        if concepts & {"block", "steal", "feint", "intercept", "direction"} or any(
            term.link == "near" and not (term.form == "pronoun" and not term.people) for term in condition
        ):
            return False
        if "manage" in concepts and not denied and "name" not in concepts:
            return part.slot != "move"
        if part.kind == "pickup":
            fails = denied and concepts & {"shoot", "arrive"}
            return bool(fails or concepts & (_BALL_IS_LOST | {"ball"}))
        if part.kind == "intercept":
            return bool(concepts & (_BALL_IS_LOST | _BALL_COMES | {"shoot"}))
        return (part.kind in FLIGHTS or part.slot == "trait") and not denied and self._ball_comes(condition)

    def _ball_comes(self, condition: Sequence[Term]) -> bool:
        concepts = _concepts(condition)
        opponents = any(
            who not in self.team.members
            for term in condition
            if term.concept == "name"
            for who in term.people
        )
        comes = concepts & _BALL_COMES or {"go", "it"} <= concepts
        return bool(comes) and not (opponents or concepts & {"miss", "number", "shoot", "hoop"})

    def replaces(self, new: Part, old: Part) -> bool:
        if "trait" in (new.slot, old.slot):
            return old.slot == "trait" and (
                new.slot == "trait" or (new.slot == "action" and new.kind != "shoot")
            )
        if new.slot == old.slot or not {new.slot, old.slot} <= {"move", "action", "rest"}:
            return new.slot == old.slot
        if new.deed.concept == "stay":
            return old.slot == "move"
        # A block, or doing nothing, is a whole order.
        return any(part.kind == "block" or part.deed.concept in ("idle", "stay") for part in (new, old))
