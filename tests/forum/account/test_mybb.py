"""MyBB's main path, on small pages of our own."""

import pytest

from pbp.forum.account.outcomes import HeldForModeration
from pbp.forum.http.credentials import Credentials
from tests.fake_forum import Answer, LoopbackServer
from tests.forum.visits import publish, requests_to, stored_in, visit

LOGIN = '<form method="post"><input name="username"><input type="password" name="password"></form>'
EDITOR = '<form method="post"><input name="to"><textarea name="message"></textarea></form>'
# The list lies inside the layout's table, and its first message is from the forum itself.
INBOX = """<form name="pmForm"><table><tr><td><table>
<tr><td><a href="private.php?action=read&amp;pmid=9">pbp notice</a></td><td>MyBB Engine</td></tr>
<tr><td><a href="private.php?action=read&amp;pmid=8">pbp orders</a></td>
<td><a href="member.php?action=profile&amp;uid=3">Маша</a></td></tr></table></td></tr></table></form>"""
MESSAGE = """<span class="post_date"><span title="01-13-2027, 09:00 PM">1 hour ago</span></span>
<div class="post_body"><blockquote class="mycode_quote">hold</blockquote>move 3</div>"""


class SmallMyBB(LoopbackServer):
    """The GM's replies merge into post 5."""

    def __init__(self):
        super().__init__(self._route)
        self.texts, self.refusals, self.banner = ["Part one"], [], ""
        self.after_reply = "showthread.php?tid=1&amp;pid=5#pid5"

    def visit(self, **options):
        return visit(f"{self.url}/showthread.php?tid=1", Credentials("gm", "secret"), **options)

    def _route(self, request):
        onward, headers = "", {"ETag": '"1"'}
        body = '<a href="member.php?action=logout">Out</a>' if "Cookie" in request.headers else ""
        if request.form.get("password") == "secret":
            onward, headers = "index.php", {"Set-Cookie": "mybbuser=1"}
        elif "member.php" in request.path:
            body += LOGIN
        elif request.form and self.refusals:
            body += f'<div class="error"><ul><li>{self.refusals.pop()}</li></ul></div>{EDITOR}'
        elif "newreply" in request.path and request.form:
            self.texts.append(request.form["message"])
            onward = self.after_reply
        elif request.form:
            onward = "private.php"
        elif "newreply" in request.path or "action=send" in request.path:
            body += EDITOR
        elif "private.php" in request.path:
            body += MESSAGE if "pmid" in request.path else INBOX
        else:
            body += f'{self.banner}<div class="post" id="post_5">'
            body += '<div class="author_information"><strong>gm</strong></div>'
            body += f'<div class="post_body" id="pid_5">{"<hr>".join(self.texts)}</div></div>'
        head = f'<meta http-equiv="refresh" content="2;URL={onward}">' if onward else ""
        return Answer(f"<html><head>{head}</head><body>{body}</body></html>", headers=headers)


@pytest.fixture
def mybb():
    with SmallMyBB() as server:
        yield server


def test_it_logs_in_waits_out_flood_control_and_confirms_a_merged_reply(mybb):
    slept, mybb.refusals = [], ["Please wait 7 more seconds."]
    assert publish(mybb.visit(sleep=slept.append), "Part two").id == "5"
    assert (mybb.texts, slept) == (["Part one", "Part two"], [8])


def test_a_reply_that_leads_to_the_thread_and_not_to_itself_awaits_a_moderator(mybb):
    mybb.after_reply = "showthread.php?tid=1"
    with pytest.raises(HeldForModeration):
        publish(mybb.visit(), "Part two")


def test_a_message_with_no_sender_is_not_put_down_to_its_neighbours(mybb):
    (message,) = mybb.visit().inbox(lambda envelope: envelope.sender == "Маша")
    assert (message.id, message.author_id, message.words) == ("8", "3", "move 3")
    assert f"{message.time:%F %R}" == "2027-01-13 21:00"


def test_a_message_is_sent(mybb):
    mybb.visit().send_message("Маша", "Turn", "Text")
    assert [request.form["to"] for request in requests_to(mybb, "POST /private.php")] == ["Маша"]


def test_a_page_with_a_notice_of_private_mail_is_not_stored(mybb, tmp_path):
    mybb.banner = '<div id="pm_notice">A message titled PRIVATE</div>'
    mybb.visit(cache=tmp_path).thread()
    assert "PRIVATE" not in stored_in(tmp_path)
