import pytest

from pbp.referee.gm import rulings
from tests.desk.visitor import Visitor


@pytest.fixture
def club(new_club):
    """A summary waits, and pbp can post it."""
    club = new_club(login=True).begin().play()
    club.close()
    return club


def test_two_clicks_from_the_games_page_post_a_turn(desk, club):
    page = desk.open("/").follow("Review and post").submit("story", "Post")
    assert "The summary is posted" in page.text
    assert (club.turn.number, club.verify().turns) == (3, 2)


def test_post_takes_prose_that_was_not_saved(desk, club):
    desk.open("draft").submit("story", "Post", prose="Rain falls.\r\nNobody minds.")
    assert "Rain falls.\nNobody minds." in club.public_posts()[-1].text


def test_prose_survives_a_redraft(desk, club):
    desk.open("draft").submit("story", "Save and preview", prose="[b]Rain[/b] falls.")
    club.act(rulings.enter_order, "Ваня", "move 3", "missed it")
    assert "Rain" in desk.open("draft").texts(".preview strong")


@pytest.mark.parametrize("button", ["Post", "Mark as posted"])
def test_a_stale_tab_cannot_approve_a_changed_draft_and_keeps_its_prose(desk, club, button):
    tab = desk.open("draft")
    club.act(rulings.enter_order, "Ваня", "move 3", "missed it")
    page = tab.submit("story", button, prose="Rain falls.")
    assert "draft has changed" in page.error
    assert (club.turn.number, club.turn.closed) == (2, False)
    assert page.form("story").fields["prose"].strip() == "Rain falls."


def test_a_draft_is_not_marked_as_posted_if_new_prose_changes_it(desk, club):
    page = desk.open("draft").submit("story", "Mark as posted", prose="Rain falls.")
    assert "Copy and post this version" in page.error
    assert (club.turn.closed, club.turn.prose) == (False, "Rain falls.")
    page.submit("story", "Mark as posted").submit("story", "Yes, do it")
    assert club.turn.number == 3


def test_prose_from_a_stale_tab_neither_overwrites_nor_is_lost(desk, club):
    tab = desk.open("draft")
    desk.open("draft").submit("story", prose="The newer words.")
    assert "Other prose" in tab.submit("story", prose="The older words.").error
    assert club.turn.prose == "The newer words."
    club.post()
    assert "The older words." in tab.submit("story", prose="The older words.").html
    assert club.turn.prose == ""


def test_a_question_about_a_hidden_order_is_sent_privately(new_club):
    club = new_club(login=True, orders={"via": "messages"}).begin().play()
    club.whisper("Маша", "move 3 or 4")
    club.run()
    posts = len(club.public_posts())
    Visitor(club.folder, club.clock).open("draft").submit("questionМаша", "Send privately")
    assert [draft.to for draft in club.turn.posted] == ["masha"]
    assert len(club.public_posts()) == posts


def test_a_long_summary_is_offered_part_by_part(desk, club):
    desk.open("settings").submit("forum", forum__max_length="1000")
    page = desk.open("draft").submit("story", prose="Rain falls on the yard.\n" * 60)
    parts = club.draft.parts
    assert len(parts) > 1
    sources = [
        page.tree.get_element_by_id(button.get("data-copy")) for button in page.tree.cssselect("[data-copy]")
    ]
    assert tuple(source.text.removeprefix("\n") for source in sources) == parts
