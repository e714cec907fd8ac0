"""What the GM writes: `[options]` and each player's `sheet`, checked and made into a season."""

import re
from collections.abc import Iterable, Iterator, Sequence
from typing import Annotated, Literal, get_args

from pydantic import BeforeValidator, Field, StrictInt, model_validator

from pbp.errors import PbpError, suggest
from pbp.games.blame import Where
from pbp.games.protocol import Player, Setup
from pbp.games.streetball.placing import new_match
from pbp.games.streetball.state import DICE, TABLES, Fixture, Perk, Row, Rules, Season, Sheet, Team
from pbp.language.text import folded, visible
from pbp.messages import ByFrontEnd, _
from pbp.settings import Invalid, Settings, checked

MOST_TEAMS = 16
MOST_FIXTURES = 240
MOST_FAME = 9999
PERKS: tuple[Literal["statuses", "shop", "techniques"], ...] = ("statuses", "shop", "techniques")
Check = Literal["accuracy", "agility", "toughness", "jump", "pass", "shot", "intercept", "steal", "pickup"]
CHECKS = get_args(Check)


def read_die(written: object) -> int:
    """The sides of a trait die written as 8, "d8" or "к8"."""
    found = re.fullmatch(r"1?[dкд]([0-9]{1,2})|([0-9]{1,2})", str(written).strip().lower())
    if not found or (sides := int(found[1] or found[2])) not in DICE:
        raise Invalid(_('"{text}" is not a trait die. Write d4, d6, d8, d10 or d12.', text=written))
    return sides


def _read_span(written: object) -> tuple[int, int]:
    found = re.fullmatch(r"([0-9]{1,2})(?:\s*[-–—]\s*([0-9]{1,2}))?", str(written).strip())
    if not found or not 2 <= int(found[1]) <= int(found[2] or found[1]) <= 24:
        raise Invalid(_('should be a number from 2 to 24, or a range such as "2-4".'))
    return int(found[1]), int(found[2] or found[1])


def _read_names(written: object) -> object:
    return [name for name in written.split(",") if name.strip()] if isinstance(written, str) else written


def _read_fame(written: object) -> object:
    """As a form has it: `Hawks 4, Wolves 2`."""
    if not isinstance(written, str):
        return written
    found = [
        re.fullmatch(r"(.+?)[\s:=]+([0-9]{1,9})", one.strip()) for one in written.split(",") if one.strip()
    ]
    if not all(found):
        raise Invalid(_("should be a team and a number, with commas between teams: Hawks 4, Wolves 2."))
    return {one[1]: int(one[2]) for one in found if one}


Die = Annotated[int, BeforeValidator(read_die)]


class Traits(Settings):
    accuracy: Die = 6
    agility: Die = 6
    toughness: Die = 6
    flair: Die = 4

    def sheet(self, who: str, has: tuple[Perk, ...] = (), bot: bool = False) -> Sheet:
        return Sheet(who, self.accuracy, self.agility, self.toughness, self.flair, has, bot)


class PlayerSheet(Traits):
    team: str = ""
    has: Annotated[tuple[str, ...], BeforeValidator(_read_names)] = ()


class HouseRules(Settings):
    court: Annotated[int, Field(ge=2, le=99)] = 10
    rounds: Annotated[int, Field(ge=1, le=99)] = 6
    overtime: Annotated[int, Field(ge=0, le=99)] = 4
    rebounds: bool = True
    missed_dunk: Literal["scatter", "drop"] = "scatter"
    restart: Literal["standing", "ask"] = "standing"

    def rules(self) -> Rules:
        return Rules(self.court, self.rounds, self.overtime, self.rebounds, self.missed_dunk, self.restart)


class TeacherRow(Settings):
    roll: Annotated[tuple[int, int], BeforeValidator(_read_span)]
    text: str


class TableRow(TeacherRow):
    teacher: bool = False


class PerkRow(Settings):
    name: Annotated[str, Field(min_length=1)]
    text: str = ""
    check: Check | None = None
    modifier: Annotated[StrictInt, Field(ge=-20, le=20)] = 0

    @model_validator(mode="after")
    def _complete(self) -> "PerkRow":
        if "," in self.name:
            raise Invalid(_("a name cannot hold a comma, which parts the names on a sheet."), field="name")
        if self.modifier and not self.check:
            raise Invalid(
                _("a modifier needs a check to apply to."),
                ByFrontEnd(terminal=_('For example: check = "shot".')),
                field="check",
            )
        return self


class Pairing(Settings):
    left: str
    right: str

    @model_validator(mode="before")
    @classmethod
    def _from_a_list(cls, written: object) -> object:
        if not isinstance(written, list | tuple):
            return written
        if len(written) != 2:
            raise Invalid(_("should name two teams."))
        return {"left": written[0], "right": written[1]}


class Options(HouseRules):
    fixtures: Annotated[tuple[Pairing, ...], Field(max_length=MOST_FIXTURES)] = ()
    fame: Annotated[dict[str, Annotated[int, Field(ge=0, le=MOST_FAME)]], BeforeValidator(_read_fame)] = (
        Field(default_factory=dict)
    )
    trouble: tuple[TableRow, ...] = ()
    indifference: tuple[TableRow, ...] = ()
    drama: tuple[TableRow, ...] = ()
    powerful: tuple[TableRow, ...] = ()
    teacher: tuple[TeacherRow, ...] = ()
    statuses: tuple[PerkRow, ...] = ()
    shop: tuple[PerkRow, ...] = ()
    techniques: tuple[PerkRow, ...] = ()


def start(setup: Setup) -> Season:
    options = checked(Options, setup.options, "[options]", "options")
    perks = _perks(options)
    written, sheets = [], []
    for index, player in enumerate(setup.players):
        where = Where(f"sheet of {player.person.name}", f"players.{index}.sheet")
        written.append(sheet := checked(PlayerSheet, player.sheet, where.written, where.field))
        with where.at("has").blamed():
            sheets.append(
                sheet.sheet(player.person.handle, find_perks(perks, sheet.has), bot=not player.seated)
            )
    teams = _teams(setup.players, written)
    fame = {_find_team(teams, name, "fame"): points for name, points in options.fame.items()}
    teams = tuple(Team(team.name, team.members, fame.get(index, 0)) for index, team in enumerate(teams))
    first, *fixtures = [_fixture(teams, one.left, one.right) for one in options.fixtures] or round_robin(
        len(teams)
    )
    rules = options.rules()
    match = new_match(rules, teams, tuple(sheets), first)
    return Season(rules, tuple(sheets), teams, match, (), tuple(fixtures), tuple(_rows(options)), perks)


def find_perks(perks: Sequence[Perk], names: Iterable[str]) -> tuple[Perk, ...]:
    known = {folded(perk.name): perk for perk in perks}
    wanted = {folded(name): name.strip() for name in names}
    for key, name in wanted.items():
        if key not in known:
            raise PbpError(
                _('"{name}" is not among the statuses, shop or techniques.', name=name),
                ByFrontEnd(terminal=_("Add it under [options].")),
                suggest(name, list(known)) if known else "",
            )
    return tuple(known[key] for key in wanted)


def round_robin(count: int) -> list[Fixture]:
    """Every team meets every other once, by the circle method, so that no team waits long."""
    circle: list[int | None] = [*range(count), *[None] * (count % 2)]
    fixtures = []
    for _round in circle[1:]:
        for first, second in zip(circle[: len(circle) // 2], reversed(circle), strict=False):
            if first is not None and second is not None:
                fixtures.append((min(first, second), max(first, second)))
        circle.insert(1, circle.pop())
    return fixtures[::-1]


def _teams(players: Sequence[Player], sheets: Sequence[PlayerSheet]) -> tuple[Team, ...]:
    """Players who name a team are in it; the others pair up in the order in which they are listed."""
    groups: dict[str | int, Team] = {}
    unattached = 0
    for player, sheet in zip(players, sheets, strict=True):
        key = folded(sheet.team) or unattached // 2
        unattached += isinstance(key, int)
        team = groups.get(key, Team(" ".join(visible(sheet.team).split()), ()))
        groups[key] = Team(team.name, (*team.members, player.person.handle))
    teams = tuple(groups.values())
    for team in teams:
        if len(team.members) < 2:
            raise PbpError(
                _(
                    "{who} has no teammate. Add a player (one with no account is played by the bot), or "
                    "give them the same team as others on their sheet.",
                    who=team.members[0],
                ),
                field="players",
            )
    if not 2 <= len(teams) <= MOST_TEAMS:
        raise PbpError(
            _(
                "Streetball needs 2 to {most} teams of at least two, and this game has {teams}. A "
                "player with no account is played by the bot.",
                most=MOST_TEAMS,
                teams=len(teams),
            ),
            field="players",
        )
    return teams


def _find_team(teams: Sequence[Team], name: str, key: str) -> int:
    """A team goes by its name, or by the name of any member."""
    known = {folded(who): index for index, team in enumerate(teams) for who in team.members}
    known |= {folded(team.name): index for index, team in enumerate(teams) if team.name}
    if folded(name) not in known:
        raise Where.option(key).error(_('there is no team "{name}".', name=name), suggest(name, list(known)))
    return known[folded(name)]


def _fixture(teams: Sequence[Team], left: str, right: str) -> Fixture:
    fixture = _find_team(teams, left, "fixtures"), _find_team(teams, right, "fixtures")
    if fixture[0] == fixture[1]:
        raise Where.option("fixtures").error(
            _('"{left}" and "{right}" are one team. Name two different teams.', left=left, right=right)
        )
    return fixture


def _rows(options: Options) -> Iterator[Row]:
    for table in TABLES:
        covered = 0
        for row in sorted(getattr(options, table), key=lambda row: row.roll):
            low, high = row.roll
            if low <= covered:
                raise Where.option(table).error(
                    _("two rows cover a roll of {roll}. Give each roll one row.", roll=low)
                )
            covered = high
            yield Row(table, low, high, row.text, to_teacher=table != "teacher" and row.teacher)


def _perks(options: Options) -> tuple[Perk, ...]:
    perks: dict[str, Perk] = {}
    for section in PERKS:
        for row in getattr(options, section):
            if folded(row.name) in perks:
                raise Where.option(section).error(
                    _('the name "{name}" is used twice. Rename one.', name=row.name)
                )
            perks[folded(row.name)] = Perk(row.name, row.text, row.check or "", row.modifier, section)
    return tuple(perks.values())
