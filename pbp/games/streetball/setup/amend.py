"""Carrying a change in the config into a running season, without undoing what play has changed."""

from collections.abc import Sequence
from dataclasses import replace

from pbp.errors import PbpError
from pbp.games.streetball.aftermath import next_match
from pbp.games.streetball.state import TRAITS, Fixture, Match, Perk, Rules, Season, Sheet, Team
from pbp.language.text import folded
from pbp.messages import ByFrontEnd, _


def amend(season: Season, old: Season, new: Season) -> Season:
    """`old` and `new` are the seasons that the config would have started, before the change and after."""
    if old == new:
        return season
    was, now = ({sheet.who: sheet for sheet in each.sheets} for each in (old, season))
    sheets = tuple(
        _sheet(now[sheet.who], was[sheet.who], sheet, new.perks)
        if sheet.who in was.keys() & now.keys()
        else sheet
        for sheet in new.sheets
    )
    number = _renumbering(season.teams, new.teams)
    teams = _teams(season, old, new, number)

    def renumbered(fixture: Fixture) -> Fixture:
        if not number.keys() >= set(fixture):
            raise PbpError(
                _("A team that has played cannot leave the game. Keep its players."),
                ByFrontEnd(terminal=_("List the matches that you want in `fixtures` under [options].")),
                field="players",
            )
        return number[fixture[0]], number[fixture[1]]

    results = tuple(replace(result, teams=renumbered(result.teams)) for result in season.results)
    match = season.match
    fixtures = _without((new.match.teams, *new.fixtures), [result.teams for result in results])
    if match.phase == "jump" and not fixtures:
        fixtures = (renumbered(match.teams),)
    amended = replace(new, sheets=sheets, teams=teams, results=results, fixtures=fixtures)
    if fixtures and (match.phase == "over" or (match.phase == "jump" and not _same_start(season, amended))):
        return next_match(amended)
    match = _fitted(replace(match, teams=renumbered(match.teams)), new.rules)
    amended = replace(
        amended, match=match, fixtures=fixtures if match.ended else _without(fixtures, [match.teams])
    )
    _require_lineup(amended)
    return amended


def _sheet(now: Sheet, was: Sheet, wanted: Sheet, perks: Sequence[Perk]) -> Sheet:
    for trait in TRAITS:
        if wanted.die(trait) != was.die(trait):
            now = now.with_die(trait, wanted.die(trait))
    held, listed_before, listed = ([folded(perk.name) for perk in sheet.has] for sheet in (now, was, wanted))
    kept = [name for name in held if name in listed or name not in listed_before]
    added = [name for name in listed if name not in listed_before and name not in kept]
    known = {folded(perk.name): perk for perk in perks}
    has = tuple(known[name] for name in kept + added if name in known)
    return replace(now, has=has, bot=now.bot if wanted.bot == was.bot else wanted.bot)


def _renumbering(before: Sequence[Team], after: Sequence[Team]) -> dict[int, int]:
    """Which team each one has become: the one of its name, else the one with most of its members."""
    likeness = [
        (
            bool(one.name) and folded(one.name) == folded(other.name),
            len({*one.members} & {*other.members}),
            -i,
            -j,
        )
        for i, one in enumerate(before)
        for j, other in enumerate(after)
    ]
    number: dict[int, int] = {}
    for same_name, shared, i, j in sorted(likeness, reverse=True):
        if (same_name or shared) and -i not in number and -j not in number.values():
            number[-i] = -j
    return number


def _teams(season: Season, old: Season, new: Season, number: dict[int, int]) -> tuple[Team, ...]:
    """Fame and substitutions stay with a team, unless the config now sets its fame anew."""
    fame_written = {
        after: old.teams[before].fame for before, after in _renumbering(old.teams, new.teams).items()
    }
    teams = list(new.teams)
    for before, after in number.items():
        now, wanted = season.teams[before], new.teams[after]
        members = [who for who in now.members if who in wanted.members]
        members += [who for who in wanted.members if who not in members]
        fame = now.fame if wanted.fame == fame_written.get(after) else wanted.fame
        teams[after] = Team(wanted.name, tuple(members), fame)
    return tuple(teams)


def _without(fixtures: Sequence[Fixture], played: Sequence[Fixture]) -> tuple[Fixture, ...]:
    """Each match played takes away the first fixture between the same two teams."""
    left = list(fixtures)
    for teams in played:
        if found := next((fixture for fixture in left if {*fixture} == {*teams}), None):
            left.remove(found)
    return tuple(left)


def _same_start(season: Season, amended: Season) -> bool:
    """Whether the match that waits for its jump ball can stay as it has been drawn."""
    players = tuple(who for index in amended.fixtures[0] for who in amended.teams[index].members[:2])
    return players == season.match.players and amended.rules.court == season.rules.court


def _fitted(match: Match, rules: Rules) -> Match:
    """The match on a court whose length may have changed."""
    places = []
    for place in match.places:
        half = rules.half(place.side)
        restart = place.restart and max(min(half), min(place.restart, max(half)))
        places.append(replace(place, cell=min(place.cell, rules.court), restart=restart))
    return replace(match, places=tuple(places), loose=match.loose and min(match.loose, rules.court))


def _require_lineup(season: Season) -> None:
    for place in season.match.places:
        if place.who not in season.team_on(place.side).members[:2]:
            raise PbpError(
                _(
                    "{who} is on the court, and cannot leave the team until the next match. Put them "
                    "back; you can bring on a substitute at a stoppage, or hand the seat to the bot.",
                    who=place.who,
                ),
                field="players",
            )
