"""Rule cases: one round of Ваня and Маша against Леня and Петя, from a position given as data."""

from collections.abc import Iterable, Mapping, Sequence
from typing import Annotated, Any

from pydantic import Field, StrictInt

from pbp.games.blame import Where
from pbp.games.streetball import events as ev
from pbp.games.streetball.setup.config import HouseRules, Traits
from pbp.games.streetball.state import SIDES, Match, Place, Season, Team
from pbp.messages import _
from pbp.settings import Settings, checked

PAIRS = (("Ваня", "Маша"), ("Леня", "Петя"))
PLAYERS = PAIRS[0] + PAIRS[1]

Baskets = Annotated[StrictInt, Field(ge=0, le=999)]


class Position(Settings):
    cells: dict[str, StrictInt]
    ball: Any
    round: Annotated[StrictInt, Field(ge=1)] = 1
    score: tuple[Baskets, Baskets] = (0, 0)


class Case(Settings):
    before: Position
    options: HouseRules = Field(default_factory=HouseRules)
    traits: dict[str, Traits] = Field(default_factory=dict)


def case_state(written: Mapping[str, Any]) -> Season:
    case = checked(Case, written, _("the case"))
    before, rules = case.before, case.options.rules()
    _require_players(case.traits, "traits")
    _require_players(before.cells, "before.cells")
    for who in PLAYERS:
        if not rules.on_court(before.cells.get(who, 0)):
            raise Where("before.cells").error(
                _("give {who} a cell from 1 to {last}.", who=who, last=rules.court)
            )
    ball = before.ball
    if ball not in PLAYERS and not (type(ball) is int and rules.on_court(ball)):
        raise Where("before.ball").error(
            _(
                "write one of {players}, or a cell from 1 to {last}.",
                players=", ".join(PLAYERS),
                last=rules.court,
            )
        )
    if before.round > (last := rules.rounds + rules.overtime):
        raise Where("before.round").error(_("a match with these options ends by round {last}.", last=last))

    places = tuple(
        Place(who, side, before.cells[who], restart=rules.centre(side))
        for side, pair in enumerate(PAIRS)
        for who in pair
    )
    holder, loose = (ball, None) if ball in PLAYERS else (None, ball)
    match = Match((0, 1), places, "play", before.round, before.score, holder, loose, stopped=False)
    sheets = tuple(case.traits.get(who, Traits()).sheet(who) for who in PLAYERS)
    return Season(rules, sheets, tuple(Team("", pair) for pair in PAIRS), match)


def _require_players(names: Iterable[str], where: str) -> None:
    for name in names:
        if name not in PLAYERS:
            raise Where(where).error(
                _(
                    '"{name}" is not playing. A case is played by {players}.',
                    name=name,
                    players=", ".join(PLAYERS),
                )
            )


def case_outcome(season: Season, events: Sequence[ev.Event]) -> dict[str, Any]:
    match = season.match
    stoppage = next((event for event in events if isinstance(event, ev.Stoppage)), None)
    result = "playing"
    if match.ended:
        winner = season.results[-1].winner
        result = "both lose" if winner is None else SIDES[winner]
    return {
        "score": list(match.score),
        "ball": SIDES[stoppage.restarting] if stoppage else match.holder or match.loose,
        "cells": {place.who: place.cell for place in (stoppage or match).places},
        "stoppage": stoppage.cause if stoppage else "none",
        "result": result,
    }
