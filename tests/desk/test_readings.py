"""The Draft page shows what posting confirms."""

import pytest

from tests.likely import PROSE, likely_prose  # noqa: F401


@pytest.fixture
def club(new_club):
    club = new_club(login=True).begin().play()
    club.say("Ваня", PROSE + "move 3")
    club.say("Маша", "Lovely <b>weather</b>")
    club.say("Леня", "move 7")
    club.close()
    return club


def test_the_draft_page_shows_them_and_a_turn_stays_two_clicks(desk, club):
    page = desk.open("/").follow("Review and post")
    assert page.texts("#readings h3") == ["Ваня", "Маша"]
    assert page.texts("#readings .words") == [PROSE + "move 3", "Lovely <b>weather</b>"]
    page.submit("story", "Post")
    assert club.turn.number == 3


def test_one_click_changes_a_reading(desk, club):
    page = desk.open("draft").submit("reading Ваня refuse", "That is not an order")
    page.submit("reading Маша", "Change", text="move 4")
    assert club.draft.block.orders == {"Маша": "move 4", "Леня": "move 7"}
