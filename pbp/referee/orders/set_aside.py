"""Why a post or a message from the roster neither counts nor is asked about."""

from collections import defaultdict
from dataclasses import dataclass
from typing import Literal

from pbp.referee.orders.accounts import Accounts
from pbp.referee.orders.counting import Slot, tally
from pbp.referee.orders.latecomers import latecomers
from pbp.referee.orders.readings import ReadPost, read_posts
from pbp.referee.proof.block import find_markers
from pbp.referee.store.journal import Unread
from pbp.referee.store.table import Table

Reason = Literal[
    "no_order",
    "in_public",
    "replaced",
    "deleted",
    "refused",
    "late",
    "after_the_end",
    "unclear",
    "former_account",
    "untagged",
    "before_opening",
]


@dataclass(frozen=True)
class SetAside:
    who: str
    reason: Reason
    post: str = ""
    """Its id, if it was read."""


def set_aside(table: Table, slots: list[Slot] | None = None) -> list[SetAside]:
    """Of the present turn, in the order seen. `slots` spares a tally to whoever has one."""
    turn, accounts = table.turn, Accounts(table, table.turn)
    by_who = {slot.who: slot for slot in (tally(table, turn) if slots is None else slots)}
    decided = any(slot.decisive for slot in by_who.values())
    posts: dict[tuple[str, str], list[ReadPost]] = defaultdict(list)
    for one in read_posts(table, turn):
        posts[one.version.channel, one.version.post.id].append(one)
    found = [
        SetAside(one.content.who, "before_opening", one.version.post.id)
        for one in (latecomers(table, table.turn_at(0)) if turn.number == 1 else ())
        if (one.version.channel, one.version.post.id) not in posts
    ]
    for *_, last in posts.values():
        post = last.version.post
        if slot := by_who.get(last.content.who):
            own = accounts.is_gm(post) and find_markers(post.text)
            if not own and (reason := _reason(table, slot, last, decided)):
                found.append(SetAside(slot.who, reason, post.id))
        elif not last.content.who and (left := accounts.departed(post.author, post.author_id)):
            found.append(SetAside(left.who, "former_account", post.id))
    return found + [SetAside(one.who, "untagged") for one in turn.all(Unread)]


def _reason(table: Table, slot: Slot, last: ReadPost, decided: bool) -> Reason | None:
    """None if the post, as it `last` stood, counts or waits for the GM's answer."""
    content, reading = last.content, last.content.reading

    def is_this(one: ReadPost | None) -> bool:
        return bool(
            one and one.version.post.id == last.version.post.id and one.content.meaning == content.meaning
        )

    in_time = any(map(is_this, slot.posts))
    adds = in_time and table.game.told_in_prose
    stands = reading.order is not None and (adds or reading.order == str(slot.order))
    if slot.question and (is_this(slot.question.source) or not (in_time or reading.status == "none")):
        return None
    if last.version.gone:
        return "deleted"
    if (
        is_this(slot.source)
        or stands
        or (in_time and reading.status == "none" and (content.requests or content.seed))
    ):
        return None
    if reading.status == "none" and not content.requests:
        return "no_order" if content.private or table.via == "public" else "in_public"
    answers = (one for one in table.turn.rulings if one.who == slot.who and one.through >= last.number)
    if (not in_time or reading.status == "unclear") and any(one.kind == "refuse" for one in answers):
        return "refused"
    if not in_time:
        return "after_the_end" if decided else "late"
    return (
        "unclear"
        if slot.origin == "unclear" and not slot.question and reading.status == "unclear"
        else "replaced"
    )
