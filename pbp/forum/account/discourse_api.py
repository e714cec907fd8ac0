"""Discourse through its JSON: topics, private messages and new posts."""

import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from typing import Any
from urllib.parse import quote, urlencode

from pbp.forum.account.discourse_session import DiscourseSession, complaint, listed, loaded, site_and_topic
from pbp.forum.account.inbox import MAX_INBOX_PAGES, Envelope, ListName, Row
from pbp.forum.account.sending import Outcome, Refused, Taken, deliver, forum_says, held
from pbp.forum.account.visitor import Visitor
from pbp.forum.errors import ForumError, NotAThread
from pbp.forum.http.exchange import Reply
from pbp.forum.pages.discourse import read_topic
from pbp.forum.pages.whole_thread import Bookmark, Shifted
from pbp.forum.posts import Page, Post, precedes
from pbp.language.text import visible
from pbp.messages import _

BATCH = 20
_IN_A_ROW = re.compile(r"consecutive|подряд|последовательн", re.I)
_REPLIES_IN_A_ROW = _(
    "Discourse refuses a fourth reply in a row, unless you opened the topic yourself or are "
    "staff. Ask a player to post something when that happens, or move the game to a topic of "
    "your own."
)


class Discourse:
    """It is also the `Listing` of the GM's conversations."""

    name: ListName = "inbox"
    is_only_list = True

    def __init__(self, visitor: Visitor) -> None:
        self._session, self._profile = DiscourseSession(visitor), visitor.profile
        self._topic = site_and_topic(visitor.thread_url)[1]
        self.opened_by = ""
        """Who opened the game's topic, once it has been read."""

    def _page(self, reply: Reply, topic: str) -> Page:
        return read_topic(
            reply.body.decode(errors="replace"), f"{self._session.site}/t/{topic}", self._profile
        )

    def _get_topic(self, topic: str) -> Reply:
        return self._session.get(f"/t/{topic}.json?include_raw=true")

    def page(self, url: str) -> Page:
        topic = site_and_topic(url)[1]
        return self._page(self._get_topic(topic), topic)

    def thread(self, url: str, since: Bookmark | None) -> Page:
        topic = site_and_topic(url)[1]
        reply = self._get_topic(topic)
        pages = [self._page(reply, topic)]
        stream = loaded(reply)["post_stream"]
        ids = list(map(str, listed(stream, "stream")))
        if not ids:
            raise ForumError(
                _("This topic is too long for Discourse to list its posts. Carry on in a new one.")
            )
        if topic == self._topic:
            self.opened_by = str(stream["posts"][0].get("username"))
        if since:
            later = (place for place, key in enumerate(ids) if not precedes(key, since.post_id))
            ids = ids[ids.index(since.post_id) if since.post_id in ids else next(later, len(ids) - 1) :]
        given = {str(entry.get("id")) for entry in stream["posts"]}
        lacking = [key for key in ids if key not in given]
        for start in range(0, len(lacking), BATCH):
            batch = [("post_ids[]", key) for key in lacking[start : start + BATCH]]
            reply = self._session.get(f"/t/{topic}/posts.json?{urlencode(batch)}&include_raw=true")
            if len(listed(loaded(reply).get("post_stream"), "posts")) < len(batch):
                raise Shifted
            pages.append(self._page(reply, topic))
        posts = {post.id: post for page in pages for post in page.posts}
        flagged = tuple(post for page in pages for post in page.held if post.id in ids)
        return Page(self._profile.name, tuple(posts[key] for key in ids if key in posts), held=flagged)

    def pages(self) -> Iterator[Sequence[Row]]:
        me = self._session.username
        for number in range(MAX_INBOX_PAGES):
            listing = loaded(self._session.get(f"/topics/private-messages/{quote(me)}.json?page={number}"))
            if not isinstance(listing.get("topic_list"), dict):
                raise NotAThread("partial")
            names = {
                str(user.get("id")): visible(str(user.get("username"))) for user in listed(listing, "users")
            }
            yield [_row(topic, names, me) for topic in listed(listing["topic_list"], "topics")]
            if not listing["topic_list"].get("more_topics_url"):
                return

    def open(self, row: Row) -> list[Post]:
        return [replace(post, page="") for post in self.thread(f"/t/{row.id}", None).posts]

    def try_reply(self, text: str) -> Outcome:
        return self._create({"topic_id": self._topic, "raw": text})

    def try_message(self, to: str, subject: str, text: str) -> Outcome:
        return self._create(
            {"archetype": "private_message", "target_recipients": to, "title": subject, "raw": text}
        )

    def _create(self, fields: Mapping[str, str]) -> Outcome:
        return deliver(self._session.post("/posts.json", fields), _judge)


def _row(topic: Mapping[str, Any], names: Mapping[str, str], me: str) -> Row:
    key, title = str(topic.get("id")), visible(str(topic.get("title")))
    posters = (str(poster.get("user_id")) for poster in listed(topic, "posters"))
    envelopes = (Envelope(key, names.get(poster, ""), poster, title) for poster in posters)
    latest = f"{topic.get('highest_post_number')} {topic.get('bumped_at')}"
    return Row(key, tuple(one for one in envelopes if one.sender.casefold() != me.casefold()), latest=latest)


def _judge(reply: Reply) -> Outcome:
    answer = loaded(reply)
    if answer.get("action") == "enqueued":
        raise held()
    if reply.status >= 400:
        said = complaint(reply) or f"HTTP {reply.status}"
        return Refused(ForumError(forum_says(said), _REPLIES_IN_A_ROW if _IN_A_ROW.search(said) else ""))
    return Taken(None if answer else NotAThread("partial"))
