"""What a person must see before a summary goes out: likely readings, and posts read as no order."""

from dataclasses import dataclass

from pbp.referee.orders.counting import Slot
from pbp.referee.orders.readings import ReadPost, read_posts
from pbp.referee.store.table import Table


@dataclass(frozen=True)
class Doubts:
    """One player's posts."""

    likely: tuple[ReadPost, ...]
    no_order: tuple[ReadPost, ...]

    def __bool__(self) -> bool:
        return bool(self.likely or self.no_order)


def doubts(table: Table, slots: list[Slot]) -> dict[str, Doubts]:
    """For each player. Late posts are among them, since one may object to a read-back."""
    latest = {(one.version.channel, one.version.post.id): one for one in read_posts(table, table.turn)}
    sources = {slot.source.number for slot in slots if slot.source}  # Such as a bare cell, read in context.
    no_order: dict[str, list[ReadPost]] = {}
    for one in latest.values():
        if one.content.reading.status == "none" and one.words and one.number not in sources:
            no_order.setdefault(one.content.who, []).append(one)
    return {
        slot.who: Doubts(slot.likely_from if slot.likely else (), tuple(no_order.get(slot.who, ())))
        for slot in slots
    }
