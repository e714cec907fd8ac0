"""`config.toml`: what the GM decides."""

from datetime import datetime, timedelta
from functools import cached_property
from pathlib import Path
from typing import Annotated, Any, Literal, Self
from urllib.parse import urlsplit
from zoneinfo import ZoneInfo

from pydantic import AfterValidator, BeforeValidator, Field, model_validator

from pbp.errors import PbpError
from pbp.files import read_toml
from pbp.games.protocol import Player, Setup
from pbp.language.people import Person
from pbp.language.text import bare, folded, visible
from pbp.messages import ByFrontEnd, _
from pbp.referee.setup.layout import CONFIG
from pbp.referee.setup.schedule import read_duration, read_slots
from pbp.referee.setup.tags import checked_tag
from pbp.referee.setup.zones import read_zone
from pbp.settings import Invalid, Settings, checked

MAX_PLAYERS = 500
NO_DEADLINE = "none"
_USUAL_DEADLINE = "21:00"


def _address(url: str) -> str:
    parts = urlsplit(url)
    if url and (parts.scheme not in ("http", "https") or not parts.hostname or parts.username):
        raise Invalid(_("should be a web address that starts with https:// and holds no password."))
    return url


def means_no_deadline(text: str) -> bool:
    return text.strip().lower() in (NO_DEADLINE, "no", "false", "нет")


def _schedule(text: str) -> str:
    if means_no_deadline(text):
        return NO_DEADLINE
    read_slots(text)
    return text


def _one_line(text: str) -> str:
    return visible(text).replace("\n", " ").strip()


Zone = Annotated[str, AfterValidator(lambda name: read_zone(name).key)]
Address = Annotated[str, AfterValidator(_address)]
Duration = Annotated[timedelta, BeforeValidator(lambda text: read_duration(str(text)))]
Name = Annotated[str, AfterValidator(_one_line), Field(max_length=200)]
ForumId = Annotated[str, BeforeValidator(str)]


class ForumSettings(Settings):
    gm: Annotated[Name, Field(min_length=1)]
    thread: Address = ""
    engine: Annotated[str, AfterValidator(str.lower)] = ""
    login: Name = ""
    cookies: str = ""
    timezone: Zone | None = None
    date_order: Literal["dmy", "mdy", "ymd"] | None = None
    max_length: Annotated[int, Field(ge=1000)] | None = None
    gap: Annotated[float, Field(ge=0, le=60)] = 1.0


class OrderSettings(Settings):
    via: Literal["public", "messages", "threads", "gm-text"] | None = None
    tag: Annotated[Name, AfterValidator(checked_tag)] = ""
    unclear: Literal["ask", "hold"] = "ask"
    read_back: bool = False


class ScheduleSettings(Settings):
    deadline: Annotated[str, BeforeValidator(lambda text: str(text)), AfterValidator(_schedule)] = (
        _USUAL_DEADLINE
    )
    timezone: Zone = "UTC"
    grace: Duration = timedelta(minutes=5)
    min_window: Duration = timedelta(hours=8)
    close_early: bool = False
    remind_before: Duration = timedelta(hours=3)
    poll: Annotated[Duration, Field(ge=timedelta(seconds=1))] = timedelta(minutes=15)

    @cached_property
    def zone(self) -> ZoneInfo:
        return ZoneInfo(self.timezone)

    @property
    def is_timed(self) -> bool:
        return self.deadline != NO_DEADLINE

    def slot_after(self, moment: datetime) -> datetime:
        """A game with no deadlines has the usual slot, for a turn that the GM gives one."""
        return read_slots(self.deadline if self.is_timed else _USUAL_DEADLINE).after(moment, self.zone)


class Seat(Settings):
    name: Name
    handle: Name = ""
    account: Name = ""
    account_id: ForumId = ""
    gender: Literal["m", "f"] | None = None
    aliases: tuple[Name, ...] = ()
    private_thread: Address = ""
    sheet: dict[str, Any] = Field(default_factory=dict)

    @model_validator(mode="after")
    def _can_be_named(self) -> Self:
        if not any(map(str.isalpha, self.who)) or len(self.who) > 40:
            raise Invalid(
                ByFrontEnd(
                    terminal=_(
                        '"{name}" needs a `handle` of 1 to 40 letters to stand for it in dice labels.',
                        name=self.name,
                    ),
                    desk=_("A character's name needs 1 to 40 letters."),
                ),
                field="name",
            )
        return self

    @property
    def who(self) -> str:
        return bare(self.handle or self.name)

    @property
    def plays_as_self(self) -> bool:
        return self.account == self.name

    @property
    def person(self) -> Person:
        return Person(self.who, self.name, self.gender, self.aliases, is_player=True)


def _first_repeat(names: list[str]) -> int:
    """Its place, or 0 if there is none."""
    return next((place for place, name in enumerate(names) if name and names.index(name) < place), 0)


class Terms(Settings):
    """The part of the config that a turn is played under. The record keeps it with each turn."""

    players: Annotated[tuple[Seat, ...], Field(min_length=1, max_length=MAX_PLAYERS)]
    options: dict[str, Any] = Field(default_factory=dict)
    vocabulary: dict[str, tuple[str, ...]] = Field(default_factory=dict)
    language: Literal["en", "ru"] = "en"

    @model_validator(mode="after")
    def _everyone_differs(self) -> Self:
        handles = [folded(seat.who) for seat in self.players]
        if place := _first_repeat(handles):
            raise Invalid(
                _('two players have the name "{name}". Give each their own.', name=handles[place]),
                field=f"players.{place}.name",
            )
        accounts = [seat.account for seat in self.players]
        if place := _first_repeat(accounts):
            raise Invalid(
                _('two players have the account "{name}". Give each their own.', name=accounts[place]),
                field=f"players.{place}.account",
            )
        return self

    def setup(self) -> Setup:
        players = tuple(Player(seat.person, seat.sheet, bool(seat.account)) for seat in self.players)
        return Setup(players, self.options, self.language)


class Config(Terms):
    game: Annotated[str, AfterValidator(str.lower)]
    title: Name = ""
    beacon: Literal["none", "drand"] = "none"
    checker: Address = ""
    relays: tuple[Address, ...] = ()
    auto_post: bool = False
    auto_rolls: bool = False
    notify: tuple[str, ...] = Field(default=(), repr=False)
    forum: ForumSettings
    orders: OrderSettings = Field(default_factory=OrderSettings)
    schedule: ScheduleSettings = Field(default_factory=ScheduleSettings)

    @model_validator(mode="after")
    def _parts_agree(self) -> Self:
        unattended = "auto_post" if self.auto_post else "auto_rolls" if self.auto_rolls else ""
        if unattended and not (self.forum.thread and self.logs_in):
            raise Invalid(
                ByFrontEnd(
                    terminal=_("{key} needs forum.thread, and forum.login or forum.cookies.", key=unattended),
                    desk=_("To post by itself pbp needs the thread's address and your login."),
                ),
                field=unattended,
            )
        if self.beacon != "none" and not self.schedule.is_timed:
            raise Invalid(
                _("The beacon needs a deadline to follow. Set one, or turn the beacon off."), field="beacon"
            )
        for place, seat in enumerate(self.players):
            field = f"players.{place}.private_thread"
            if self.orders.via == "threads" and seat.account and not seat.private_thread:
                raise Invalid(
                    ByFrontEnd(
                        terminal=_(
                            'orders.via is "threads", so {name} needs a private_thread.', name=seat.name
                        ),
                        desk=_("Orders come in private threads, so {name} needs one.", name=seat.name),
                    ),
                    field=field,
                )
            if seat.private_thread and seat.private_thread == self.forum.thread:
                raise Invalid(
                    _("{name}'s private thread is the public thread. Give another.", name=seat.name),
                    field=field,
                )
        return self

    @property
    def logs_in(self) -> bool:
        return bool(self.forum.login or self.forum.cookies)

    def posts_unattended(self, kind: str) -> bool:
        if kind == "rolls":
            return self.auto_post or self.auto_rolls
        return self.auto_post and kind in ("summary", "notice", "interim")

    @property
    def forum_zone(self) -> str:
        return self.forum.timezone or self.schedule.timezone

    def terms(self) -> Terms:
        return Terms(**{key: getattr(self, key) for key in Terms.model_fields})


def load_config(folder: Path) -> Config:
    path = folder / CONFIG
    if not path.is_file():
        raise PbpError(
            ByFrontEnd(
                terminal=_(
                    "{folder} is not a game's folder: it has no config.toml. Name it with -C DIR, or make one"
                    " with `pbp init`.",
                    folder=folder,
                ),
                desk=_("The game's settings are missing. Restore it from a backup."),
            )
        )
    return checked(Config, read_toml(path), str(path))
