"""A post of any age that is deleted from the thread is noted, with the text to post again."""

import pytest

from pbp.referee.gm import rulings
from tests.club import GM


@pytest.mark.parametrize("turn", [0, 1, 3])
@pytest.mark.parametrize("part", [0, -1])
def test_a_deleted_part_is_offered_until_it_is_back(new_club, turn, part):
    club = new_club(forum={"max_length": 1000})
    club.forum.page_size = 4
    club.begin().play(3)
    parts = club.look(lambda table: table.turn_at(turn).summary.parts)
    assert len(parts) > 1 or turn
    club.forum.delete(next(post.id for post in club.forum.posts if post.text == parts[part]))
    assert club.run() == club.play().notes == ["post_deleted"]
    (again,) = (club.folder / "drafts").glob("*again*")
    assert again.read_text("utf-8").strip() == parts[part]
    club.say(GM, parts[part])
    assert club.run() == club.notes == []
    assert (again.exists(), club.verify().turns) == (False, 4)


def test_a_players_old_post_that_is_deleted_costs_one_whole_reading_and_no_note(club):
    club.forum.page_size = 2
    post = club.say("Ваня", "Hello")
    club.play(3).forum.delete(post)
    assert club.run() == []
    club.forum.log.clear()
    assert (club.run(), len(club.forum.log)) == ([], 1)


@pytest.mark.parametrize("turn", [0, 1])
@pytest.mark.parametrize("piece", [0, -1])
def test_one_piece_of_a_long_proof_can_be_posted_again_by_itself(new_club, turn, piece):
    club = new_club(game="war", options={"scenario": "prison"}, forum={"max_length": 1000}).begin()
    club.close()
    for who in ("Ваня", "Маша"):
        club.act(rulings.enter_order, who, "wait", "A long story. " * 20)
    club.paste()
    club.play()
    parts = club.look(lambda table: table.turn_at(turn).summary.parts)
    pieces = [part for part in parts if "pbp proof" in part]
    assert len(pieces) > 1
    club.forum.delete(next(post.id for post in club.forum.posts if post.text == pieces[piece]))
    assert club.run() == ["post_deleted"]
    club.say(GM, pieces[piece])
    assert club.play().verify().turns == 3
