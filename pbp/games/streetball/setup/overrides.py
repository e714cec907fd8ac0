"""What the GM can set by hand."""

import re
from collections.abc import Iterator, Mapping
from dataclasses import replace
from typing import TypeVar

from pbp.errors import PbpError, suggest
from pbp.games.protocol import Field
from pbp.games.streetball.setup.config import MOST_FAME, find_perks, read_die
from pbp.games.streetball.state import DICE, SIDES, TRAITS, Match, Place, Season, Sheet
from pbp.language.text import folded
from pbp.messages import ByFrontEnd, _

_DICE = tuple(f"d{sides}" for sides in DICE)
_FLAGS = dict.fromkeys(("yes", "true", "on", "1", "да"), True) | dict.fromkeys(
    ("no", "false", "off", "0", "нет"), False
)


def fields(season: Season) -> Iterator[Field]:
    match = season.match
    if match.phase in ("play", "restart"):
        yield Field("ball", match.holder or str(match.loose), choices=tuple(_ball_choices(season)))
        yield Field("score", "{}:{}".format(*match.score))
        yield Field("round", str(match.round), kind="number")
    if not match.ended:
        for side, name in enumerate(SIDES):
            pair = tuple(place.who for place in match.pair(side))
            yield Field(f"{name}_carrier", match.carrier(side), choices=pair)
    for sheet in season.sheets:
        who = sheet.who
        if who in match.players and not match.ended:
            yield from _court_fields(season, match.place(who))
        yield from trait_fields(sheet)
        if season.perks:
            yield Field("has", ", ".join(perk.name for perk in sheet.has), who)
        yield Field("bot", "yes" if sheet.bot else "no", who, ("no", "yes"))
        if who == (team := season.team_of(who)).members[0]:
            yield Field("fame", str(team.fame), who, kind="number")


def trait_fields(sheet: Sheet) -> list[Field]:
    return [Field(trait, f"d{sheet.die(trait)}", sheet.who, _DICE) for trait in TRAITS]


def _court_fields(season: Season, place: Place) -> Iterator[Field]:
    if season.match.phase != "restart":
        yield Field("cell", str(place.cell), place.who, kind="number")
    yield Field("restart_cell", str(place.restart_cell), place.who, kind="number")
    if season.match.stopped and (bench := season.team_of(place.who).members[2:]):
        yield Field("substitute", place.who, place.who, (place.who, *bench))


def _ball_choices(season: Season) -> dict[str, str | int]:
    """A holder, or in open play a cell for the ball to lie on."""
    cells = range(1, season.rules.court + 1) if season.match.phase == "play" else ()
    return {**{who: who for who in season.match.players}, **{str(cell): cell for cell in cells}}


def change(season: Season, who: str, key: str, value: str) -> Season:
    field = _field(season, who, key)
    if not who:
        return replace(season, match=_change_match(season, field, value))
    if key in ("cell", "restart_cell"):
        place, rules = season.match.place(who), season.rules
        in_play = key == "cell" and season.match.phase == "play"
        cell = _number(value, range(1, rules.court + 1) if in_play else rules.half(place.side))
        place = replace(place, cell=cell) if key == "cell" else replace(place, restart=cell)
        return replace(season, match=season.match.with_place(place))
    if key == "substitute":
        return _substitute(season, who, _choice(value, {name: name for name in field.choices}))
    if key == "fame":
        team = season.team_of(who)
        return season.with_team(team, replace(team, fame=_number(value, range(MOST_FAME + 1))))
    return season.with_sheet(_change_sheet(season, season.sheet(who), key, value))


def _field(season: Season, who: str, key: str) -> Field:
    theirs = {field.key: field for field in fields(season) if field.who == who}
    if key in theirs:
        return theirs[key]
    if not theirs and who:
        raise PbpError(
            _('Nobody here is called "{who}".', who=who), suggest(who, [sheet.who for sheet in season.sheets])
        )
    if key == "substitute":
        raise PbpError(
            _(
                "A substitute replaces a player on the court, before the jump ball or after a basket "
                "or an out, and must have the same team on their sheet. Until then you can hand the "
                "seat to the bot."
            )
        )
    keys = ", ".join(theirs) or "—"
    raise PbpError(
        ByFrontEnd(
            terminal=_(
                '"{key}" cannot be set for {whom} now. What can be: {keys}.',
                key=key,
                whom=who or _("the match"),
                keys=keys,
            ),
            desk=_("That cannot be changed now."),
        )
    )


def _change_match(season: Season, field: Field, value: str) -> Match:
    match = season.match
    if field.key == "ball":
        ball = _choice(value, _ball_choices(season))
        if isinstance(ball, str):
            return replace(match, holder=ball, loose=None)
        return replace(match, holder=None, loose=ball)
    if field.key == "round":
        return replace(match, round=_number(value, range(1, season.rules.rounds + season.rules.overtime + 1)))
    if field.key == "score":
        found = re.fullmatch(r"\s*([0-9]{1,3})\s*[-–—:, ]\s*([0-9]{1,3})\s*", value)
        if not found:
            raise PbpError(_("Write the score with the left team first, such as 2:1."))
        return replace(match, score=(int(found[1]), int(found[2])))
    return match.with_carrier(_choice(value, {name: name for name in field.choices}))


def _change_sheet(season: Season, sheet: Sheet, key: str, value: str) -> Sheet:
    if key == "bot":
        return replace(sheet, bot=_choice(value, _FLAGS))
    if key == "has":
        names = [name for name in value.split(",") if name.strip(" -–—")]
        return replace(sheet, has=find_perks(season.perks, names))
    return sheet.with_die(next(trait for trait in TRAITS if trait == key), read_die(value))


def _substitute(season: Season, leaving: str, entering: str) -> Season:
    """The newcomer takes over the cell, the restart choices and the ball, and starts the next match too."""
    swap = {leaving: entering, entering: leaving}
    team, match = season.team_of(leaving), season.match
    places = tuple(replace(place, who=swap.get(place.who, place.who)) for place in match.places)
    match = replace(match, places=places, holder=entering if match.holder == leaving else match.holder)
    members = tuple(swap.get(who, who) for who in team.members)
    return replace(season.with_team(team, replace(team, members=members)), match=match)


Meaning = TypeVar("Meaning")


def _choice(value: str, meanings: Mapping[str, Meaning]) -> Meaning:
    for written, meaning in meanings.items():
        if folded(written) == folded(value):
            return meaning
    raise PbpError(
        _('"{text}" does not fit here.', text=value), _("Choose from: {words}.", words=", ".join(meanings))
    )


def _number(value: str, allowed: range) -> int:
    if re.fullmatch(r"[0-9]{1,9}", value.strip()) and int(value) in allowed:
        return int(value)
    low, high = sorted((allowed[0], allowed[-1]))
    raise PbpError(
        _('"{text}" does not fit here.', text=value),
        _("Write a whole number from {least} to {most}.", least=low, most=high),
    )
