"""A turn's posts, each as the list of its versions: which is which, and which came first."""

from collections import defaultdict
from dataclasses import replace
from datetime import datetime

from pbp.forum.posts import number
from pbp.referee.orders.readings import ReadPost, read_posts
from pbp.referee.store.journal import PUBLIC
from pbp.referee.store.table import Table
from pbp.referee.store.turn import Turn


def posts_by_actor(table: Table, turn: Turn) -> dict[str, list[list[ReadPost]]]:
    """Each post as the list of its versions."""
    posts: dict[str, dict[tuple[str, str], list[ReadPost]]] = defaultdict(lambda: defaultdict(list))
    for one in read_posts(table, turn):
        posts[one.content.who][one.version.channel, one.version.post.id].append(one)
    return defaultdict(list, {who: list(own.values()) for who, own in posts.items()})


def dated_from_its_meaning(versions: list[ReadPost]) -> ReadPost:
    """The last version, under the number of the first to say the same: mending a typo asks nothing anew."""
    latest = versions[-1]
    for one in reversed(versions):
        if one.content.meaning != versions[-1].content.meaning:
            break
        latest = replace(latest, number=one.number)
    return replace(latest, first=versions[0].number)


def under_a_likely_edit(versions: list[ReadPost]) -> list[ReadPost]:
    """The post's earlier orders, oldest first, that only a likely reading has been edited over."""
    found: list[ReadPost] = []
    latest = dated_from_its_meaning(versions)
    while latest.content.reading.order and not latest.content.reading.sure:
        versions = [one for one in versions if one.number < latest.number]
        if not (versions and versions[-1].content.reading.order):
            break
        found.insert(0, latest := dated_from_its_meaning(versions))
    return found


def in_order_of_posting(posts: list[ReadPost]) -> list[ReadPost]:
    """By the forum's times where every post has one, and then as first seen.

    Pages are pasted in any order, so the forum's numbers come before that.
    """
    timed = all(one.version.post.time for one in posts)
    numbered = len({one.version.channel for one in posts}) == 1 and all(
        one.version.pasted and number(one.version.post.id) for one in posts
    )
    return sorted(
        posts,
        key=lambda one: (
            one.version.post.time if timed else datetime.min,
            number(one.version.post.id) if numbered else 0,
            one.first,
        ),
    )


def edited_since(earlier: ReadPost, later: ReadPost) -> bool:
    edit, posted = earlier.version.post.edited_at, later.version.post
    last_word = posted.edited_at or posted.time
    seen_to_change = earlier.number > max(earlier.first, later.number)
    unseen_edit = earlier.number == earlier.first and earlier.version.seen >= later.version.seen
    return seen_to_change or bool(unseen_edit and edit and last_word and edit > last_word)


def without_pasted_copies(posts: list[list[ReadPost]]) -> list[list[ReadPost]]:
    """A post that came in two ways counts once: as the forum has it, if it was polled."""

    def likeness(one: ReadPost) -> set[object]:
        time = one.version.post.time
        signs = (one.content.text.strip(), time and time.timestamp() // 60)
        return {(one.version.channel == PUBLIC, sign) for sign in signs if sign}

    polled = {
        sign for versions in posts for one in versions if not one.version.pasted for sign in likeness(one)
    }
    kept: list[list[ReadPost]] = []
    for versions in posts:
        pasted = all(one.version.pasted for one in versions)
        if pasted and likeness(versions[-1]) & polled:
            continue
        if twin := pasted and next((other for other in kept if _is_copy(versions[0], other)), None):
            twin[:] = sorted(twin + versions, key=lambda one: one.number)
        else:
            kept.append(list(versions))
    return kept


def _is_copy(new: ReadPost, versions: list[ReadPost]) -> bool:
    """Whether one post was pasted both as plain text and with its page, which gives it two ids."""
    post, last = new.version.post, versions[-1].version
    if any(one.version.post.is_text == post.is_text for one in versions):
        return False
    if not (last.pasted and last.channel == new.version.channel):
        return False
    if not any(one.content.text.split() == new.content.text.split() for one in versions):
        return False
    if post.time and last.post.time:
        return post.time.timestamp() // 60 == last.post.time.timestamp() // 60
    # An order said again may be a change of mind, and counting it twice does no harm.
    return bool(new.content.requests)
