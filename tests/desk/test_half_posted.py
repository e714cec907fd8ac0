"""No front end invites the GM to post again what the forum has, or may have."""

import pytest

from pbp.errors import PbpError
from pbp.forum.account import sending
from pbp.referee.gm import rulings
from pbp.referee.outbox import posting
from pbp.referee.status.saved_status import kept_status
from tests.club import GM
from tests.command import pbp
from tests.desk.visitor import Visitor


def advice(club):
    return kept_status(club.folder), (club.folder / "drafts" / "notes.txt").read_text("utf-8")


def files(club):
    return sorted(path.name for path in (club.folder / "drafts").glob("turn-*"))


@pytest.mark.parametrize("fate", ["for a moderator", "may already have"])
def test_a_post_in_transit_is_not_offered(new_club, monkeypatch, fate):
    monkeypatch.setattr(sending, "LOOKING_PAUSES", (0,))
    club = new_club(login=True).begin()
    club.close()
    club.forum.moderated = True
    club.forum.fail("lost request", when="POST /posting", times=int(fate == "may already have"))
    with pytest.raises(PbpError):
        club.post()
    assert files(club) == []
    assert all(fate in text and "post the draft" not in text for text in advice(club))
    shown = pbp("draft", cwd=club.folder, code=1)
    assert (shown.stdout, fate in shown.stderr) == ("", True)
    assert pbp("draft", "--draft", "summary", cwd=club.folder).stdout.strip() == club.text
    desk = Visitor(club.folder, club.clock)
    for page in (desk.open("/"), desk.open("draft")):
        assert (fate in page.text, "Review and post" in page.text) == (True, False)
    assert page.tree.cssselect("details:not([open]) [data-copy]") == page.tree.cssselect("[data-copy]")


def test_only_the_parts_that_the_thread_lacks_are_offered(new_club):
    club = new_club(forum={"max_length": 1000}).begin()
    club.close()
    first, *rest = club.draft.parts
    club.say(GM, first)
    club.run()
    assert files(club) == [f"turn-001-summary-{n}-of-{len(rest) + 1}.txt" for n in range(2, len(rest) + 2)]
    assert all("post only part" in text and "summary-1-of" not in text for text in advice(club))
    assert pbp("draft", cwd=club.folder).stdout.strip() == "\n".join(rest)
    page = Visitor(club.folder, club.clock).open("/").follow("Post the rest")
    assert [area.text.strip() for area in page.tree.cssselect("textarea.code")] == rest
    assert len(page.tree.cssselect("[data-copy]")) == len(rest)


def test_the_rest_follows_once_a_moderator_lets_the_first_part_through(new_club):
    club = new_club(login=True, forum={"max_length": 1000}).begin()
    club.close()
    club.forum.moderated = True
    with pytest.raises(PbpError, match="moderator"):
        club.post()
    assert (club.run(), club.run()) == (["moderated"], [])
    club.forum.moderated = False
    club.say(GM, club.draft.parts[0])
    club.run()
    assert (club.turn.number, club.verify().turns) == (2, 1)


def test_the_history_offers_a_corrected_turns_summary_and_each_erratum(club):
    posts = [club.forum.posts[-1].text]
    for cell in (2, 3):
        club.act(rulings.correct, "Ваня", f"start {cell}", "misread")
        posts.append(club.text)
        club.paste()
    tree = Visitor(club.folder, club.clock).open("history").tree
    ids = [button.get("data-copy") for button in tree.cssselect("#turn-1 [data-copy]")]
    assert [tree.get_element_by_id(one).text.strip() for one in ids] == posts


def test_a_finished_game_can_be_checked_for_the_summary_that_it_lacks(new_club):
    club = new_club(options={"rounds": 1, "overtime": 0}).begin()
    while club.close() and not club.draft.outcome.standing.over:
        club.paste()
    summary = club.act(posting.approve, anyway=True)
    club.run()
    club.say(GM, summary.parts[0])
    page = Visitor(club.folder, club.clock).open("turn").submit("step", "Check the forum")
    assert (club.notes, "Check the forum" in page.texts("button")) == ([], False)
