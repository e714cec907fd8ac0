"""Turning a template into a draft: in the forum's dialect, split to its limit, marked and recorded."""

import hashlib
from dataclasses import dataclass, replace
from datetime import datetime
from typing import Any

from pbp.dice.beacon import round_after
from pbp.errors import PbpError
from pbp.messages import ByFrontEnd, Setting, _
from pbp.referee.proof.block import Block, BlockReader, Marker, ProofError, without_proof
from pbp.referee.proof.text.account import PublicTurn
from pbp.referee.proof.text.claim import OWN, Claim, wording_of
from pbp.referee.store.journal import Draft, DraftKind, Outcome, Progress
from pbp.referee.store.table import Table
from pbp.render.dialects import dialect
from pbp.render.preview import shown_text
from pbp.render.writer import Writer, forum_markup

UNKNOWN_FORUM_LIMIT = 10_000
_UNSET = "000000"


@dataclass(frozen=True)
class Channels:
    """How players are to send their orders."""

    via: str
    gm: str
    tag: str


def next_deadline(table: Table) -> datetime | None:
    """The first slot that leaves players their minimum window, and that no earlier turn has used."""
    schedule, turn = table.config.schedule, table.turn
    earliest = table.now() + schedule.min_window
    if turn.rolled and turn.frozen and turn.deadline and turn.frozen.at >= turn.deadline:
        earliest = max(earliest, turn.deadline)
    return schedule.slot_after(earliest) if schedule.is_timed else None


def round_for(table: Table, deadline: datetime) -> int:
    return round_after(deadline + table.config.schedule.grace)


def announced_round(table: Table, deadline: datetime | None) -> str:
    return str(round_for(table, deadline)) if deadline and table.config.beacon == "drand" else ""


def compose(
    table: Table,
    kind: DraftKind,
    writer: Writer,
    context: dict[str, Any],
    *,
    deadline: datetime | None,
    block: Block | None = None,
    outcome: Outcome | None = None,
    public: PublicTurn | None = None,
    who: str = "",
    to: str = "",
    topic: str = "",
    choices: tuple[str, ...] = (),
    orders: dict[str, str] | None = None,
) -> None:
    """Record a new draft, unless it would read the same as the one that waits."""
    turn, profile = table.turn, table.profile
    markup = profile.dialect if profile else "bbcode"
    limit = table.config.forum.max_length or (profile.max_length if profile else UNKNOWN_FORUM_LIMIT)
    blank = Marker(table.id, kind, block.turn if block else turn.number, _UNSET, 0, 0)
    opens_a_turn = kind != "erratum" or turn.phase == "over"
    channel = table.channel_after(outcome) if outcome and opens_a_turn else table.channel(turn)
    context = {
        "game": table.game.name,
        "title": table.config.title,
        "checker": table.config.checker,
        "deadline": deadline,
        "channels": Channels(channel.via, table.config.forum.gm, channel.tag),
        "proof": block.pieces(limit // 2) if block else [],
        "block": block,
        **context,
    }

    def write() -> list[str]:
        return writer.post(
            f"{kind}.j2",
            dialect(markup),
            limit,
            lambda part, count: str(replace(blank, part=part, parts=count)),
            **context,
        )

    parts = write()
    if block:
        shown = without_proof("\n".join(shown_text(part, dialect(markup)) for part in parts))
        language = table.config.language
        # With some prose, so that the GM may still put theirs there while pasting.
        lines = writer.lines(f"{kind}.j2", **{**context, "prose": forum_markup("…")})
        claim = Claim(language, wording_of(public, language, shown) if public else OWN)
        block = replace(block, text=str(claim.pinning(block.seal, lines, shown)))
        context["proof"] = block.pieces(limit // 2)
        parts = write()
        _require_proof(block, parts, markup, kind)
    repeats = sum((one.kind, one.who) == (kind, who) for one in turn.posted)  # Two may read the same.
    revision = hashlib.sha256(repr((parts, topic, repeats, who, to)).encode()).hexdigest()[:6]
    waiting = turn.waiting_for(who, kind)
    if waiting and (waiting.revision, waiting.channel) == (revision, channel):
        return
    marker = replace(blank, revision=revision, parts=len(parts))
    bodies = (part.rpartition("\n\n")[0] for part in parts)  # Without the line that kept the marker's room.
    texts = tuple(replace(marker, part=number).put_on(body) for number, body in enumerate(bodies, 1))
    table.write(
        Draft(
            kind,
            blank.turn,
            revision,
            texts,
            table.now(),
            markup,
            who,
            to,
            topic,
            deadline,
            block,
            outcome,
            channel,
            through=table.record.last_version(),
            choices=choices,
            orders=orders or {},
        )
    )
    table.tell("redrafted" if waiting else "drafted", kind)


def withdraw(table: Table, draft: Draft | None) -> None:
    if draft:
        table.write(Progress("withdrawn", draft.revision, table.now()))


def _require_proof(block: Block, parts: list[str], markup: str, kind: str) -> None:
    """A GM's template decides where the proof stands, never what it says."""
    reader = BlockReader()
    try:
        printed = [one for part in parts for one in reader.read(shown_text(part, dialect(markup)))]
    except ProofError:
        printed = []
    if printed != [block] or printed[0].text != block.text:
        raise PbpError(
            ByFrontEnd(
                terminal=_(
                    "The proof block does not come out whole in {kind}.j2. If you changed that template or "
                    "proof.j2, put the proof back as it was; otherwise raise {limit}.",
                    kind=kind,
                    limit=Setting("forum.max_length"),
                ),
                desk=_(
                    "The proof does not fit the post whole. Raise {limit}, or if you changed the post's "
                    "template, put the proof back into it.",
                    limit=Setting("forum.max_length"),
                ),
            )
        )
