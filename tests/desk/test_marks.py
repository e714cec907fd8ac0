"""Second thoughts at the desk: reopening a turn, and what was really posted."""

from datetime import UTC, datetime

import pytest
from playwright.sync_api import expect

from pbp.referee.gm import rulings, timing
from pbp.referee.outbox import shown_draft
from tests.desk.chromium import browser, page  # noqa: F401
from tests.desk.running import running_desk
from tests.desk.visitor import Visitor
from tests.pasting import in_round_one


@pytest.fixture
def by_hand(tmp_path):
    club = in_round_one(tmp_path / "game", start=datetime.now(UTC))
    club.act(timing.close_now)
    return club


@pytest.mark.parametrize("button", ["Extend the deadline", "Reopen the turn", "Draft a reminder"])
def test_a_rolled_turn_can_still_be_reopened_extended_or_reminded_of(desk, club, button):
    club.close()
    assert not desk.open("turn").submit("timing", button).error
    assert (club.turn.phase, club.draft.kind) == ("open", "notice")


def test_an_extension_locks_orders_if_the_box_is_ticked(desk, club):
    club.say("Ваня", "Order: hold")
    desk.open("turn").submit("timing", "Extend the deadline", lock="true")
    assert club.turn.rulings[-1].locked == ("Ваня",)


def test_marking_asks_first_and_can_be_taken_back(desk, club):
    club.close()
    asked = desk.open("draft").submit("story", "Mark as posted")
    assert ("not in the thread" in asked.error, club.turn.number) == (True, 2)
    asked.submit("story", "Yes, do it")
    assert club.turn.number == 3
    desk.open("draft").submit("marked")
    assert (club.turn.number, club.draft.kind) == (2, "summary")


def test_orders_pasted_under_a_forgotten_summary_raise_the_question(by_hand):
    copied, desk = by_hand.act(shown_draft), Visitor(by_hand.folder, by_hand.clock)
    assert "Is the summary already out?" in desk.open("turn").submit("paste", text="ivan: hold").text
    desk.open("draft").submit("story", "Mark as posted")
    assert by_hand.look(lambda table: table.turn_at(2).summary) == copied
    assert by_hand.questions == {"Ваня": "which_turn"}


def test_a_deleted_summary_and_a_post_that_is_set_aside_are_shown(desk, club):
    club.forum.delete(club.forum.posts[-1].id)
    club.say("Ваня", "Order: hold")
    club.say("Ваня", "Order: move 3")
    club.run()
    assert "a later order replaced it" in desk.open("turn").text
    (text,) = desk.open("draft").tree.cssselect("textarea[readonly]")
    assert text.text.strip() == club.look(lambda table: table.turn_at(1).summary.parts[0])


def test_the_text_that_was_copied_is_the_one_that_is_marked(by_hand, page):  # noqa: F811
    copied = by_hand.draft
    with running_desk(by_hand.folder) as address:
        page.goto(address)
        page.get_by_role("link", name="Review and post").click()
        page.get_by_role("button", name="Copy").click()
        expect(page.get_by_role("button", name="Copied")).to_be_visible()
        by_hand.act(rulings.enter_order, "Ваня", "hold", "by phone")
        page.reload()
        page.get_by_role("button", name="Mark as posted").click()
        expect(page.get_by_role("alert")).to_contain_text("has changed")
        page.get_by_role("button", name="I posted the text that I copied").click()
        expect(page.get_by_text("Round 2").first).to_be_visible()
    assert by_hand.look(lambda table: table.turn_at(2).summary) == copied
