"""Bringing a restored record level with a thread that has gone on without it."""

from collections.abc import Sequence
from dataclasses import replace
from datetime import datetime

from pbp.errors import PbpError
from pbp.forum.posts import Post
from pbp.language.text import bare
from pbp.messages import ByFrontEnd, _
from pbp.referee.drafts.play import open_with, overrides, play
from pbp.referee.drafts.roll_answers import adopt_answer
from pbp.referee.orders.counting import tally
from pbp.referee.orders.readings import read_versions
from pbp.referee.proof.block import Block, BlockReader, Marker, find_markers
from pbp.referee.store.journal import Draft, DraftKind, Inherited, Outcome, Rolled
from pbp.referee.store.table import Table
from pbp.referee.turns.config_changes import adopt_config

_TURNS_BACK: dict[DraftKind, int] = {
    "opening": 0,
    "summary": 0,
    "notice": 0,
    "handover": 0,
    "rolls": 0,
    "erratum": 1,
}


def rebuild(table: Table, marker: Marker, posts: Sequence[Post]) -> Draft | None:
    """A post of the GM's that this record never drafted, or None if it does not bear on the game now.

    A summary's secret is public, so its turn must never be collected or rolled a second time.
    """
    turn = table.turn
    kind = next((kind for kind in _TURNS_BACK if kind == marker.kind), None)
    if kind is None or marker.turn < turn.number - _TURNS_BACK[kind]:
        return None
    own = [post for post in posts if any(one.revision == marker.revision for one in find_markers(post.text))]
    parts = [post.text for post in own]
    reader = BlockReader()
    blocks = (block for text in parts for block in reader.read(text))
    block = next((one for one in blocks if one.turn == marker.turn), None)
    outcome = None
    if block and block.kind not in ("notice", "rolls") and not (outcome := _replayed(table, block)):
        # The backup may hold a change that was waiting for this turn, or for its reopening.
        if turn.phase == "rolled" and turn.number and turn.terms != table.config.terms():
            table.rule("reopen")
        adopt_config(table)
        turn, outcome = table.turn, _replayed(table, block)
    if (
        block
        and turn.all(Inherited)
        and block.commitment not in ("", table.record.commitment(turn.number + 1).hex())
    ):
        raise PbpError(
            _(
                "This copy was restored from the file that the last GM sent, and the game has since gone on"
                " with dice that the file does not hold. Nothing was changed. Restore a backup that you "
                "made yourself."
            )
        )
    if marker.turn > turn.number - _TURNS_BACK[kind] or (
        kind not in ("notice", "handover", "rolls") and not outcome
    ):
        raise PbpError(
            _(
                "The thread holds a post of turn {turn} that this record, now at turn {now}, did not "
                "draft and cannot replay. Nothing was changed. Restore a newer backup, or first repeat "
                "the changes that were made in that turn to the settings or to the position.",
                turn=marker.turn,
                now=turn.number,
            ),
            ByFrontEnd(terminal=_("`pbp set` changes the position.")),
        )
    if kind == "summary" and block and not turn.rolled:
        table.write(Rolled(table.now(), block.seed_words, block.beacon))
    if kind == "notice" and not turn.rolled and not turn.paused:  # Only its prose gives the new deadline.
        table.rule("pause")
        table.note("restored_notice")
    draft = Draft(
        kind,
        marker.turn,
        marker.revision,
        parts=(*parts, *[""] * marker.parts)[: marker.parts],
        at=turn.opened.latest,
        dialect="bbcode",
        topic="" if not block else adopt_answer(table, block) if kind == "rolls" else block.gm,
        deadline=_deadline(table, kind, own) if outcome and not outcome.standing.over else None,
        block=block,
        outcome=outcome,
        channel=table.channel_after(outcome) if outcome and kind != "erratum" else table.channel(turn),
        rebuilt=True,
    )
    table.write(draft)
    table.tell("caught_up", marker.turn)
    return draft


def _deadline(table: Table, kind: DraftKind, posts: Sequence[Post]) -> datetime | None:
    """Only the prose gives it, so look there for the slots that it could have been."""
    turn, schedule, writer = table.turn, table.config.schedule, table.writer(table.turn)
    text = bare(" ".join(post.text for post in posts))
    moments = {moment for post in posts for moment in (post.time, post.edited_at) if moment} or {table.now()}
    slots = {schedule.slot_after(moment + schedule.min_window) for moment in moments}
    named = [slot for slot in slots if bare(writer.when(slot)) in text]
    return max(named, default=turn.deadline if kind == "erratum" else None)


def _replayed(table: Table, block: Block) -> Outcome | None:
    """None unless this record comes to the very same block."""
    record, turn = table.record, table.turn_at(min(block.turn, table.turn.number))
    if block.kind == "opening":
        ours, outcome = open_with(table, block.next_round, block.version)
    elif (
        block.secret == record.secret(turn.number).hex()
        and block.overrides == overrides(table, turn)
        and block.commitment in ("", record.commitment(turn.number + 1).hex())
    ):
        if turn.procedure.sealed:  # The thread has only their digest, so this record must have them.
            read_versions(table, turn)
            block = replace(
                block, orders={one.who: str(one.order) for one in tally(table, turn) if one.order is not None}
            )
        played = play(table, turn, block)
        ours, outcome = played.block, played.outcome
    else:
        return None
    return outcome if ours.seal == block.seal else None
