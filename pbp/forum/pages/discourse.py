"""Posts from Discourse's JSON: a topic, a batch of its posts, or the copy inside an HTML page."""

import json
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


def read_topic(source: str, address: str, profile: Profile) -> Page:
    topic = _load(source)
    stream = topic.get("post_stream")
    entries = stream.get("posts") if isinstance(stream, dict) else None
    if not isinstance(entries, list):
        raise NotAThread(_CAUSES.get(str(topic.get("error_type")), "unknown engine"))
    if not entries:
        raise NotAThread("missing")
    posts = (_post(entry, address, profile) for entry in entries)
    return Page(profile.name, tuple(filter(None, posts)))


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
    texts = post_texts(parse_html(f"<body>{cooked}")[0], profile)
    if fields.get("post_type") == _WHISPER:
        texts = Texts(texts.text, "", texts.words, "")
    created, updated = (read_stamp(str(fields.get(key))) for key in ("created_at", "updated_at"))
    edited = fields.get("version") not in (None, 1)
    return Post(
        id=str(fields["id"]),
        author=visible(str(fields["username"] or "")),
        author_id=str(fields["user_id"]) if fields.get("user_id") else None,
        time=created[0] if created else None,
        edited=edited,
        edited_at=updated[0] if edited and updated else None,
        page=address,
        **texts._asdict(),
    )
