"""Whether a turn took the beacon round that the thread had named for it."""

from datetime import datetime, timedelta

from pbp.dice.beacon import round_time
from pbp.forum.posts import Post
from pbp.messages import _
from pbp.referee.proof.block import Block, ProofError
from pbp.referee.proof.verdict import Verdict

Rounds = tuple[tuple[int, Post], ...]
"""Each beacon round named for a turn, with the post that named it."""


def named_round(block: Block, post: Post) -> Rounds:
    return ((int(block.next_round[:12]), post),) if block.next_round else ()


def check_beacon(block: Block, rounds: Rounds, verdict: Verdict) -> None:
    """The round must be the last one that was named before its predecessor came out."""
    used = block.beacon.partition(" ")[0]
    possible = {rounds[0][0]} if rounds else set()
    for later, notice in rounds[1:]:
        first, last = _written_between(notice)
        stay = {number for number in possible if last is None or last >= round_time(number)}
        moves = any(first is None or first < round_time(number) for number in possible)
        possible = stay | ({later} if moves else set())
    if used not in (set(map(str, possible)) or {""}):
        fault = _(
            "the line `beacon` uses round {used}; the thread named {named}.",
            used=used or "—",
            named=", ".join(map(str, sorted(possible))) or "—",
        )
        raise ProofError(block.says(fault))
    if len(possible) > 1:
        verdict.warn(block.says(_("the posts' times do not show which beacon round was binding.")))
    if rounds and (named_at := _written_between(rounds[0][1])[0]) and named_at >= round_time(int(used)):
        verdict.warn(block.says(_("its beacon round was already out when it was named.")))
    if used and block.closed:
        early = _(
            "its beacon round came out at {out} UTC, but orders closed at {closed}, "
            "so the GM could have known the dice before then.",
            out=f"{round_time(int(used)):%Y-%m-%d %H.%M}",
            closed=block.closed,
        )
        verdict.warn(block.says(early))
    verdict.beacon_turns += bool(used)


def _written_between(post: Post) -> tuple[datetime | None, datetime | None]:
    if post.edited or post.edited_at:
        return post.time, post.edited_at and post.edited_at + timedelta(seconds=post.time_step - 1)
    return post.time, post.time and post.time + timedelta(seconds=post.time_step - 1)
