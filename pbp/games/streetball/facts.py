"""A season as the lines of a proof block, and back. Teams go by number, since their names are free text."""

from typing import Any

from pbp.games.forms import Form, read_line, read_list, require, require_same
from pbp.games.protocol import Facts
from pbp.games.streetball import state
from pbp.games.streetball.state import Fixture, Match, Perk, Place, Result, Row, Rules, Season, Sheet, Team

HEADLINE = ("cells", "ball", "score")

_STAGES = {
    "jump": "jump ball before round",
    "play": "round",
    "restart": "restart before round",
    "raises": "raises after round",
    "over": "nothing after round",
}
_OPTIONS = Form(
    "court {court}, rounds {rounds}, overtime {overtime}, rebounds {rebounds:yes|no}, "
    "missed dunk {missed_dunk:scatter|drop}, restart {restart:standing|ask}"
)
_SHEET = Form(
    ", ".join(f"{trait} d{{{trait}}}" for trait in state.TRAITS)
    + "".join(f"[, {check} {{to_{check}:+}}]" for check in state.MODIFIABLE)
    + "[, {bot:bot}]"
)
_NAME, _NUMBER, _CELL = Form("{who:text}"), Form("{number}"), Form("{who:text}={cell}")
_ROW = Form("{table:trouble|indifference|drama|powerful} {low}-{high}")
_FIXTURE, _RESULT = Form("{left} v {right}"), Form("{left} v {right} ({ours}-{theirs})")
_NEXT = Form(f"{{stage:{'|'.join(_STAGES.values())}}} {{round}}")
_BALL, _SCORE = Form("[with {holder:text}][on {loose}][{dead:dead}]"), Form("{ours}-{theirs}")


def publish(season: Season) -> Facts:
    match, places = season.match, season.match.places
    sheets = sorted(season.sheets, key=lambda sheet: sheet.who)
    facts = {
        "options": _OPTIONS.write(season.rules, rebounds="yes" if season.rules.rebounds else "no"),
        **{f"team {number}": ", ".join(team.members) for number, team in enumerate(season.teams, 1)},
        **{f"sheet {sheet.who}": _SHEET.write(sheet, **_modifiers(sheet)) for sheet in sheets},
        "to teacher": ", ".join(_ROW.write(row) for row in season.rows if row.to_teacher),
        "fame": ", ".join(str(team.fame) for team in season.teams),
        "played": _RESULT.write_each((*_numbers(result.teams), *result.score) for result in season.results),
        "fixtures": _FIXTURE.write_each(map(_numbers, season.fixtures)),
        "teams playing": _FIXTURE.write_each([_numbers(match.teams)]),
        "restarts": _CELL.write_each((place.who, place.restart) for place in places if place.restart),
        "carriers": ", ".join(place.who for place in places if place.carries),
        "next": _NEXT.write(match, stage=_STAGES[match.phase]),
        "cells": ", ".join(map(_CELL.write, places)),
        "ball": _BALL.write(match, dead=not (match.holder or match.loose)),
        "score": _SCORE.write_each([match.score]),
    }
    return {key: value for key, value in facts.items() if value}


def read(facts: Facts) -> Season:
    """The season that these facts describe, as far as the next turn depends on it."""
    options = read_line(facts, "options", _OPTIONS)
    rules = Rules(**options | {"rebounds": options["rebounds"] == "yes"})
    require(rules.court >= 2, "options")
    teams = tuple(
        Team("", tuple(who for (who,) in read_list(facts, f"team {number}", _NAME)), fame)
        for number, (fame,) in enumerate(read_list(facts, "fame", _NUMBER), 1)
    )
    require(teams, "fame")
    everyone = [who for team in teams for who in team.members]
    for number, team in enumerate(teams, 1):
        require(len(team.members) >= 2 and len({*everyone}) == len(everyone), f"team {number}")

    def fixture(key: str, left: int, right: int) -> Fixture:
        require(left != right and 1 <= min(left, right) <= max(left, right) <= len(teams), key)
        return left - 1, right - 1

    results = tuple(
        Result(fixture("played", *row[:2]), row[2:]) for row in read_list(facts, "played", _RESULT)
    )
    fixtures = tuple(fixture("fixtures", *row) for row in read_list(facts, "fixtures", _FIXTURE))
    rows = tuple(
        Row(table, low, high, to_teacher=True) for table, low, high in read_list(facts, "to teacher", _ROW)
    )
    playing = fixture("teams playing", **read_line(facts, "teams playing", _FIXTURE))
    match = _match(facts, rules, teams, playing)
    require(not match.ended or results[-1:] == (Result(match.teams, match.score),), "played")
    season = Season(
        rules, tuple(_sheet(facts, who) for who in everyone), teams, match, results, fixtures, rows
    )
    require_same(facts, publish(season))
    return season


def _numbers(teams: Fixture) -> tuple[int, int]:
    return teams[0] + 1, teams[1] + 1


def _modifiers(sheet: Sheet) -> dict[str, int | None]:
    return {f"to_{check}": sheet.modifier(check) or None for check in state.MODIFIABLE}


def _sheet(facts: Facts, who: str) -> Sheet:
    line = read_line(facts, f"sheet {who}", _SHEET)
    require(all(line[trait] in state.DICE for trait in state.TRAITS), f"sheet {who}")
    perks = tuple(Perk(check, "", check, line.pop(f"to_{check}", 0)) for check in state.MODIFIABLE)
    return Sheet(who, has=tuple(perk for perk in perks if perk.modifier), **line)


def _match(facts: Facts, rules: Rules, teams: tuple[Team, ...], playing: Fixture) -> Match:
    cells, restarts = dict(read_list(facts, "cells", _CELL)), dict(read_list(facts, "restarts", _CELL))
    carriers = read_list(facts, "carriers", _NAME)
    places = tuple(
        Place(who, side, cells.get(who, 0), restarts.get(who), (who,) in carriers)
        for side, index in enumerate(playing)
        for who in teams[index].members[:2]
    )
    stage, number = read_line(facts, "next", _NEXT).values()
    phase: Any = next(phase for phase, words in _STAGES.items() if words == stage)
    ours, theirs = read_line(facts, "score", _SCORE).values()
    holder, loose = map(read_line(facts, "ball", _BALL).get, ("holder", "loose"))
    match = Match(playing, places, phase, number, (ours, theirs), holder, loose)

    require(all(rules.on_court(place.cell) for place in places), "cells")
    require(all(place.restart_cell in rules.half(place.side) for place in places), "restarts")
    require(not (holder and loose), "ball")
    require(holder in (None, *match.players) and (loose is None or rules.on_court(loose)), "ball")
    require(
        {"jump": not (holder or loose), "play": holder or loose, "restart": holder}.get(phase, True), "ball"
    )
    return match
