import pytest

from pbp.errors import PbpError, Unconfirmed
from pbp.referee import running
from pbp.referee.gm import end_game, rulings, timing
from pbp.referee.setup import games_in
from pbp.referee.setup.config import load_config


def test_an_ended_game_tells_its_players_and_can_go_on_with_the_same_orders(club):
    club.say("Ваня", "move 3")
    club.run()
    club.act(end_game, "summer")
    assert club.turn.phase == "over"
    assert "has ended the game" in club.text
    assert "summer" in club.text
    club.paste()
    club.wait(days=3)
    club.run()
    assert (club.turn.rolled, club.turn.pending) == (None, [])
    club.act(timing.resume)
    assert "goes on" in club.text
    club.paste()
    assert club.orders["Ваня"] == "move 3"
    assert club.play().verify().turns == 2


def test_an_ending_that_is_not_yet_posted_is_undone_without_a_word(club):
    club.act(timing.pause)
    club.paste()
    club.act(end_game)
    assert "has ended the game" in club.text
    club.act(rulings.undo)
    assert (club.turn.paused, club.turn.pending) == (True, [])


def test_ending_and_resuming_a_rolled_turn_rerolls_nothing(club):
    club.say(club.holder, "shoot")
    club.close()
    dice = club.draft.block.dice
    club.act(end_game)
    club.paste()
    club.act(timing.resume)
    club.paste()
    club.close()
    assert club.draft.block.dice == dice != {}


def test_an_archived_game_stands_still_until_it_is_brought_back(club):
    with pytest.raises(Unconfirmed):
        club.act(running.archive_game)
    club.act(running.archive_game, confirmed=True)
    assert club.close() == []
    with pytest.raises(PbpError, match="in the archive"):
        club.act(timing.pause)
    club.act(running.unarchive_game)
    assert "rolled" in club.run()


def test_a_deleted_game_comes_back_whole(club):
    place, before = club.folder.parent, club.turn.entries
    deleted = running.delete_game(club.folder)
    assert (games_in(place), running.deleted_games(place)) == ([], [deleted])
    assert running.undelete_game(deleted) == club.folder
    assert club.turn.entries == before
    with pytest.raises(PbpError, match="nothing was deleted"):
        running.delete_game(place)


def test_a_rematch_has_the_same_table_and_other_dice(new_club):
    game = new_club(login=True, title="Cup").begin()
    with pytest.raises(PbpError, match="not over"):
        game.act(running.rematch)
    game.act(end_game)
    folder = game.act(running.rematch)
    assert (load_config(folder).title, load_config(folder).players) == (
        "Cup 2",
        load_config(game.folder).players,
    )
    with running.open_game(folder, game.clock) as table:
        running.run(table)
        assert table.has_account
        assert table.record.secret(1) != game.look(lambda old: old.record.secret(1))


def test_a_second_copy_or_a_second_game_on_the_thread_is_asked_about(club, tmp_path):
    with pytest.raises(Unconfirmed, match="already here"):
        running.restore(club.look(running.backup), tmp_path / "copy", club.clock, [club.folder])
    assert not (tmp_path / "copy").exists()
    with pytest.raises(Unconfirmed, match="already played in this thread"):
        running.require_free_thread(f"{club.forum.thread_url}#p5", [club.folder])
    club.act(end_game)
    running.require_free_thread(club.forum.thread_url, [club.folder])
