"""A mock XenForo 2, whose addresses and markup follow its controllers and templates."""
# ruff: noqa: E501

import itertools
import re
from dataclasses import dataclass
from html import escape

from tests.fake_forum import Answer, FakeForum
from tests.fake_pages import bbcode

TOKEN = '<input type="hidden" name="_xfToken" value="1,token">'
EDITOR = '<textarea name="message_html" data-original-name="message"></textarea><noscript><textarea name="message"></textarea></noscript>'
LOGIN = f'<form action="/community/login/login" method="post"><input name="login"><input type="password" name="password"><input type="checkbox" name="remember" value="1">{TOKEN}</form>'


@dataclass
class Conversation:
    id: int
    title: str
    members: tuple
    messages: list


class FakeXenForo(FakeForum):
    """As FakeForum, with `converse` for messages, and `two_step`."""

    def __init__(self):
        super().__init__(page_size=20)
        self.thread_url = f"{self.url}/community/threads/the-game.1/"
        self.conversations, self.two_step = [], False
        self._numbers = itertools.count(1)

    def message(self, sender, to, subject, text, time=None):
        self.conversations.append(Conversation(next(self._numbers), subject, (sender, to), []))
        return self.converse(self.conversations[-1], sender, text, time)

    def converse(self, conversation, sender, text, time=None):
        conversation.messages.append(self._write(sender, text, time))
        return conversation.messages[-1].id

    def _route(self, request):
        path, form = request.path.removeprefix("/community/"), request.form
        viewer = self._sessions.get(request.headers.get("Cookie"))
        if request.method == "POST" and form.get("_xfToken") != "1,token":
            return _error(
                "Security error occurred. Please press back, refresh the page, and try again.", viewer, 400
            )
        if path.startswith("login/"):
            return self._log_in(path, form)
        if path == "threads/the-game.1/add-reply":
            return self._add_reply(form, viewer)
        if path.startswith("threads/"):
            posts = self.posts + [post for post in self.queue if post.author == viewer]
            reply = f'<form action="{self.thread_url}add-reply" method="post">{EDITOR}{TOKEN}</form>' * bool(
                viewer
            )
            return _frame(self._paged(path, posts, _post) + reply, viewer)
        if not viewer:
            return _frame(LOGIN, viewer, status=403)
        return self._conversation_pages(path, form, viewer) if path else _frame("", viewer)

    def _log_in(self, path, form):
        if path == "login/two-step":
            return _frame('<form action="/community/login/two-step"><input name="code"></form>', None)
        if not form:
            return _frame(LOGIN, None)
        if form["password"] != self.password(form["login"]):
            return _frame(
                f'<div class="blockMessage blockMessage--error">Incorrect password. Please try again.</div>{LOGIN}',
                None,
            )
        if self.two_step:
            return Answer("", 303, {"Location": "/community/login/two-step"})
        cookie = f"xf_user={len(self._sessions)}"
        self._sessions[cookie] = form["login"]
        return Answer("", 303, {"Location": "/community/", "Set-Cookie": f"{cookie}; Path=/"})

    def _add_reply(self, form, viewer):
        if self.flood:
            self.flood -= 1
            return _error("You must wait at least 17 seconds before performing this action.", viewer)
        if "message_html" in dict(self.log[-1].fields):
            return _error("Please enter a valid message.", viewer)
        post = self._write(viewer, form["message"], None, held=self.moderated)
        (self.queue if post.held else self.posts).append(post)
        return Answer("", 303, {"Location": f"{self.thread_url}#post-{post.id}"})

    def _conversation_pages(self, path, form, viewer):
        if path == "conversations/add" and form:
            self.message(viewer, form["recipients"], form["title"], form["message"])
            return Answer("", 303, {"Location": "/community/conversations/"})
        if path == "conversations/add":
            return _frame(
                f'<form method="post"><input name="recipients"><input name="title" maxlength="100">{EDITOR}{TOKEN}</form>',
                viewer,
            )
        mine = [one for one in self.conversations if viewer in one.members]
        if number := re.match(r"conversations/talk\.(\d+)/", path):
            (one,) = [one for one in mine if one.id == int(number[1])]
            return _frame(
                f'<h1 class="p-title-value">{escape(one.title)}</h1>{self._paged(path, one.messages, _message)}',
                viewer,
            )
        mine.sort(key=lambda one: -int(one.messages[-1].id))
        return _frame(self._paged(path, mine, self._row), viewer, "conversation_list")

    def _paged(self, path, items, draw):
        base, _, number = path.partition("page-")
        page, link = (
            int(number or 1),
            f'<a class="pageNav-jump pageNav-jump--{{}}" href="/community/{base}page-{{}}">Go</a>',
        )
        pager = link.format("prev", page - 1) * (page > 1) + link.format("next", page + 1) * (
            page * self.page_size < len(items)
        )
        return pager + "".join(map(draw, items[(page - 1) * self.page_size : page * self.page_size]))

    def _row(self, one):
        names = "".join(
            f'<li><a class="username" data-user-id="{self._members.get(name, 1)}">{escape(name)}</a></li>'
            for name in one.members
        )
        return f"""<div class="structItem structItem--conversation"><a class="structItem-title" href="/community/conversations/talk.{one.id}/unread">{escape(one.title)}</a>
<ul class="structItem-parts">{names}</ul><div class="structItem-cell--meta"><dl><dt>Replies</dt><dd>{len(one.messages) - 1}</dd></dl></div>
<time class="structItem-latestDate" datetime="{one.messages[-1].time:%FT%T%z}">A moment ago</time></div>"""


def _frame(content, viewer, template="", status=200):
    return Answer(
        f'<!DOCTYPE html><html id="XF" data-template="{template}" data-logged-in="{str(bool(viewer)).lower()}"><head><meta charset="utf-8"></head><body><div class="p-body-pageContent">{content}</div></body></html>',
        status,
    )


def _error(words, viewer, status=200):
    return _frame(f'<div class="blockMessage">{words}</div>', viewer, "error", status)


def _inside(post):
    notice = '<div class="messageNotice messageNotice--moderated">Awaiting approval.</div>' * post.held
    return f"""<h4 class="message-name"><a class="username" data-user-id="{post.author_id}">{escape(post.author)}</a></h4>
<header class="message-attribution"><time datetime="{post.time:%FT%T%z}">Then</time></header>{notice}
<article class="message-body"><div class="bbWrapper">{bbcode(post.text).replace("<p>Code: ", '<p class="bbCodeBlock-title">')}</div></article>"""


def _post(post):
    return f'<article class="message message--post" data-author="{escape(post.author)}" data-content="post-{post.id}">{_inside(post)}</article>'


def _message(post):
    return f'<article class="message message--conversationMessage"><span id="convMessage-{post.id}"></span>{_inside(post)}</article>'
