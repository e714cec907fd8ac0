"""A game on the fake forum, with a clock that the test moves."""

from datetime import UTC, datetime, timedelta

import pytest

from pbp.forum.client import Forum
from pbp.forum.http.credentials import save_secret
from pbp.forum.pages.page import ReadingHints
from pbp.referee.orders.counting import tally
from pbp.referee.outbox import posting
from pbp.referee.proof.thread_check import verify
from pbp.referee.running.create import create_game
from pbp.referee.running.due_work import run
from pbp.referee.running.session import look_at_game, open_game
from tests.fake_forum import NO_FORM_DELAY, FakeForum

GM = "Referee"
ACCOUNTS = {"Ваня": "ivan", "Маша": "masha", "Леня": "leon", "Петя": "pete"}
START = datetime(2027, 3, 1, 9, tzinfo=UTC)


def merged(base, changes):
    return base | {
        key: merged(base[key], value) if isinstance(value, dict) and key in base else value
        for key, value in changes.items()
    }


class Club:
    """`settings` are merged into a public streetball game with a 21:00 UTC deadline."""

    def __init__(self, folder, forum, /, *, start=START, seed="tests", login=False, **settings):
        self.folder, self.forum, self.now = folder, forum, start
        base = {
            "game": "streetball",
            "forum": {"gm": GM, "gap": 0, "thread": forum.thread_url if forum else "", "login": GM * login},
            "orders": {"via": "public", "read_back": False},
            "schedule": {"deadline": "21:00", "remind_before": "0m"},
            "players": [{"name": name, "account": account} for name, account in ACCOUNTS.items()],
        }
        create_game(folder, merged(base, settings), seed=seed, clock=self.clock)
        if forum:
            forum.clock = self.clock
            forum.add(GM, "A game starts here soon.")
            (folder / "profiles").mkdir()
            (folder / "profiles" / "phpbb.toml").write_text(NO_FORM_DELAY)
        if login:
            save_secret(folder, password=forum.password(GM))

    def clock(self):
        return self.now

    def wait(self, **time):
        self.now += timedelta(**time)

    def to_deadline(self, **offset):
        self.now = self.turn.deadline + timedelta(**offset)

    def act(self, action, *values, **options):
        with open_game(self.folder, self.clock) as table:
            return action(table, *values, **options)

    def look(self, view):
        with look_at_game(self.folder, self.clock) as table:
            return view(table)

    def run(self):
        """The codes of what happened."""
        with open_game(self.folder, self.clock) as table:
            run(table)
            return [note.code for note in table.news]

    @property
    def turn(self):
        return self.look(lambda table: table.turn)

    @property
    def slots(self):
        return self.look(lambda table: {slot.who: slot for slot in tally(table, table.turn)})

    @property
    def orders(self):
        return {who: str(slot.order) for who, slot in self.slots.items() if slot.order is not None}

    @property
    def questions(self):
        return {who: slot.question.problems[0].code for who, slot in self.slots.items() if slot.question}

    @property
    def notes(self):
        return [note.code for note in self.turn.notes]

    @property
    def draft(self):
        return self.turn.pending[0]

    @property
    def text(self):
        return "\n".join(self.draft.parts)

    def say(self, who, text, **more):
        self.wait(minutes=1)
        return self.forum.add(ACCOUNTS.get(who, who), text, **more)

    def whisper(self, who, text, subject=None):
        self.wait(minutes=1)
        subject = self.look(lambda table: table.tag) if subject is None else subject
        return self.forum.message(ACCOUNTS.get(who, who), GM, subject, text)

    def paste(self, draft=None, author=GM):
        """The GM pastes a draft into the thread, and cron notices."""
        ids = [self.say(author, part) for part in (draft or self.draft).parts]
        self.run()
        return ids[0]

    def post(self):
        return self.act(posting.post)

    def begin(self):
        """Up to the opening of turn 1."""
        self.run()
        self.paste()
        return self

    def close(self):
        self.to_deadline(minutes=1)
        return self.run()

    def play(self, turns=1):
        for _ in range(turns):
            self.close()
            self.paste()
        return self

    @property
    def holder(self):
        return self.turn.state.match.holder

    def edit_config(self, old, new):
        path = self.folder / "config.toml"
        text = path.read_text("utf-8")
        assert old in text
        path.write_text(text.replace(old, new, 1), "utf-8")

    def public_posts(self):
        with Forum(self.forum.thread_url, ReadingHints(), gap=0) as guest:
            return guest.thread()

    def verify(self):
        (verdict,) = verify(self.public_posts())
        return verdict


@pytest.fixture
def new_club(tmp_path):
    with FakeForum() as forum:
        yield lambda **settings: Club(tmp_path / "game", forum, **settings)


@pytest.fixture
def club(new_club):
    """A public match, with round 1 open after the jump ball."""
    return new_club().begin().play()
