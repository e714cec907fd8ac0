"""Reminders and questions: `pbp draft` shows or names them, and nothing sends one unseen."""

from datetime import UTC, datetime, timedelta

import pytest

from pbp.referee.gm import timing
from tests.club import Club
from tests.command import pbp
from tests.fake_forum import FakeForum


@pytest.fixture
def club(tmp_path):
    """On the real clock, which the command goes by."""
    with FakeForum() as forum:
        start = datetime.now(UTC) - timedelta(minutes=5)
        yield Club(tmp_path / "game", forum, start=start, login=True, orders={"via": "messages"}).begin()


def test_a_reminder_is_shown_and_only_then_posted(club):
    club.act(timing.remind)
    text = club.text
    assert "--draft reminder" in pbp("approve", "--post", cwd=club.folder, code=1).stderr
    shown = pbp("draft", cwd=club.folder)
    assert (shown.stdout.strip(), "This is a reminder" in shown.stderr) == (text, True)
    pbp("approve", "--post", cwd=club.folder)
    assert club.forum.posts[-1].text == text


def test_a_private_question_is_named_and_not_sent_unseen(club):
    club.whisper("Ваня", "start 2 or start 3")
    club.run()
    for command in (["draft"], ["approve", "--post"]):
        refused = pbp(*command, cwd=club.folder, code=1)
        assert (refused.stdout, "pbp draft --draft question" in refused.stderr) == ("", True)
    assert "PRIVATE" in pbp("draft", "--draft", "question", cwd=club.folder).stderr
    pbp("approve", "--post", cwd=club.folder)
    assert club.forum.messages[-1].to == "ivan"


def test_a_summary_comes_with_the_notes_and_the_open_questions(club):
    club.whisper("Ваня", "start 2")
    club.whisper("Ваня", "start 4", subject=club.look(lambda table: table.tag).replace("-", " "))
    shown = pbp("draft", "--now", cwd=club.folder)
    assert ("was not opened" in shown.stderr, "was not opened" in shown.stdout) == (True, False)
    club.whisper("Маша", "start 3")
    club.run()
    assert "answer the questions" in pbp("draft", cwd=club.folder).stderr
