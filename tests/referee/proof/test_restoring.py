"""A backup lets the GM see the dice and go back. That must give no choice, or else show."""

import shutil
from functools import partial

import pytest

from pbp.referee.drafts import summaries
from pbp.referee.gm import rulings, timing
from pbp.referee.proof.text.claim import Claim
from tests.club import GM


def peek(club):
    """The block that a copy of the game drafts now. The game itself stays as it was."""
    kept = shutil.copytree(club.folder, club.folder.with_name("backup"))
    club.run()
    if not club.turn.rolled:
        club.act(timing.close_now)
    block = club.draft.block
    shutil.rmtree(club.folder)
    kept.rename(club.folder)
    return block


def test_one_more_seed_after_a_look_at_the_dice_changes_no_die(new_club):
    club = new_club().begin()
    club.say("Ваня", "seed: apple")
    seen = peek(club)
    club.say("Маша", "seed: pear")
    club.close()
    assert (seen.seeds, club.draft.block.seeds) == ("", "apple, pear")
    assert club.draft.block.dice == seen.dice != {}


@pytest.mark.parametrize("move", ["close early", "extend", "accept"])
def test_no_move_of_the_gms_changes_which_seeds_count(new_club, move):
    club = new_club().begin()
    until = club.turn.deadline
    club.say("Ваня", "seed: apple")
    if move == "close early":
        club.act(timing.close_now)
        club.paste()
    club.say("Маша", "seed: pear")
    if move != "accept":
        club.act(timing.extend)
    club.now = until
    club.say("Петя", "seed: too late\n" + ("hold" if move == "close early" else "start 8"))
    club.close() if move != "accept" else (club.wait(hours=1), club.run())
    if move == "accept":
        club.act(rulings.answer, "Петя", accept=True)
    club.paste()
    assert club.turn.opened.standing.seeds == ("apple", "pear")
    verdict = club.play().verify()
    assert sum("rolled without" in line for line in verdict.seeds) == (move == "close early")


def test_an_order_entered_past_the_deadline_is_listed_though_the_record_never_rolled(club):
    club.to_deadline(minutes=5)
    peek(club)
    club.act(rulings.enter_order, "Ваня", "move 2")
    club.run()
    club.say(GM, club.text)
    assert club.verify().remarks == ["Turn 2, ruling 1 after the deadline: order Ваня move 2"]


def test_so_is_an_order_taken_back_then(club):
    club.act(rulings.enter_order, "Ваня", "move 2")
    club.to_deadline(minutes=5)
    club.act(rulings.undo, 1)
    club.run()
    club.paste()
    assert "ruling 2 after the deadline: undo" in club.verify().remarks[1]


def test_a_game_opened_in_format_1_gives_its_first_turn_its_own_seeds(new_club, monkeypatch):
    with monkeypatch.context() as patch:
        patch.setattr(summaries, "open_with", partial(summaries.open_with, version=1))
        patch.setattr(Claim, "__str__", lambda claim: "")
        club = new_club().begin()
    unseeded = peek(club)
    club.say("Ваня", "seed: apple")
    club.close()
    assert (club.draft.block.version, club.draft.block.dice != unseeded.dice) == (2, True)
    club.paste()
    assert club.play().verify().turns == 2
