"""Getting a draft into the thread once, whatever the forum or the GM does."""

from contextlib import suppress

import pytest

from pbp.errors import PbpError
from pbp.forum.account import sending
from pbp.forum.http.credentials import save_secret
from pbp.referee.outbox import posting


def test_posting_under_another_account_is_done_once_and_explained(new_club, monkeypatch):
    monkeypatch.setattr(sending, "LOOKING_PAUSES", (0,))
    club = new_club(auto_post=True, forum={"login": "RefBot"})
    save_secret(club.folder, password=club.forum.password("RefBot"))
    with suppress(PbpError):
        club.begin().close()
    club.wait(hours=1)
    with pytest.raises(PbpError, match="under the account RefBot"):
        club.run()
    assert sum(post.author == "RefBot" for post in club.forum.posts) == 1


def test_a_post_that_a_moderator_rejected_can_be_sent_again_by_the_gm(new_club):
    club = new_club(login=True, auto_post=True).begin()
    club.forum.moderated = True
    with pytest.raises(PbpError, match="moderator"):
        club.close()
    club.forum.moderated = False
    club.forum.queue.clear()
    club.wait(days=3)
    assert "posted" not in club.run()
    club.post()
    assert club.turn.number == 2


def test_approve_does_not_take_an_unseen_notice_for_the_summary(club):
    club.close()
    club.wait(hours=23)
    club.paste()
    with pytest.raises(PbpError, match="--draft notice"):
        club.act(posting.approve)
