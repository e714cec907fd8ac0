"""Knowing the referee's own posts in the thread."""

import pytest

from pbp.referee.gm import rulings
from tests.club import GM


def test_a_deleted_summary_posted_again_keeps_the_orders_and_verifies_even_below_its_erratum(club):
    summary = club.play().forum.posts[-1]
    club.say("Маша", "move 4")
    club.act(rulings.correct, "Ваня", "move 2", "misread")
    club.paste()
    club.forum.delete(summary.id)
    club.run()
    club.say(GM, summary.text)
    club.run()
    assert club.orders == {"Маша": "move 4"}
    assert club.play().verify().turns == 3


def test_a_stale_draft_is_reported_and_its_erratum_ignores_what_was_never_published(club):
    club.close()
    stale = club.draft
    club.act(rulings.override, "Маша", "cell", "9", "a slip")
    club.paste(stale)
    assert club.notes == ["stale_draft"]
    club.act(rulings.correct, "Ваня", "move 2", "misread")
    club.paste()
    assert club.verify().turns == 2


def test_a_split_opening_a_part_pasted_twice_and_chatter_all_verify(new_club):
    club = new_club(game="war", forum={"max_length": 1000}).begin()
    club.say(GM, "pbp proofs are at the bottom of each summary.")
    club.close()
    for part in club.draft.parts:
        club.say(GM, part)
        club.say(GM, part)
    assert club.verify().turns == 1


def test_parts_and_summaries_that_the_forum_merges_into_one_post_are_all_seen(new_club):
    club = new_club(login=True, orders={"via": "messages"}, forum={"max_length": 1000}).begin()
    last = club.forum.posts[-1]
    for _ in range(3):
        club.close()
        for part in club.draft.parts:
            club.forum.edit(last.id, f"{last.text}\n\n{part}", time=club.now)
            club.run()
        club.whisper("Ваня", "hold")
    club.run()
    assert (club.verify().turns, club.notes, club.orders) == (3, [], {"Ваня": "hold"})


def test_a_summary_pasted_without_its_marker_is_known_by_its_seal(club):
    club.close()
    club.say(GM, club.text.replace(f", summary {club.draft.revision} 1/1", ""))
    club.run()
    assert (club.turn.number, club.notes) == (3, ["post_differs"])


@pytest.mark.parametrize("lost", ["opening", "first erratum"])
@pytest.mark.parametrize("turns", [0, 1])
def test_two_errata_verify_in_whatever_order_they_come_to_stand(club, lost, turns):
    posts = {"opening": club.forum.posts[1]}
    club.play().act(rulings.correct, "Ваня", "move 2", "misread")
    club.paste()
    posts["first erratum"] = club.forum.posts[-1]
    club.act(rulings.correct, "Маша", "move 4", "misread too")
    if lost == "first erratum":
        club.paste()
        club.play(turns)
    club.forum.delete(posts[lost].id)
    club.say(GM, posts[lost].text)
    if lost == "opening":
        club.paste()
        club.play(turns)
    assert club.verify().turns == 2 + turns
