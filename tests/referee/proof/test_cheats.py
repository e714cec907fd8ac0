"""Blocks that add up line by line, yet give the GM a choice of dice; and a player who poses as the GM."""

from dataclasses import replace

import pytest

from pbp.referee.drafts.play import play
from pbp.referee.proof.block import ProofError
from pbp.referee.proof.thread_check import verify
from pbp.referee.turns.progress import new_chain
from tests.club import GM


@pytest.fixture
def rolled(new_club):
    club = new_club(game="freeform").begin()
    club.say("Ваня", "seed: apple\n/roll 1d100")
    club.close()
    return club


def post_replayed(club, **changes):
    honest = club.draft.block
    forged = club.look(lambda table: play(table, table.turn, replace(honest, text="", **changes)))
    assert (forged.block.dice, forged.outcome.standing.seeds) != (honest.dice, honest.seed_words)
    club.say(GM, f"[code]{forged.block.pieces(10_000)[0]}[/code]")


@pytest.mark.parametrize("changes", [{"seeds": "apple, apple"}, {"requests": {"Ваня roll 2": "1d100"}}])
def test_a_repeated_seed_or_a_skipped_label_fails(rolled, changes):
    post_replayed(rolled, **changes)
    with pytest.raises(ProofError, match="Turn 1: the line"):
        rolled.verify()


def test_a_look_alike_label_is_warned_of(rolled):
    post_replayed(rolled, requests={"Вaня roll 1": "1d100"})
    assert "names nobody" in rolled.verify().warnings[0]


def test_a_strangers_seed_is_named_with_its_time(rolled):
    rolled.say("passer-by", "seed: lucky 4711")
    post_replayed(rolled, seeds="apple, lucky 4711")
    assert "posted by passer-by at 2027-03-01 21:02" in rolled.verify().seeds[1]


def test_an_erratum_cannot_smuggle_in_an_override(rolled):
    block, seal = rolled.draft.block, rolled.turn.opened.standing.seal
    rolled.paste()
    forged = replace(block, kind="erratum", overrides={"missed Ваня": "50"}).sealed(seal)
    rolled.say(GM, f"[code]{forged.pieces(10_000)[0]}[/code]")
    with pytest.raises(ProofError, match="may change only orders"):
        rolled.verify()


def test_a_needless_new_chain_is_warned_of(rolled):
    rolled.paste()
    rolled.act(lambda table: new_chain(table.record, 3))
    assert "had not run out" in rolled.play().verify().warnings[0]


def test_a_copy_of_the_opening_in_an_earlier_post_does_not_pass_for_the_game(new_club):
    club = new_club()
    sign_up = club.say("Ваня", "I'm in!")
    opening = club.begin().forum.posts[-1]
    club.play(2).forum.edit(sign_up, opening.text)
    with pytest.raises(ProofError, match="--gm"):
        club.verify()
    assert verify(club.public_posts(), gm=GM)[0].turns == 2


def test_a_noted_commitment_in_the_prose_does_not_vouch_for_another_chain(new_club):
    club = new_club()
    club.say(GM, f"commitment: {'ab' * 32}\n{club.text}")
    with pytest.raises(ProofError, match="commits to"):
        verify(club.public_posts(), "ab" * 32)


def test_blocks_above_the_opening_post_are_checked_too(club):
    posts = club.play().public_posts()[::-1]
    assert verify(posts)[0].turns == 2
    posts[0] = replace(posts[0], text=posts[0].text.replace("score: 0-0", "score: 1-0"))
    with pytest.raises(ProofError, match="Turn 2: the line `score: 1-0`"):
        verify(posts)
