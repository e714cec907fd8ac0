"""Discourse through its JSON: topics, private messages and new posts."""

import json
import re
from collections.abc import Collection, Iterator, Mapping
from dataclasses import replace
from typing import Any
from urllib.parse import quote, urlencode

from pbp.forum.account.forms import Screen, refuse_status
from pbp.forum.account.identity import Visitor
from pbp.forum.account.inbox import MAX_INBOX_PAGES, Envelope, Wanted
from pbp.forum.account.sending import Outcome, Refused, Taken, deliver, forum_says, held
from pbp.forum.errors import LOG_IN_AGAIN, ForumError, NotAThread
from pbp.forum.http.cache import Cache
from pbp.forum.http.exchange import Reply
from pbp.forum.pages.discourse import read_topic
from pbp.forum.pages.whole_thread import Bookmark, Shifted, precedes
from pbp.forum.posts import Page, Post
from pbp.language.text import visible
from pbp.messages import ByFrontEnd, Setting, _

BATCH = 20
_GIVE_A_KEY = ByFrontEnd(terminal=_("Give the key with `pbp login --api-key`."), desk=LOG_IN_AGAIN)
_TOPIC = re.compile(r"(.*?)/t/(?:[^/?#]*[^/?#\d][^/?#]*/)?(\d+)")


def is_topic(url: str) -> bool:
    return bool(_TOPIC.match(url))


def _site_and_topic(url: str) -> tuple[str, str]:
    if parts := _TOPIC.match(url):
        return parts[1], parts[2]
    raise ForumError(
        _("A Discourse topic's address looks like https://site/t/name/123. Copy it from the browser.")
    )


def _loaded(reply: Reply) -> dict[str, Any]:
    try:
        loaded = json.loads(reply.body)
    except (ValueError, RecursionError):
        loaded = None
    return loaded if isinstance(loaded, dict) else {}


def _listed(holder: Any, key: str) -> list[Any]:
    items = holder.get(key) if isinstance(holder, dict) else None
    return items if isinstance(items, list) else []


class Discourse:
    def __init__(self, visitor: Visitor, cache: Cache) -> None:
        self._visitor, self._gateway, self._cache = visitor, visitor.gateway, cache
        self._site, self._topic = _site_and_topic(visitor.thread_url)
        credentials = visitor.credentials
        self._username = (credentials.username or "") if credentials else ""
        if credentials and credentials.api_key:
            self._gateway.secret_headers = {visitor.account.key_header: credentials.api_key}
            # Discourse does not decode this header, and needs none with a key that is for one user.
            if self._username and self._username.isascii():
                self._gateway.secret_headers["Api-Username"] = self._username
        elif credentials:
            self._username = self._signed_in_as()

    def _signed_in_as(self) -> str:
        try:
            user = _loaded(self._get("/session/current.json")).get("current_user")
        except NotAThread as error:
            if error.cause not in ("missing", "login", "no access"):
                raise
            user = None
        if not isinstance(user, dict):
            raise NotAThread(
                "login",
                _("Discourse treats pbp as a guest. It takes an API key or fresh cookies, not a password."),
                _GIVE_A_KEY,
            )
        return str(user.get("username"))

    def _get(self, path: str) -> Reply:
        reply = self._visitor.get(self._site + path)
        if self._gateway.secret_headers and reply.status == 403 and _complaint(reply):
            raise NotAThread(
                "no access",
                _(
                    "Discourse refuses the API key, or its account may not read this. Check {setting}.",
                    setting=Setting("forum.login"),
                ),
                _GIVE_A_KEY,
            )
        refuse_status(reply)
        if not _loaded(reply):
            cause = "partial" if reply.body.lstrip()[:1] == b"{" else Screen(reply).refusal().cause
            raise NotAThread("login" if cause == "unknown engine" else cause)
        if self._visitor.login:
            self._visitor.login.keep()
        return reply

    def _page(self, reply: Reply, topic: str) -> Page:
        return read_topic(
            reply.body.decode(errors="replace"), f"{self._site}/t/{topic}", self._visitor.profile
        )

    def page(self, url: str) -> Page:
        topic = _site_and_topic(url)[1]
        return self._page(self._get(f"/t/{topic}.json"), topic)

    def thread(self, url: str, since: Bookmark | None) -> list[Post]:
        topic = _site_and_topic(url)[1]
        reply = self._get(f"/t/{topic}.json")
        posts = {post.id: post for post in self._page(reply, topic).posts}
        stream = _loaded(reply)["post_stream"]
        ids = list(map(str, _listed(stream, "stream")))
        if not ids:
            raise ForumError(
                _("This topic is too long for Discourse to list its posts. Carry on in a new one.")
            )
        if since:
            later = (place for place, key in enumerate(ids) if not precedes(key, since.post_id))
            ids = ids[ids.index(since.post_id) if since.post_id in ids else next(later, len(ids) - 1) :]
        given = {str(entry.get("id")) for entry in stream["posts"]}
        lacking = [key for key in ids if key not in given]
        for start in range(0, len(lacking), BATCH):
            batch = lacking[start : start + BATCH]
            reply = self._get(f"/t/{topic}/posts.json?{urlencode([('post_ids[]', key) for key in batch])}")
            if len(_listed(_loaded(reply).get("post_stream"), "posts")) < len(batch):
                raise Shifted
            posts |= {post.id: post for post in self._page(reply, topic).posts}
        return [posts[key] for key in ids if key in posts]

    def inbox(self, wanted: Wanted, known: Collection[str]) -> list[Post]:
        """Conversations that have grown, and each sender's latest, which may have been edited."""
        before = self._cache.note("conversations", self._site) or {}
        now, heard_from, messages = {}, set[str](), []
        for topic, senders in self._conversations(wanted):
            key, length = str(topic.get("id")), topic.get("highest_post_number")
            had, ids = before.get(key, (None, []))
            if had != length or not heard_from >= senders or any(one not in known for one in ids):
                posts = [post for post in self.thread(f"/t/{key}", None) if post.author_id in senders]
                messages += [replace(post, page="") for post in posts]
                ids = [post.id for post in posts]
            heard_from |= senders
            now[key] = [length, ids]
        self._cache.set_note("conversations", self._site, now)
        return sorted(messages, key=lambda post: (len(post.id), post.id))

    def _conversations(self, wanted: Wanted) -> Iterator[tuple[Mapping[str, Any], set[str]]]:
        for number in range(MAX_INBOX_PAGES):
            listing = _loaded(
                self._get(f"/topics/private-messages/{quote(self._username)}.json?page={number}")
            )
            if not isinstance(listing.get("topic_list"), dict):
                raise NotAThread("partial")
            names = {
                str(user.get("id")): visible(str(user.get("username"))) for user in _listed(listing, "users")
            }
            for topic in _listed(listing["topic_list"], "topics"):
                posters = (str(poster.get("user_id")) for poster in _listed(topic, "posters"))
                envelopes = (
                    Envelope(str(topic.get("id")), names.get(key, ""), key, visible(str(topic.get("title"))))
                    for key in posters
                )
                if senders := {
                    str(one.sender_id) for one in envelopes if one.sender != self._username and wanted(one)
                }:
                    yield topic, senders
            if not listing["topic_list"].get("more_topics_url"):
                return

    def try_reply(self, text: str) -> Outcome:
        return self._create({"topic_id": self._topic, "raw": text})

    def try_message(self, to: str, subject: str, text: str) -> Outcome:
        return self._create(
            {"archetype": "private_message", "target_recipients": to, "title": subject, "raw": text}
        )

    def _create(self, fields: Mapping[str, str]) -> Outcome:
        if not self._gateway.secret_headers:
            raise ForumError(_("Posting on Discourse needs an API key."), _GIVE_A_KEY)
        return deliver(
            lambda: self._gateway.post(f"{self._site}/posts.json", list(fields.items()), {}), _judge
        )


def _complaint(reply: Reply) -> str:
    return " ".join(map(str, _listed(_loaded(reply), "errors")))[:300]


def _judge(reply: Reply) -> Outcome:
    answer = _loaded(reply)
    if answer.get("action") == "enqueued":
        raise held()
    if reply.status >= 400:
        return Refused(forum_says(_complaint(reply) or f"HTTP {reply.status}"))
    return Taken(None if answer else NotAThread("partial"))
