"""What the host writes under `[options]`, checked and made into a town."""

import re
import tomllib
from dataclasses import replace
from functools import cache
from importlib.resources import files
from typing import Any, Literal

from pydantic import Field

from pbp.errors import PbpError, suggest
from pbp.games.mafia.state import Role, Seat, Team, Town
from pbp.games.protocol import Setup
from pbp.language.text import bare, folded
from pbp.messages import Audience, InEachLanguage, _
from pbp.settings import Settings, checked

_ENTRY = re.compile(r"(?:(\d{1,3}) ?[xх×]? )?(.*?)(?: [xх×]?(\d{1,3}))?")


class RoleSettings(Settings):
    team: Team = "town"
    action: str = ""
    """Any but the engine's own is resolved by the host."""
    appears: Team | None = None


class Options(Settings):
    setup: str = "classic"
    deck: str = ""
    """The roles by name, in place of a set-up: `2 goon, cop`."""
    roles: dict[str, RoleSettings] = Field(default_factory=dict)
    deadline: Literal["majority", "plurality"] = "majority"
    count_every: int = Field(25, ge=0)


@cache
def built_in() -> dict[str, Any]:
    return tomllib.loads(files(__package__).joinpath("roles.toml").read_text("utf-8"))


def start(setup: Setup) -> Town:
    options = checked(Options, setup.options, "config.toml [options]", under="options")
    for seat, player in enumerate(setup.players):
        if player.sheet:
            raise PbpError(
                _(
                    "In Mafia the roles are dealt by dice. Remove the sheet of {name}.",
                    name=player.person.name,
                ),
                field=f"players.{seat}.sheet",
            )
    seats = tuple(Seat(player.person.handle) for player in setup.players)
    town = Town(
        seats,
        _deck(options, len(seats)),
        plurality=options.deadline == "plurality",
        count_every=options.count_every,
    )
    if len(town.deck) > len(seats) or town.winner:
        raise PbpError(
            _(
                "These roles do not suit {players} players: there must be a seat for each, at least one of "
                "the mafia, and more town than mafia. Add players, or choose other roles.",
                players=len(seats),
            ),
            field="options.deck" if options.deck else "options.setup",
        )
    return town


def amend(town: Town, after: Setup) -> Town:
    fresh = start(after)
    if town.phase == "deal":
        return fresh
    if fresh.deck != town.deck or {seat.who for seat in fresh.seats} != {seat.who for seat in town.seats}:
        raise PbpError(
            _(
                "The roles have been dealt, so the players and the set-up must stay as they were. "
                "You can give a seat to another account, or set a player's status to removed."
            )
        )
    return replace(town, plurality=fresh.plurality, count_every=fresh.count_every)


def _deck(options: Options, seats: int) -> tuple[Role, ...]:
    known = {name: RoleSettings(**table) for name, table in built_in()["roles"].items()}
    known |= {folded(bare(name)): table for name, table in options.roles.items()}
    if options.deck:
        deck = [_role(name, known) for name in _listed(options.deck)]
    else:
        setups, name = built_in()["setups"], folded(options.setup)
        if name not in setups:
            raise PbpError(
                _("There is no set-up “{name}”.", name=name),
                suggest(name, list(setups)),
                field="options.setup",
            )
        deck = [_role(one, known) for one in setups[name]]
        deck += [_role("goon", known)] * (max(1, seats // 4) - sum(role.team == "mafia" for role in deck))
    deck += [_role("townie", known)] * (seats - len(deck))
    return tuple(sorted(deck, key=lambda role: (role.team, role.name)))


def _listed(deck: str) -> list[str]:
    entries = (_ENTRY.fullmatch(folded(bare(entry))) for entry in re.split("[,;\n]", deck))
    return [
        entry[2] for entry in entries if entry and entry[2] for _copy in range(int(entry[1] or entry[3] or 1))
    ]


def _role(typed: str, known: dict[str, RoleSettings]) -> Role:
    names = (typed, typed.removesuffix("s"), built_in()["russian"].get(typed, ""))
    if (name := next((one for one in names if one in known), None)) is None:
        russian = built_in()["russian"]
        choices = {
            "en": list(known),
            "ru": [*russian, *(one for one in known if one not in russian.values())],
        }
        raise PbpError(
            _("There is no role “{name}”.", name=typed),
            InEachLanguage({key: Audience(key).say(suggest(typed, names)) for key, names in choices.items()}),
            field="options.deck",
        )
    table = known[name]
    return Role.of(name, table.team, folded(bare(table.action)), table.appears or table.team)
