import shutil

import pytest

from pbp.referee.running.watch import run_folder
from tests.club import GM, new_club  # noqa: F401

HIDDEN_WORD = "zebra"


class DueTurn:
    """An unattended hidden game in which one run collects, freezes, rolls, drafts and posts in two parts."""

    def __init__(self, club, spare):
        self.club, self._spare = club, spare
        club.post()
        club.close()
        club.whisper(club.holder, f"A word for the GM alone: {HIDDEN_WORD}\nOrder: throw 5")
        club.whisper(next(who for who in club.slots if who != club.holder), "move 5, intercept")
        club.to_deadline(minutes=1)
        self._moment, self._posts = club.now, list(club.forum.posts)
        shutil.copytree(club.folder, spare)
        club.run()
        self.expected = club.look(lambda table: table.turn_at(2).summary)
        assert len(self.expected.block.orders) == 2
        assert len(self.expected.parts) > 1
        self.rewind()

    def rewind(self):
        club = self.club
        club.now, club.forum.posts[:] = self._moment, self._posts
        shutil.rmtree(club.folder)
        shutil.copytree(self._spare, club.folder)

    def check_recovery(self, *outputs):
        """The next run carries on: no lost order, no changed die, no double post and no leak."""
        club = self.club
        club.wait(minutes=11)
        report = run_folder(club.folder, club.clock)
        assert report.error is None
        assert (club.turn.number, club.turn.phase, club.notes) == (3, "open", [])
        assert [post.text for post in club.forum.posts[len(self._posts) :]] == list(self.expected.parts)
        drafts = [path.read_text("utf-8") for path in (club.folder / "drafts").iterdir()]
        public = "\n".join(
            [*map(str, (*outputs, *report.news)), *drafts, *(post.text for post in club.forum.posts)]
        )
        unspent = club.look(lambda table: [table.record.secret(turn).hex() for turn in range(3, 10)])
        assert [word for word in (HIDDEN_WORD, club.forum.password(GM), *unspent) if word in public] == []


@pytest.fixture
def due_turn(new_club, tmp_path):  # noqa: F811
    def make(**settings):
        club = new_club(
            login=True, auto_post=True, orders={"via": "messages"}, forum={"max_length": 1000}, **settings
        )
        return DueTurn(club, tmp_path / "spare")

    return make
