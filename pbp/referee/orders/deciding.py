"""A turn that its orders can end early, as a majority does: which post ended it."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from typing import Any

from pbp.errors import PbpError
from pbp.games.protocol import AnyGame
from pbp.referee.orders.readings import ReadPost
from pbp.referee.store.turn import Turn


def deciding_post(game: AnyGame, turn: Turn, posts: Sequence[ReadPost]) -> ReadPost | None:
    """`posts` are all that count, in the order of posting. An order in doubt decides nothing."""
    orders: dict[str, Any] = {}
    for post, who, canonical in _changes(turn, posts):
        orders.pop(who, None)
        with suppress(PbpError):  # It no longer fits the position, and is asked about.
            if canonical:
                orders[who] = game.parse_order(turn.state, who, canonical)
        if post and game.is_decided(turn.state, orders):
            return post
    return None


def _changes(turn: Turn, posts: Sequence[ReadPost]) -> Iterator[tuple[ReadPost | None, str, str | None]]:
    """An order that the GM entered stands where the last post that it replaces did, or else at the start."""
    entered = {one.who: one for one in turn.rulings if one.kind == "order"}
    refused = {one.who: one.through for one in turn.rulings if one.kind == "refuse"}
    spoken = [one for one in posts if one.content.reading.status != "none"]
    replaced = {
        who: one
        for one in spoken
        if (who := one.content.who) in entered and one.number <= entered[who].through
    }
    yield from ((None, who, ruling.value) for who, ruling in entered.items() if who not in replaced)
    for one in spoken:
        who, order = one.content.who, one.content.reading.order
        if one is replaced.get(who):
            yield one, who, entered[who].value
        elif one.number > (entered[who].through if who in entered else 0) and (
            order or one.number > refused.get(who, 0)
        ):
            yield one, who, order
