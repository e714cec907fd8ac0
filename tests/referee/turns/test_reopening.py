"""Until its summary is out, a turn can be opened again. Its dice stay."""

import pytest

from pbp.errors import PbpError
from pbp.referee.gm import rulings, timing
from pbp.referee.gm.config_editing import replace_account
from tests.club import ACCOUNTS, GM
from tests.pasting import in_round_one, paste, written


@pytest.fixture
def rolled(club):
    """The deadline has passed with only the holder's order in."""
    club.say(club.holder, "Order: throw 5")
    club.close()
    assert club.turn.phase == "rolled"
    return club


def latecomer(club):
    return next(who for who in ACCOUNTS if who != club.holder)


@pytest.mark.parametrize("act", [timing.reopen, timing.extend, timing.remind])
def test_a_rolled_turn_takes_orders_again_with_the_same_dice_and_the_summary_says_so(rolled, act):
    dice, who = rolled.draft.block.dice, latecomer(rolled)
    rolled.act(act)
    assert (rolled.turn.phase, rolled.draft.kind) == ("open", "notice")
    assert rolled.turn.deadline > rolled.now
    assert bool(rolled.turn.waiting("reminder")) == (act is timing.remind)
    rolled.paste()
    rolled.say(who, "Order: hold")
    rolled.close()
    assert (rolled.questions, rolled.draft.block.orders[who], rolled.draft.block.dice) == ({}, "hold", dice)
    assert dice
    assert "reopened after its dice were rolled" in rolled.text
    rolled.paste()
    assert rolled.verify().turns == 2


def test_a_turn_closed_early_by_mistake_keeps_its_deadline(club):
    deadline = club.turn.deadline
    club.act(timing.close_now)
    club.act(timing.reopen)
    assert (club.run(), club.turn.phase, club.turn.deadline, club.turn.pending) == ([], "open", deadline, [])


def test_a_seed_posted_after_the_roll_changes_no_die(new_club):
    club = new_club().begin()
    club.act(timing.close_now)
    dice = club.draft.block.dice
    club.act(timing.reopen)
    club.say("Ваня", "seed: a second try")
    club.close()
    assert club.draft.block.dice == dice != {}


def test_a_ruling_in_a_reopened_turn_is_one_made_after_the_roll(rolled):
    rolled.act(timing.reopen)
    with pytest.raises(PbpError, match="needs a reason"):
        rolled.act(rulings.enter_order, latecomer(rolled), "hold")
    with pytest.raises(PbpError, match="already rolled"):
        rolled.act(rulings.correct, "Ваня", "start 2", "misread")
    rolled.act(rulings.enter_order, latecomer(rolled), "hold", "by phone")
    rolled.close()
    assert any(
        "after the roll" in key and "by phone" in line for key, line in rolled.draft.block.rulings.items()
    )


@pytest.mark.parametrize("act", [timing.reopen, timing.extend, timing.pause, timing.remind])
def test_a_summary_that_was_pasted_a_moment_ago_is_found_first(rolled, act):
    rolled.say(GM, rolled.text)
    with pytest.raises(PbpError, match="has just begun"):
        rolled.act(act)
    assert (rolled.turn.number, rolled.turn.rulings) == (3, [])


def test_a_summary_pasted_after_the_reopening_is_the_one_that_counts(rolled):
    summary, who = rolled.draft, latecomer(rolled)
    rolled.act(timing.reopen)
    rolled.say(who, "Order: hold")
    rolled.run()
    rolled.paste(summary)
    assert (rolled.turn.number, rolled.orders, rolled.verify().turns) == (3, {}, 2)
    assert "too_late" in rolled.notes


def test_closing_twice_leaves_the_new_turn_open(club):
    club.act(timing.close_now)
    club.say(GM, club.text)
    with pytest.raises(PbpError, match="has just begun"):
        club.act(timing.close_now)
    assert (club.turn.number, club.turn.phase) == (3, "open")


def test_a_reopened_turn_does_not_close_early_again_until_someone_writes(new_club):
    club = new_club(schedule={"close_early": True}).begin()
    for who, cell in zip(ACCOUNTS, (2, 3, 8, 9), strict=True):
        club.say(who, f"start {cell}")
    assert "rolled" in club.run()
    club.act(timing.reopen)
    assert club.run() == []
    club.say("Ваня", "start 4")
    assert "rolled" in club.run()


def test_an_extension_can_lock_the_orders_that_are_in(club):
    mover, other, *_ = (who for who in ACCOUNTS if who != club.holder)
    post = club.say(mover, "Order: hold")
    club.act(timing.extend, lock=True)
    assert "can no longer be changed" in club.text
    club.paste()
    club.forum.edit(post, "Order: move 5")
    club.say(other, "Order: hold")
    club.say(other, "Order: move 5")
    club.run()
    assert (club.orders, club.questions) == ({mover: "hold", other: "move 5"}, {mover: "locked"})
    club.act(rulings.answer, mover, accept=True)
    assert (club.orders[mover], club.questions) == ("move 5", {})
    club.close()
    assert f"{mover} changed an order that was locked" in club.text


def test_closing_early_stops_waiting_for_whoever_missed_three_turns_running(new_club):
    club = new_club(schedule={"close_early": True}, options={"rounds": 10}).begin()

    def closes_without_pete():
        for who, slot in club.slots.items():
            if who != "Петя" and slot.awaited:
                club.say(who, "Order: hold")
        closed = "rolled" in club.run()
        club.play()
        return closed

    assert [closes_without_pete() for _ in range(5)] == [False, False, False, True, True]
    club.act(replace_account, "Петя", "fresh")
    assert [closes_without_pete() for _ in range(2)] == [False, False]


def test_a_change_that_was_sent_before_the_lock_counts_though_it_is_pasted_after(tmp_path):
    club = in_round_one(tmp_path, orders={"via": "messages", "unclear": "hold"})
    paste(club, written(club, "ivan", "move 2"), private=True)
    change = written(club, "ivan", "move 3")
    club.wait(minutes=5)
    club.act(timing.extend, lock=True)
    paste(club, change, private=True)
    assert (club.orders, club.questions) == ({"Ваня": "move 3"}, {})
    paste(club, written(club, "ivan", "move 4"), private=True)
    assert club.orders == {"Ваня": "move 3"}
