"""Posts that came after a turn's summary was drafted. If it was already out, they are answers to it."""

from datetime import timedelta

from pbp.referee.orders.accounts import Accounts
from pbp.referee.orders.readings import Content, ReadPost
from pbp.referee.proof.block import find_markers
from pbp.referee.store.journal import Version, load
from pbp.referee.store.table import Table
from pbp.referee.store.turn import Turn


def latecomers(table: Table, turn: Turn) -> list[ReadPost]:
    """The roster's posts since orders closed, each as it last stood, on which the GM has not ruled."""
    accounts, closed = Accounts(table, turn), turn.frozen.through if turn.frozen else 0
    answered = {one.who: one.through for one in turn.rulings if one.kind in ("accept", "refuse", "order")}
    latest = {}
    for number, data, _, content in table.record.versions(turn.number):
        if number > closed:
            version = load(Version, data)
            post, who = version.post, accounts.writer_of(number, version)
            if (
                who
                and number > answered.get(who, 0)
                and not (accounts.is_gm(post) and find_markers(post.text))
            ):
                read = load(Content, content) if content else Content(who)
                latest[version.channel, post.id] = ReadPost(number, version, read)
    return [one for one in latest.values() if not one.version.gone]


def may_answer(one: ReadPost, turn: Turn) -> bool:
    """A poll would have found the summary above it. A paste need not hold it."""
    version, post = one.version, one.version.post
    written = post.time + timedelta(seconds=post.time_step) if post.time else version.seen
    return version.pasted and turn.first_roll is not None and written >= turn.first_roll.at


def may_be_out(table: Table) -> bool:
    """Whether orders that were pasted suggest that the GM has posted the waiting draft and not said so."""
    turn = table.turn
    draft = turn.waiting("opening", "summary")
    return (
        draft is not None
        and not turn.has_left(draft)
        and any(
            may_answer(one, turn) and (not turn.number or one.content.reading.status != "none")
            for one in latecomers(table, turn)
        )
    )
