"""A note for the GM lasts as long as its cause."""

import pytest

from pbp.referee.gm import rulings, timing
from pbp.referee.gm.config_editing import replace_account
from pbp.referee.outbox import posting
from tests.club import GM


def test_a_deleted_summary_is_noted_until_it_is_posted_again_and_each_time(club):
    text = club.forum.posts[-1].text
    for _ in range(2):
        club.forum.delete(club.forum.posts[-1].id)
        assert club.run() == club.notes == ["post_deleted"]
        club.say(GM, text)
        assert club.run() == club.notes == []


def test_an_edited_summary_is_noted_until_it_is_put_back(club):
    post = club.forum.posts[-1]
    text = post.text
    club.forum.edit(post.id, text.replace("secret: ", "secret: 0"))
    assert club.run() == ["post_edited"]
    club.forum.edit(post.id, text)
    assert club.run() == club.notes == []


def test_a_summary_that_lacks_text_is_noted_until_it_is_edited_back_in(club):
    club.close()
    text = club.text
    post = club.say(GM, text.partition("\n")[2])
    club.run()
    assert club.notes == ["post_differs"]
    club.forum.edit(post, text)
    assert club.run() == club.notes == []


def test_a_second_draft_is_noted_until_it_is_deleted(club):
    club.close()
    first = club.draft
    club.act(rulings.set_prose, "Rain.")
    second = club.draft
    club.paste(second)
    post = club.paste(first)
    assert club.notes == ["two_versions"]
    club.forum.delete(post)
    assert club.run() == club.notes == []


def test_a_near_miss_is_noted_until_the_account_is_corrected(club):
    club.say("Ivan", "move 3")
    assert club.run() == ["near_miss"]
    club.act(replace_account, "Ваня", "Ivan")
    assert (club.notes, club.orders) == ([], {"Ваня": "move 3"})


def test_a_notice_under_the_wrong_account_is_noted_until_the_gm_posts_it(club):
    club.act(timing.extend)
    club.paste(author="helper")
    assert club.notes == ["wrong_account"]
    club.paste()
    assert club.run() == club.notes == []


def test_an_order_that_counts_in_no_turn_is_noted_until_the_gm_enters_one(club):
    club.close()
    club.say("Ваня", "move 3")
    club.paste()
    club.act(rulings.enter_order, "Маша", "hold")
    assert club.notes == ["too_late"]
    club.act(rulings.enter_order, "Ваня", "move 3")
    assert club.notes == []


@pytest.mark.parametrize("new_chain", [False, True])
def test_a_seed_above_a_commitment_that_was_posted_again_verifies(new_club, new_chain):
    club = new_club().begin()
    if new_chain:
        club.play()
        for heir in ("Hier", GM):
            club.act(rulings.hand_over, heir)
            club.paste()
        club.play()
    commitment = club.forum.posts[-1]
    club.say("Ваня", "seed: abc")
    club.run()
    club.forum.delete(commitment.id)
    club.say(GM, commitment.text)
    verdict = club.play().verify()
    (seed,) = verdict.seeds
    assert (verdict.warnings, '"abc" posted by ivan' in seed, "above the commitment" in seed) == (
        [],
        True,
        True,
    )


@pytest.mark.parametrize("kind", ["summary", "erratum"])
def test_a_post_that_was_marked_but_never_pasted_is_noted_until_it_is(club, kind):
    club.close() if kind == "summary" else club.act(rulings.correct, "Ваня", "start 2", "misread")
    draft = club.act(posting.approve, anyway=True)
    assert (club.run(), club.run()) == (["not_in_thread"], [])
    assert club.play(2).notes == ["not_in_thread"]
    club.say("Маша", "move 4")
    club.paste(draft)
    assert (club.notes, club.orders) == ([], {"Маша": "move 4"})
    assert club.verify().turns == club.turn.number - 1


def test_a_deleted_summary_is_noted_in_later_turns_too(club):
    summary = club.forum.posts[-1]
    club.say("Маша", "move 4")
    club.forum.delete(summary.id)
    assert club.play(2).notes == ["post_deleted"]
    club.say(GM, summary.text)
    assert club.run() == club.notes == []


def test_the_last_summary_of_a_game_is_looked_for_too(new_club):
    club = new_club(options={"rounds": 1, "overtime": 0}).begin()
    while club.close() and not club.draft.outcome.standing.over:
        club.paste()
    summary = club.act(posting.approve, anyway=True)
    assert club.run() == ["not_in_thread"]
    club.paste(summary)
    assert club.notes == []


def test_an_order_above_a_summary_that_was_pasted_late_does_not_vanish_in_silence(club):
    club.close()
    summary = club.act(posting.approve, anyway=True)
    club.say("Маша", "move 4")
    club.run()
    club.paste(summary)
    assert (club.notes, club.orders) == (["too_late"], {})


def test_a_clean_copy_does_not_mend_an_edited_summary_that_still_stands(club):
    post = club.forum.posts[-1]
    text = post.text
    club.forum.edit(post.id, text.replace("secret: ", "secret: 0"))
    club.say(GM, text)
    club.run()
    entries = club.turn.entries
    assert (club.run(), club.notes, club.turn.entries) == ([], ["post_edited"], entries)
    club.forum.delete(post.id)
    assert club.run() == club.notes == []


def test_later_parts_do_not_mend_a_deleted_first_part(new_club):
    club = new_club(forum={"max_length": 1000})
    club.run()
    opening = club.draft
    first = club.say(GM, opening.parts[0])
    club.run()
    club.forum.delete(first)
    club.run()
    for part in opening.parts[1:]:
        club.say(GM, part)
    assert (club.run(), club.run(), club.notes) == (["posted", "post_deleted"], [], ["post_deleted"])
    club.paste(opening)
    assert (club.notes, club.play().verify().turns) == ([], 1)


def test_a_deleted_summary_can_be_mended_after_the_game_is_over(new_club):
    club = new_club(options={"rounds": 1, "overtime": 0}).begin().play()
    summary = club.forum.posts[-1]
    club.forum.delete(summary.id)
    while club.turn.phase != "over":
        club.play()
    assert club.notes == ["post_deleted"]
    club.say(GM, summary.text)
    assert club.run() == club.notes == []


def test_an_edit_of_an_old_post_is_noted_until_the_player_posts_an_order(club):
    old = club.say("Ваня", "move 4")
    club.play().say("Ваня", "hold")
    club.run()
    club.forum.edit(old, "move 3")
    assert club.run() == club.notes == ["old_post_edited"]
    club.say("Ваня", "move 3")
    assert club.run() == club.notes == []
