"""The posts that carry the game forward: the opening, each turn's summary, an erratum."""

from contextlib import suppress
from dataclasses import dataclass, replace
from datetime import UTC
from typing import Any

from pbp.errors import PbpError
from pbp.referee.drafts.drafting import announced_round, compose, next_deadline
from pbp.referee.drafts.lost_posts import posts_of
from pbp.referee.drafts.play import (
    Played,
    listed_rulings,
    made_public,
    open_with,
    overrides,
    play,
    ruling_line,
    ruling_lines,
)
from pbp.referee.drafts.ruling_wording import RulingWording, ruling_wording
from pbp.referee.drafts.secret_rolls import opening, sealing, secret_rolls, still_sealed, to_open
from pbp.referee.orders.counting import Slot, tally
from pbp.referee.orders.dice_requests import request_lines
from pbp.referee.orders.seed_words import is_ahead_of_seeds, seeds_to_list
from pbp.referee.proof.block import NO_SEEDS, VERSION, Block
from pbp.referee.proof.results import rules_line
from pbp.referee.store.journal import Draft, Ruling
from pbp.referee.store.table import Table
from pbp.referee.store.turn import Turn
from pbp.render.writer import forum_markup

_EARLY = {"seeds": "taken before their deadline"}


@dataclass(frozen=True)
class OrderLine:
    who: str
    order: Any
    origin: str
    by_gm: bool
    """The GM entered it for a player."""
    posts: tuple[str, ...]
    """The words of each post that gave this order; empty words for a hidden post, or for no post."""
    typed: tuple[str, ...] = ()
    """Those of them that the GM typed."""


@dataclass(frozen=True)
class RulingLine:
    ruling: Ruling
    order: Any = None
    """For a ruling on an order: the order, for `order.j2` to word."""
    was: Any = None
    wording: RulingWording | None = None


def draft_opening(table: Table) -> None:
    turn, deadline = table.turn, next_deadline(table)
    block, outcome = open_with(table, announced_round(table, deadline))
    context = {
        "state": turn.state,
        "board": outcome.board,
        "players": turn.terms.players,
        "prose": forum_markup(turn.prose) if turn.prose else "",
        "told_in_prose": table.game.told_in_prose,
        "own_procedure": turn.procedure.hidden is not None,
        "rehearsal": table.record.recall("rehearsal", False),
    }
    compose(table, "opening", table.writer(turn), context, deadline=deadline, block=block, outcome=outcome)


def draft_summary(table: Table) -> None:
    turn, record = table.turn, table.record
    assert turn.rolled
    start, slots, rulings = turn.opened.standing, tally(table, turn), listed_rulings(table, turn)
    requests = request_lines(table, turn, slots)
    secret, commitment = record.secret(turn.number), record.commitment(turn.number + 1)
    deadline, seeds = next_deadline(table), seeds_to_list(table, turn)
    block = Block(
        table.id,
        "turn",
        turn.number,
        rulings={
            **ruling_lines(turn, rulings),
            **(_EARLY if seeds is not None and is_ahead_of_seeds(table, turn) else {}),
        },
        overrides=overrides(table, turn),
        orders={
            slot.who: table.game.public_order(turn.state, slot.who, str(slot.order))
            for slot in slots
            if slot.order is not None
        },
        requests={line.label: str(line.request.expression) for line in requests if line.is_open},
        rules="" if start.rules == rules_line(table.game) else rules_line(table.game),
        seeds="" if seeds is None else ", ".join(seeds) or NO_SEEDS,
        beacon=turn.rolled.beacon,
        closed=_closed_after_beacon(turn),
        next_round=announced_round(table, deadline),
        commitment="" if commitment == secret else commitment.hex(),
        secret=secret.hex(),
    )
    block = sealing(table, block, secret_rolls(table, turn))
    played = play(table, turn, block)
    over = played.outcome.standing.over
    opened = still_sealed(table) if over else to_open(table)
    if opened or (over and block.next_round):
        block = replace(block, next_round="") if over else block
        played = play(table, turn, opening(block, opened))
    unsealed = {one.line.roll for one in opened if one.line.sealed_in == turn.number}
    answered = (line for line in requests if line.roll not in unsealed)
    context = _story(turn, played) | {
        "prose": forum_markup(turn.prose) if turn.prose else "",
        "orders": _order_lines(table, turn, slots),
        "requests": [
            *(replace(line, rolled=played.answers.get(line.label)).public for line in answered),
            *(one.line for one in opened),
        ],
        "rulings": [
            RulingLine(ruling, ruled_order(table, turn, ruling), wording=ruling_wording(table, turn, ruling))
            for ruling in rulings
        ],
        "told_in_prose": table.game.told_in_prose,
        "early_beacon": bool(block.closed),
    }
    writer = table.writer(turn, played.state)
    compose(
        table,
        "summary",
        writer,
        context,
        deadline=None if over else deadline,
        block=played.block,
        outcome=played.outcome,
        public=played.public,
    )


def _closed_after_beacon(turn: Turn) -> str:
    if turn.deadline and turn.beacon_precedes_deadline:
        return f"{turn.deadline.astimezone(UTC):%Y-%m-%d %H.%M} UTC"
    return ""


def last_word(table: Table, number: int) -> Draft | None:
    """What stands in the thread for a posted turn: its summary, or the latest erratum."""
    return next((draft for _, draft in reversed(posts_of(table, number))), None)


def unposted_corrections(table: Table) -> list[Ruling]:
    turn = table.turn
    standing = last_word(table, turn.number - 1) if turn.number > 1 else None
    told = standing.block.rulings if standing and standing.block else {}
    return [one for one in turn.rulings if one.kind == "correct" and _correction_key(turn, one) not in told]


def draft_erratum(table: Table, corrections: list[Ruling]) -> None:
    current = table.turn
    turn, standing = table.turn_at(current.number - 1), last_word(table, current.number - 1)
    assert standing and standing.block
    posted = standing.block
    told = {_correction_key(current, one): made_public(table, turn, one) for one in corrections}
    corrections = list(told.values())
    deadline = (
        None if current.paused else max(filter(None, (current.deadline, next_deadline(table))), default=None)
    )
    block = replace(
        posted,
        kind="erratum",
        version=VERSION,
        orders={**posted.orders, **{one.who: one.value for one in corrections}},
        rulings={**posted.rulings, **{key: ruling_line(one) for key, one in told.items()}},
        next_round=announced_round(table, deadline)
        if current.phase == "over"
        else str(current.beacon_round or ""),
    )
    played = play(table, turn, block)
    lines = [
        RulingLine(
            one,
            ruled_order(table, turn, one),
            table.game.parse_order(turn.state, one.who, posted.orders[one.who])
            if one.who in posted.orders
            else None,
        )
        for one in {one.who: one for one in corrections}.values()  # Of two to one order, the later stands.
    ]
    compose(
        table,
        "erratum",
        table.writer(turn, played.state),
        _story(turn, played) | {"corrections": lines},
        deadline=None if played.outcome.standing.over else deadline,
        block=played.block,
        outcome=played.outcome,
        public=replace(played.public, corrects=posted.orders),
    )


def _correction_key(turn: Turn, ruling: Ruling) -> str:
    """A restored record numbers its rulings afresh, so it counts on from the errata that it found."""
    earlier = turn.entries[: turn.entries.index(ruling)]
    found = (one.block for one in earlier if isinstance(one, Draft) and one.rebuilt and one.block)
    keys = (key for block in found for key in block.rulings if key.startswith("correction "))
    return f"correction {max((int(key.split()[1]) for key in keys), default=0) + ruling.number}"


def _story(turn: Turn, played: Played) -> dict[str, Any]:
    return {
        "turn": turn.number,
        "turn_title": played.outcome.title,
        "before": turn.state,
        "state": played.state,
        "events": played.events,
        "board": played.outcome.board,
        "over": played.outcome.standing.over,
    }


def _order_lines(table: Table, turn: Turn, slots: list[Slot]) -> list[OrderLine]:
    """A game that reports on its orders in the course of a turn also tells them itself at its end."""
    lines = [_order_line(table, slot) for slot in slots if slot.order is not None or slot.actor.expected]
    return [
        line
        for line in lines
        if not turn.procedure.sealed and (line.by_gm or turn.procedure.interim_every is None)
    ]


def _order_line(table: Table, slot: Slot) -> OrderLine:
    contents = [
        one.content
        for one in slot.posts
        if one == slot.source or one.content.reading.order == str(slot.order)
    ]
    posts = tuple("" if content.private else content.text for content in contents)
    # Where orders are hidden, the GM may be copying out a private message.
    entered = (one.words for one in table.turn.rulings if one.who == slot.who and table.via == "public")
    typed = tuple(filter(None, entered))
    order = slot.order
    if table.game.told_in_prose and order is not None:
        order = table.game.public_order(table.turn.state, slot.who, order)
    by_gm = bool(typed) or (slot.origin == "gm" and slot.actor.run_by != "gm")
    return OrderLine(slot.who, order, slot.origin, by_gm, (*typed, *posts) or ("",), typed)


def ruled_order(table: Table, turn: Turn, ruling: Ruling) -> Any:
    """None also for an order that names someone who has since left the game."""
    if ruling.kind in ("order", "correct") and ruling.who in (
        one.who for one in table.game.actors(turn.state)
    ):
        with suppress(PbpError):
            return table.game.parse_order(turn.state, ruling.who, ruling.value)
    return None
