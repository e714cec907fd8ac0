"""Games as a release stored them. Never regenerate one: add a folder for each new format."""

import sqlite3
from contextlib import closing
from dataclasses import replace
from datetime import timedelta
from pathlib import Path
from zipfile import ZipFile

import pytest

from pbp.forum.pages.page import ReadingHints
from pbp.forum.paste.saved import read_saved, write_post
from pbp.games.registry import game_names
from pbp.games.streetball.game import Streetball
from pbp.referee.gm import timing
from pbp.referee.orders.readings import read_posts
from pbp.referee.outbox import posting
from pbp.referee.proof.thread_check import verify
from pbp.referee.running.archive import restore
from pbp.referee.running.session import look_at_game, open_game
from pbp.referee.status.game_overview import overview
from pbp.referee.status.story import story_html
from pbp.referee.turns.progress import current_slots

BACKUPS = sorted(Path(__file__).parent.glob("format-*/*.zip"))


def verified_turns(thread):
    (verdict,) = verify(read_saved(thread.encode(), "thread", None, ReadingHints()).posts)
    return verdict.turns


def test_a_game_of_each_kind_is_kept():
    kept = {(path.parent.name, path.stem) for path in BACKUPS}
    assert kept == {("format-2", game) for game in game_names()} | {
        ("format-1", game) for game in ("streetball", "war", "freeform", "own-templates")
    }


@pytest.mark.parametrize("backup", BACKUPS, ids=lambda path: f"{path.parent.name} {path.stem}")
def test_a_stored_game_opens_whole_verifies_and_plays_on(backup, tmp_path):
    folder, thread = tmp_path / "game", backup.with_suffix(".txt").read_text("utf-8")
    restore(backup.read_bytes(), folder)
    with look_at_game(folder) as table:
        turn = table.turn
        for past in map(table.turn_at, range(turn.number)):
            assert all(part in thread for part in past.summary.parts)
            assert table.game.publish(past.state)
        assert read_posts(table, turn)
        assert any(entrant.state == "in" for entrant in overview(table).entrants)
        assert turn.opened.standing.seal in story_html(table)
    assert verified_turns(thread) == turn.number - 1 > 1
    now = turn.deadline - timedelta(minutes=1)
    with open_game(folder, lambda: now) as table:
        timing.close_now(table)
        summary = posting.approve(table)
        thread += "".join(write_post(table.config.forum.gm, now, part) for part in summary.parts)
    assert summary.block.orders
    assert verified_turns(thread) == turn.number
    assert ("Вести с нашего двора" in summary.parts[0]) == (backup.stem == "own-templates")


@pytest.mark.parametrize("backup", BACKUPS[:1])
def test_a_record_of_format_1_is_read_as_it_is_and_raised_once_it_is_written_to(backup, tmp_path):
    with ZipFile(backup) as archive:
        archive.extractall(tmp_path)

    def stored():
        with closing(sqlite3.connect(tmp_path / "game.sqlite3")) as db:
            rows = [db.execute(f"SELECT * FROM {name}").fetchall() for name in ("journal", "posts", "chains")]
            return db.execute("PRAGMA user_version").fetchone()[0], rows

    with look_at_game(tmp_path) as table:
        assert table.turn.number > 1
    version, rows = stored()
    with open_game(tmp_path):
        pass
    assert (version, stored()) == (1, (2, rows))


def test_readings_from_before_there_were_likely_ones_do_not_pass_as_sure(tmp_path, monkeypatch):
    read = Streetball.read_order
    monkeypatch.setattr(Streetball, "read_order", lambda *values: replace(read(*values), sure=False))
    with ZipFile(next(path for path in BACKUPS if path.stem == "streetball")) as archive:
        archive.extractall(tmp_path)
    with open_game(tmp_path) as table:
        posted = [slot for slot in current_slots(table) if slot.origin == "post"]
        assert posted and all(slot.likely for slot in posted) and not table.config.orders.read_back
