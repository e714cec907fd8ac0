"""Games that the GM feeds by hand."""

from dataclasses import replace

import pytest

from pbp.errors import PbpError
from pbp.forum.paste.saved import write_post
from pbp.games.streetball.game import Streetball
from pbp.referee.gm import rulings, timing
from pbp.referee.intake.importing import import_posts
from pbp.referee.outbox import posting
from tests.club import GM
from tests.pasting import in_round_one, paste, written


@pytest.fixture
def pasted(tmp_path):
    return in_round_one(tmp_path / "game")


@pytest.mark.parametrize(("accept", "order"), [(True, "move 2"), (False, "move 3")])
def test_an_edit_back_to_earlier_words_is_a_question_and_importing_twice_changes_nothing(
    pasted, accept, order
):
    pasted.act(timing.close_now)
    thread = written(pasted, GM, pasted.text) + written(pasted, "ivan", "move 9")

    def paste_twice(cell):
        assert paste(pasted, thread.replace("move 9", f"move {cell}")).new == 1
        extent = pasted.look(lambda table: table.record.extent())
        assert paste(pasted, thread.replace("move 9", f"move {cell}")).new == 0
        assert pasted.look(lambda table: table.record.extent()) == extent

    for cell in (2, 3, 2):
        paste_twice(cell)
    assert (pasted.orders, pasted.questions) == ({"Ваня": "move 3"}, {"Ваня": "went_back"})
    pasted.act(rulings.answer, "Ваня", accept=accept)
    assert paste(pasted, thread.replace("move 9", "move 2")).new == 0
    assert (pasted.orders, pasted.questions) == ({"Ваня": order}, {})


def test_the_newer_paste_again_settles_what_an_old_one_asked(pasted):
    first = written(pasted, "ivan", "move 2")
    for cell in (2, 3, 2, 3):
        paste(pasted, first.replace("move 2", f"move {cell}"))
    assert (pasted.orders, pasted.questions) == ({"Ваня": "move 3"}, {})


def test_two_posts_of_one_minute_pasted_separately_are_two_posts(pasted):
    order = written(pasted, "ivan", "move 2")
    chatter = order.replace("move 2", "Good luck everyone!")
    assert [paste(pasted, *posts).new for posts in ([order], [chatter], [chatter], [order, chatter])] == [
        1,
        1,
        0,
        0,
    ]
    assert (pasted.orders, pasted.questions, pasted.notes) == ({"Ваня": "move 2"}, {}, ["same_minute"])


def test_two_posts_of_one_minute_in_two_files_are_two_posts(pasted):
    order = written(pasted, "ivan", "move 2")
    files = [("1", order.encode()), ("2", order.replace("move 2", "Good luck everyone!").encode())]
    assert [pasted.act(import_posts, files).new for _ in range(2)] == [2, 0]
    assert pasted.orders == {"Ваня": "move 2"}


def test_a_post_rewritten_below_a_known_one_is_an_edit(pasted):
    thread = written(pasted, "masha", "move 3") + written(pasted, "ivan", "move 2")
    paste(pasted, thread)
    paste(pasted, thread.replace("move 2", "Good luck everyone!"))
    assert (pasted.orders, pasted.notes) == ({"Маша": "move 3"}, [])


def test_going_back_to_an_order_within_one_minute_is_a_question(pasted):
    first = written(pasted, "ivan", "move 2, intercept")
    for text in (first, first.replace("move 2, intercept", "hold"), first):
        paste(pasted, text, private=True)
    assert pasted.questions == {"Ваня": "went_back"}
    assert paste(pasted, first, first.replace("move 2, intercept", "hold"), private=True).new == 0


def test_what_may_be_an_edit_is_not_dated_by_its_post(pasted):
    order = written(pasted, "ivan", "move 2")
    paste(pasted, order)
    pasted.to_deadline(hours=3)
    paste(pasted, order.replace("move 2", "hold"))
    assert (pasted.orders, pasted.questions) == ({"Ваня": "move 2"}, {"Ваня": "maybe_late"})


def test_a_post_absent_from_a_paste_withdraws_nothing(pasted):
    paste(pasted, written(pasted, "ivan", "move 2"))
    paste(pasted, written(pasted, "masha", "move 3"))
    assert pasted.orders == {"Ваня": "move 2", "Маша": "move 3"}


def test_only_an_import_after_the_deadline_freezes(pasted):
    timely = written(pasted, "ivan", "move 2")
    pasted.to_deadline(hours=3)
    assert pasted.run() == ["paste_due"]
    assert pasted.run() == []
    paste(pasted, timely, written(pasted, "masha", "move 3"))
    assert (pasted.turn.phase, pasted.orders, pasted.questions) == (
        "frozen",
        {"Ваня": "move 2"},
        {"Маша": "late"},
    )


def test_a_paste_that_holds_the_summary_opens_the_next_turn(pasted):
    old = written(pasted, "ivan", "move 2")
    pasted.to_deadline(minutes=1)
    paste(pasted, old)
    intake = paste(pasted, old, written(pasted, GM, pasted.text), written(pasted, "masha", "move 3"))
    assert (intake.new, intake.earlier) == (1, 0)
    assert (pasted.turn.number, pasted.orders) == (3, {"Маша": "move 3"})


def test_the_same_undated_words_next_turn_are_asked_about_rather_than_lost(pasted):
    paste(pasted, "ivan: hold")
    assert pasted.orders == {"Ваня": "hold"}
    pasted.act(timing.close_now)
    pasted.act(posting.approve)
    paste(pasted, "ivan: hold")
    assert pasted.questions == {"Ваня": "which_turn"}
    pasted.act(rulings.answer, "Ваня", accept=True)
    assert pasted.orders == {"Ваня": "hold"}


def test_messages_pasted_one_by_one_do_not_close_the_turn_on_the_first(tmp_path):
    club = in_round_one(tmp_path / "game", orders={"via": "messages"})
    messages = [written(club, account, "hold") for account in ("ivan", "masha", "leon", "pete")]
    club.to_deadline(hours=1)
    with pytest.raises(PbpError, match="--private"):
        paste(club, messages[0])
    for message in messages:
        assert club.turn.phase == "open"
        paste(club, message, private=True)
    assert len(club.draft.block.orders) == 4


def test_text_with_no_author_needs_one(pasted):
    with pytest.raises(PbpError, match="--as"):
        paste(pasted, "бегу на 3")
    paste(pasted, "бегу на 3", author="маша")
    assert pasted.orders == {"Маша": "move 3"}


def test_a_post_both_pasted_and_polled_rolls_its_dice_once(new_club):
    club = new_club(game="freeform").begin()
    club.say("Ваня", "/roll 2d6")
    paste(club, write_post("ivan", club.now, "/roll 2d6"))
    club.close()
    assert club.draft.block.requests == {"Ваня roll 1": "2d6"}


@pytest.mark.parametrize("engine", ["", "mybbru", "phpbb"])
def test_pasted_text_for_the_gm_counts_and_stays_hidden_on_any_engine(tmp_path, engine):
    club = in_round_one(tmp_path, game="freeform", orders={"via": "gm-text"}, forum={"engine": engine})
    paste(club, written(club, "ivan", "Hi. [hide=99999]I poison Masha. /roll d8 # poison[/hide]"))
    club.act(timing.close_now)
    assert (club.orders, club.draft.block.requests) == ({"Ваня": "post"}, {"Ваня roll 1": "1d8"})
    assert "poison" not in club.text


def test_the_public_thread_closes_no_hidden_turn_that_awaits_nobody(tmp_path, monkeypatch):
    club = in_round_one(tmp_path / "game", orders={"via": "messages"})
    actors = Streetball.actors
    monkeypatch.setattr(
        Streetball, "actors", lambda *on: [replace(one, expected=False) for one in actors(*on)]
    )
    timely = written(club, "ivan", "move 2")
    club.to_deadline(hours=1)
    paste(club, written(club, "masha", "Good game!"), private=False)
    paste(club, timely, private=True)
    assert (club.orders, club.questions) == ({"Ваня": "move 2"}, {})
