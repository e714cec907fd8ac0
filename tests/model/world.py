"""One game on the fake forum, the GM's two front ends, and what the model remembers of it."""

import io
import shutil
import sys
import tempfile
from collections import Counter
from collections.abc import Callable
from contextlib import ExitStack, redirect_stderr, redirect_stdout, suppress
from dataclasses import dataclass, field
from datetime import datetime
from pathlib import Path
from random import Random
from types import SimpleNamespace
from unittest import mock

from hypothesis import assume
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, initialize, rule

from pbp.cli.app import app
from pbp.errors import PbpError
from pbp.referee.proof.block import find_markers
from pbp.referee.running import look_at_game
from tests.club import GM, Club
from tests.desk.visitor import Page, Visitor
from tests.fake_forum import FakeForum

PRIVATE = "zebra"
"""A word that players write only in private."""
STORY = ("opening", "summary")
TAKEN = Counter()
"""How often each step was taken, and not skipped."""
CHECKS = []
seeds = st.integers(0, 2**32)


@dataclass(frozen=True)
class Setup:
    game: str
    options: tuple[dict, ...]
    """One is chosen at the start, and others later."""
    idle: str | Callable
    """An order that is always legal, or what gives one for a state."""
    settings: dict = field(default_factory=dict)
    """For `Club`, over those that chance picks."""
    marked: str = "Order: {}"
    """How a player leaves no doubt that they give an order."""


@dataclass
class Letter:
    """A timely order, which must be counted or asked about once pbp has `heard` it."""

    id: str
    order: str
    time: datetime
    heard: bool = False


class Skip(Exception):
    """The step does not apply now."""


def step(method):
    """Make a rule of a method. It draws on `self.whim`, and may be refused by pbp."""

    def take(self, seed):
        self.whim = Random(f"{self.walk} {seed} {len(self.log)}")
        self.log.append(
            f"{self.club.now:%d %H:%M} turn {self.turn.number} {self.turn.phase}: {method.__name__}"
        )
        taken = self.attempt(method)
        # The game often simply goes on, or it would seldom get past its first turns.
        while self.chance(0.45 if taken else 0.1):
            self.attempt(self.pick([type(self).send_order, type(self).next_step]))

    take.__name__ = take.__qualname__ = method.__name__
    return rule(seed=seeds)(take)


def check(method):
    """Make an invariant of a method, which gets the game as it stands."""

    CHECKS.append(method)
    return method


class World(RuleBasedStateMachine):
    setups = ()

    def __init__(self, walk):
        """Hypothesis likes small seeds, so each walk mixes in its own name."""
        super().__init__()
        self.walk = walk

    @initialize(seed=seeds)
    def open_the_club(self, seed):
        assume(seed)  # Hypothesis begins with its simplest game: one step, over and over.
        self.whim = whim = Random(f"{self.walk} {seed}")
        self.setup = whim.choice(self.setups)
        self.log, self.exits = [], ExitStack()
        self.home = Path(tempfile.mkdtemp())
        self.exits.callback(shutil.rmtree, self.home)
        self.forum = self.exits.enter_context(FakeForum())
        via, polled = whim.choice(["public", "messages"]), whim.random() < 0.7
        login = polled and (via == "messages" or whim.random() < 0.3)
        orders = {"via": via, "unclear": whim.choice(["ask", "ask", "hold"]), "tag": "cup"}
        settings = {
            "game": self.setup.game,
            "login": login,
            "auto_post": login and whim.random() < 0.3,
            "options": whim.choice(self.setup.options),
            "orders": orders | {"read_back": whim.random() < 0.6},
            "schedule": {"close_early": whim.random() < 0.2},
            "forum": {"max_length": whim.choice([2000, 60000])} | ({} if polled else {"thread": ""}),
        } | self.setup.settings
        self.log.append(repr(settings))
        self.club = Club(self.home / "game", self.forum, **settings)
        self.clock_error = self.club.now - self.club.now
        clock = SimpleNamespace(now=lambda _: self.club.now + self.clock_error)
        self.exits.enter_context(mock.patch("pbp.referee.store.table.datetime", clock))
        chance = SimpleNamespace(token_bytes=Random(seed).randbytes)
        self.exits.enter_context(mock.patch("pbp.referee.turns.chains.secrets", chance))
        self.gm, self.visitor, self.tab, self.clipboard, self.saved = GM, None, None, None, None
        self.letters: dict[tuple[int, str], Letter] = {}
        self.written: dict[str, tuple[int, str, datetime]] = {}
        """Each post or message of a player's: its turn, its character, and when it was last touched."""
        self.closed_by_gm: set[int] = set()
        self.posted_by_gm: set[int] = set()
        self.forgotten: set[str] = set()
        """Messages that a restored backup may not know of."""
        self.faces: dict[tuple, str] = {}
        self.verified = None
        self.foreign: set[str] = set()
        """Messages that were written for another game."""

    def teardown(self):
        if hasattr(self, "exits"):
            with self.exits:
                try:
                    if not sys.exception():
                        self.finish()
                finally:
                    if sys.exception():
                        print("\n".join(self.log))

    def attempt(self, method):
        """Take a step if it applies, and check everything after it."""
        with suppress(Skip):
            method(self)
            TAKEN[method.__name__] += 1
            with look_at_game(self.club.folder, self.club.clock) as table:
                for holds in CHECKS:
                    holds(self, table)
            return True
        return False

    def pick(self, items):
        if not (items := list(items)):
            raise Skip
        return self.whim.choice(items)

    def need(self, condition):
        if not condition:
            raise Skip

    def chance(self, odds):
        return self.whim.random() < odds

    @property
    def turn(self):
        return self.club.turn

    @property
    def polled(self):
        """pbp reads this turn's orders by itself."""
        return self.club.look(lambda table: not table.fed_by_pastes)

    @property
    def hidden(self):
        return self.club.look(lambda table: table.via != "public")

    @property
    def idle(self):
        idle = self.setup.idle
        return idle(self.turn.state) if callable(idle) else idle

    def marked(self, order):
        return self.setup.marked.format(order)

    # The thread, as players see it

    def markers(self):
        return [marker for post in self.forum.posts for marker in find_markers(post.text)]

    @property
    def players_turn(self):
        """The turn that the thread has reached."""
        return max((one.turn + 1 for one in self.markers() if one.kind in STORY), default=0)

    def sensible_orders(self, back=0):
        def orders(table):
            state = table.turn_at(max(table.turn.number - back, 0)).state
            if table.game.is_over(state):
                return {}
            standing = table.game.standing_orders(state, lambda _: self.whim)
            return {**standing, **table.game.demo_orders(state, self.whim)}

        return {who: str(order) for who, order in self.club.look(orders).items()}

    def hear(self):
        """pbp has been given all that was written so far."""
        for letter in self.letters.values():
            letter.heard = True

    # The GM's front ends

    def command(self, name, *words, typed=""):
        """What `pbp` printed, or None if it refused."""
        folder = [] if name in ("restore", "verify", "delete") else ["-C", str(self.club.folder)]
        printed = io.StringIO()
        try:
            with (
                redirect_stdout(printed),
                redirect_stderr(printed),
                mock.patch("click.prompt", return_value=typed),
            ):
                failed = app.main([name, *folder, *map(str, words)], standalone_mode=False)
        except SystemExit as leaving:
            failed = leaving.code
        except PbpError as error:
            failed = printed.write(str(error))
        self.log.append(f"    pbp {name} {words}{' REFUSED' * bool(failed)}: {printed.getvalue()[-300:]!r}")
        return None if failed else printed.getvalue()

    def page(self, name):
        self.visitor = self.visitor or Visitor(self.club.folder, lambda: self.club.now + self.clock_error)
        page = self.visitor.open(name)
        assert page.status == 200, page.text
        return page

    def press(self, page, act, where=None, /, **typed):
        """Send a form of the page that has this act, and the hidden fields `where`. None if it is refused."""
        page = self.page(page) if isinstance(page, str) else page
        forms = [
            form
            for form in page.tree.forms
            if (form.fields.get("usual") == act or form.cssselect(f"button[value={act}]:not([disabled])"))
            and all(form.fields.get(name) == value for name, value in (where or {}).items())
        ]
        if not forms:
            self.log.append(f"    desk {act} {where} is not offered")
            return None
        sent = dict(forms[0].form_values()) | {"act": act} | typed
        answer = Page(page.client, page.client.post(forms[0].action, data=sent, follow_redirects=True))
        assert answer.status < 500, answer.text
        self.log.append(f"    desk {act} {where} {typed}"[:200] + f" {answer.error}")
        return None if answer.error else answer

    def either(self, words, page, act, where=None, /, **typed):
        """One act of the GM's, in the terminal or at the desk. True if it was done."""
        return (
            self.command(*words) if self.chance(0.6) else self.press(page, act, where, **typed)
        ) is not None

    def cron(self):
        assert self.command("run") is not None, "cron failed"
        if self.polled:
            self.hear()
