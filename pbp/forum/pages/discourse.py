"""Posts from Discourse's JSON: a topic, a batch of its posts, or the copy inside an HTML page."""

import json
from dataclasses import replace
from datetime import timedelta
from typing import Any

from pbp.forum.errors import Cause, ForumError, NotAThread
from pbp.forum.posts import Page, Post
from pbp.forum.profiles.reading_profile import Profile
from pbp.forum.profiles.selectors import Element, every
from pbp.forum.text.bodies import Texts, post_texts
from pbp.forum.text.dates import read_stamp
from pbp.forum.text.documents import parse_html
from pbp.language.text import visible
from pbp.messages import _

_NOTICE, _WHISPER = 3, 4
_GRACE = timedelta(minutes=15)
"""An early edit makes no new version. Later on, `updated_at` alone proves nothing."""
_SAVING = timedelta(seconds=1)
_SHELL = ('meta[name="generator"][content^="Discourse"], #data-discourse-setup, #data-preloaded',)
_CAUSES: dict[str, Cause] = {
    "not_found": "missing",
    "not_logged_in": "login",
    "invalid_access": "no access",
    "rate_limit": "rate limit",
}


def preloaded_topic(root: Element) -> str | None:
    """The topic's JSON, which Discourse puts in the pages that it serves to browsers."""
    for holder in every(root, ("//*[@id='data-preloaded']",)):
        for key, value in _load(holder.get("data-preloaded") or holder.text or "{}").items():
            if key.removeprefix("topic_").isdigit() and isinstance(value, str):
                return value
    return None


def is_empty_shell(root: Element) -> bool:
    """Its hidden login form is on every page, so it is no sign of a login page."""
    return bool(every(root, _SHELL))


def empty_shell() -> NotAThread:
    return NotAThread(
        "partial",
        _(
            "This Discourse page holds no posts: the browser loads them afterwards. Give pbp the "
            "topic's address, or copy the posts from the screen into the desk."
        ),
    )


def read_topic(source: str, address: str, profile: Profile) -> Page:
    topic = _load(source)
    stream = topic.get("post_stream")
    entries = stream.get("posts") if isinstance(stream, dict) else None
    if not isinstance(entries, list):
        raise NotAThread(_CAUSES.get(str(topic.get("error_type")), "unknown engine"))
    if not entries:
        raise NotAThread("missing")
    # The JSON says which posts are whispers.
    profile = replace(profile, hidden=())
    posts = [(post, entry) for entry in entries if (post := _post(entry, address, profile))]
    listed = topic["post_stream"].get("stream")
    private = topic.get("archetype") == "private_message"
    return Page(
        profile.name,
        tuple(post for post, entry in posts if not _is_flagged(entry)),
        # The stream lists every post of the topic, while a page holds twenty.
        breaks_off=isinstance(listed, list) and entries[-1].get("id") in listed[:-1],
        held=tuple(post for post, entry in posts if _is_flagged(entry)),
        subjects={post.id: str(topic.get("title")) for post, _entry in posts} if private else None,
    )


def _is_flagged(entry: dict[str, Any]) -> bool:
    """Staff are still shown its text."""
    return bool(entry.get("hidden") or entry.get("cooked_hidden"))


def _load(source: str) -> dict[str, Any]:
    try:
        loaded = json.loads(source)
    except RecursionError:
        raise ForumError(
            _("This JSON is nested too deeply to be a Discourse topic. Check the file.")
        ) from None
    except ValueError:
        raise NotAThread("partial") from None
    return loaded if isinstance(loaded, dict) else {}


def _post(entry: Any, address: str, profile: Profile) -> Post | None:
    """None for a system notice and for a deleted post, which staff still see."""
    fields = entry if isinstance(entry, dict) else {}
    if fields.get("post_type") == _NOTICE or fields.get("deleted_at") or fields.get("user_deleted"):
        return None
    if "id" not in fields or "username" not in fields or not isinstance(fields.get("cooked"), str):
        raise NotAThread("partial")
    # In place of a flagged post's text comes a notice, which is not its author's.
    cooked = "" if fields.get("cooked_hidden") else fields["cooked"]
    texts = post_texts(parse_html(f"<body>{cooked}")[0], profile, str(fields.get("raw", "")))
    if fields.get("post_type") == _WHISPER:
        texts = Texts(texts.text, "", texts.words, "")
    written, changed = str(fields.get("created_at")), str(fields.get("updated_at"))
    created = read_stamp(written)
    updated = created if changed == written else read_stamp(changed)
    edited = fields.get("version") not in (None, 1)
    in_grace = created and updated and _SAVING < updated[0] - created[0] <= _GRACE
    return Post(
        id=str(fields["id"]),
        author=visible(str(fields["username"] or "")),
        author_id=str(fields["user_id"]) if fields.get("user_id") else None,
        time=created[0] if created else None,
        edited=edited,
        edited_at=updated[0] if updated and (edited or in_grace) else None,
        page=address,
        **texts._asdict(),
    )
