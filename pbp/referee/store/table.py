"""One game, open: its folder, config, rules, record, clock and forum."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import replace
from datetime import UTC, datetime, timedelta
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING, Any
from zoneinfo import ZoneInfo

from pbp.errors import PbpError
from pbp.games.protocol import AnyGame, Procedure
from pbp.games.registry import load_game, package_templates
from pbp.language.people import Person
from pbp.language.reading import Cast
from pbp.messages import ByFrontEnd, _
from pbp.referee.proof.block import find_markers
from pbp.referee.setup.config import Config
from pbp.referee.setup.layout import CACHE, TEMPLATES
from pbp.referee.store.journal import (
    ENTRY_TYPES,
    Channel,
    Entry,
    Note,
    Outcome,
    Ruling,
    RulingKind,
    Settled,
    dump,
    load,
)
from pbp.referee.store.record import Record
from pbp.referee.store.turn import Turn
from pbp.render.writer import Writer

if TYPE_CHECKING:
    from pbp.forum.client import Forum
    from pbp.forum.http import Credentials
    from pbp.forum.profiles import Profile
    from pbp.forum.text import ReadingHints

SECRETS_HOME = "secrets are for"
"""The record's key for the address whose site may be sent a secret that names no site of its own."""

ARCHIVED = "archived"
Clock = Callable[[], datetime]


def system_clock() -> datetime:
    return datetime.now(UTC)


def template_folders(game: AnyGame, folder: Path | None = None) -> list[Path]:
    """The GM's templates, then those that the game's own package brings."""
    own = [folder / TEMPLATES] if folder and (folder / TEMPLATES).is_dir() else []
    return [*own, *package_templates(game)]


class Table:
    def __init__(self, folder: Path, config: Config, record: Record, clock: Clock) -> None:
        self.folder = folder
        self.record = record
        self._clock = clock
        self.clock_error = timedelta()
        """How far this computer's clock is ahead of the forum's, where a poll has found a real difference."""
        self.config = config
        self.game = load_game(record.recall("game"))
        if self.config.game != self.game.name:
            raise PbpError(
                _(
                    "This folder holds a {game} game, but its config now says {other}. Change it back, and "
                    "make a new folder for a new game.",
                    game=self.game.name,
                    other=self.config.game,
                ),
                field="game",
            )
        self.news: list[Note] = []
        """What happened while it was open, for the front end to tell. It holds no order."""
        self._turns: dict[int, Turn] = {}

    def now(self) -> datetime:
        return self._clock() - self.clock_error

    # The record

    @property
    def id(self) -> str:
        return str(self.record.recall("id"))

    @property
    def turn(self) -> Turn:
        return self.turn_at(self.record.last_turn())

    def turn_at(self, number: int) -> Turn:
        if number not in self._turns:
            entries = [load(ENTRY_TYPES[kind], data) for kind, data in self.record.entries(number)]
            self._turns[number] = Turn(number, self.game, entries)
        return self._turns[number]

    def write(self, entry: Entry, turn: int | None = None) -> None:
        before = self.turn if turn is None else self.turn_at(turn)
        self.record.append(before.number, type(entry).__name__, dump(entry))
        self._turns[before.number] = Turn(before.number, self.game, [*before.entries, entry])

    def rule(
        self,
        kind: RulingKind,
        reason: str = "",
        *,
        who: str = "",
        key: str = "",
        value: str = "",
        private: bool = False,
        source: int = 0,
        locked: tuple[str, ...] = (),
        words: str = "",
        routine: bool = False,
    ) -> None:
        turn = self.turn
        number, through = len(turn.all(Ruling)) + 1, self.record.last_version()
        phase = "rolled" if turn.first_roll else turn.phase
        ruling = Ruling(kind, self.now(), reason, who, key, value, private, through, phase, number, source)
        self.write(replace(ruling, locked=locked, words=words, routine=routine))

    @property
    def archived(self) -> bool:
        return bool(self.record.recall(ARCHIVED))

    def require_charge(self) -> None:
        if self.archived:
            raise PbpError(
                _("This game is in the archive."),
                ByFrontEnd(
                    terminal=_("`pbp archive --undo` brings it back."), desk=_("Bring it back first.")
                ),
            )
        if heir := self.turn.heir:
            raise PbpError(
                _("This game was handed over to {heir}.", heir=heir.topic),
                ByFrontEnd(
                    terminal=_("Send them the file from `pbp backup`."),
                    desk=_("Send them a backup, from Settings."),
                ),
            )

    def note(self, code: str, name: str = "", key: str = "") -> None:
        """Tell the GM once, and keep it in sight until it is settled or the turn ends."""
        if (note := Note(code, name, key)) not in self.turn.notes:
            self.write(note)
            self.tell(code, name)

    def settle(self, code: str, name: str = "", key: str = "") -> None:
        if (note := Note(code, name, key)) in self.turn.notes:
            self.write(Settled(note))
            self.news[:] = [told for told in self.news if told != Note(code, name)]

    def tell(self, code: str, name: object = "") -> None:
        self.news.append(Note(code, str(name)))

    @contextmanager
    def change(self) -> Iterator[None]:
        """All of it happens, or none."""
        told = len(self.news)
        try:
            with self.record.transaction():
                yield
        except BaseException:
            self._turns.clear()
            del self.news[told:]
            raise

    @contextmanager
    def trial(self) -> Iterator[None]:
        """None of it stays: it only shows whether it can be done."""
        told = len(self.news)
        try:
            with self.record.trial():
                yield
        finally:
            self._turns.clear()
            del self.news[told:]

    # The cast

    def people(self, turn: Turn, *later_states: Any) -> list[Person]:
        extras = (person for state in (turn.state, *later_states) for person in self.game.extras(state))
        everyone = [*(seat.person for seat in turn.terms.players), *extras]
        return list({person.handle: person for person in everyone}.values())

    def cast(self, turn: Turn) -> Cast:
        return Cast(tuple(self.people(turn)), tuple(turn.terms.vocabulary.items()))

    def writer(self, turn: Turn, *later_states: Any, language: str | None = None) -> Writer:
        return Writer(
            language or self.config.language,
            game=self.game.name,
            people=self.people(turn, *later_states),
            folders=template_folders(self.game, self.folder),
            zone=self.config.schedule.zone,
        )

    # The forum

    @property
    def next_channel(self) -> Channel:
        """The one that a post would announce now, by the config as it stands."""
        return self._channel_under(self.turn.procedure)

    def channel_after(self, outcome: Outcome) -> Channel:
        """For the turn that this outcome opens."""
        return self._channel_under(self.game.procedure(load(self.game.state_type, outcome.standing.state)))

    def _channel_under(self, procedure: Procedure) -> Channel:
        via: str = self.config.orders.via or ("messages" if self.game.secret_orders else "public")
        if procedure.hidden is not None and procedure.hidden == (via == "public"):
            via = "messages" if procedure.hidden else "public"
        return Channel(via, self._configured_tag if via == "messages" else "")

    def channel(self, turn: Turn) -> Channel:
        """What the post that opened the turn announced holds for the whole of it."""
        return turn.opened.channel or self.next_channel

    @property
    def unclear_holds(self) -> bool:
        """Unattended, a sealed turn cannot wait for an answer: the wait would show that someone acted."""
        return self.config.orders.unclear == "hold" or (self.config.auto_post and self.turn.procedure.sealed)

    @property
    def via(self) -> str:
        return self.channel(self.turn).via

    @property
    def tag(self) -> str:
        return self.channel(self.turn).tag or self._configured_tag

    @property
    def _configured_tag(self) -> str:
        return self.config.orders.tag or f"pbp-{self.id[:4]}"

    @property
    def engine(self) -> str:
        return self.config.forum.engine or str(self.record.recall("engine", ""))

    @property
    def hints(self) -> "ReadingHints":
        from pbp.forum.profiles import Profiles
        from pbp.forum.text import ReadingHints

        forum, seats = self.config.forum, self.config.players
        order: Any = forum.date_order and forum.date_order.upper()
        return ReadingHints(
            zone=ZoneInfo(self.config.forum_zone),
            now=self.now(),
            date_order=order,
            engine=forum.engine or None,
            profiles=Profiles(self.folder),
            authors=(forum.gm, *(seat.account for seat in seats if seat.account)),
            characters=tuple(seat.name for seat in seats),
            is_ours=find_markers,
            gm_text="gm-text" in (self.via, self.next_channel.via),
        )

    @property
    def profile(self) -> "Profile | None":
        from pbp.forum.profiles import Profiles

        return Profiles(self.folder).named(self.engine) if self.engine else None

    @property
    def has_account(self) -> bool:
        """Whether the tool can post and read the GM's messages by itself."""
        if not (self.config.forum.thread and self.config.logs_in and self.engine):
            return False
        from pbp.forum.client import engine_can

        return engine_can(self.engine, self.folder)

    @property
    def reads_back(self) -> bool:
        """Whether the tool answers players by itself."""
        return self.config.orders.read_back and self.has_account

    @property
    def fed_by_pastes(self) -> bool:
        """Whether some orders can reach the tool only through the GM."""
        if self.via == "messages":
            return not self.has_account
        return not self.config.forum.thread or (self.via == "gm-text" and not self.config.logs_in)

    @property
    def owes_last_poll(self) -> bool:
        """Orders sent before a handover notice must reach the record that the new GM gets."""
        heir = self.turn.heir
        return bool(heir and self.config.forum.thread and self.record.recall("polled after") != heir.revision)

    @cached_property
    def forum(self) -> "Forum":
        credentials = self._credentials()
        if self.config.forum.login:
            self.record.remember(SECRETS_HOME, self._secrets_home)
        return self.visit(credentials)

    @property
    def _secrets_home(self) -> str:
        return str(
            self.record.recall(SECRETS_HOME) or self.record.recall("thread") or self.config.forum.thread
        )

    def _credentials(self) -> "Credentials | None":
        from pbp.forum.http import load_credentials

        settings = self.config.forum
        cookies = Path(settings.cookies) if settings.cookies else None
        return load_credentials(
            self.folder, settings.login or None, cookies, settings.thread, self._secrets_home
        )

    def visit(self, credentials: "Credentials | None") -> "Forum":
        from pbp.forum.client import Forum

        thread, gap = self.config.forum.thread, self.config.forum.gap
        return Forum(thread, self.hints, credentials=credentials, cache=self.folder / CACHE, gap=gap)

    @property
    def lacks_password(self) -> bool:
        """The config names a login, and there is nothing to log in with."""
        if not (self.config.forum.thread and self.config.forum.login):
            return False
        try:
            self._credentials()
        except PbpError:
            return not self.config.forum.cookies
        return False

    def hang_up(self) -> None:
        if forum := self.__dict__.pop("forum", None):
            forum.__exit__(None, None, None)
