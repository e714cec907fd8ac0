"""Where a game stands and what the GM should do next, worded for either front end."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from datetime import datetime
from fractions import Fraction
from typing import Any

from pbp.dice.requests import Request
from pbp.messages import Recalled, Wordable, _
from pbp.referee.drafts.play import turn_title
from pbp.referee.drafts.questions import parsed_readings, questions_for_the_gm, was_asked
from pbp.referee.drafts.read_backs import unopposed_from
from pbp.referee.drafts.roll_answers import fixed_lines
from pbp.referee.drafts.ruling_wording import ruling_wording
from pbp.referee.drafts.secret_rolls import still_sealed
from pbp.referee.drafts.summaries import ruled_order
from pbp.referee.orders.counting import Slot, tally
from pbp.referee.orders.dice_requests import RequestLine, unasked_rolls
from pbp.referee.orders.latecomers import may_be_out
from pbp.referee.orders.review import Doubts, doubts
from pbp.referee.orders.set_aside import SetAside, set_aside
from pbp.referee.status.note_wording import note_message
from pbp.referee.status.step_wording import POSTING_STEPS, STEPS, posting_advice, posting_step
from pbp.referee.store.journal import Draft, Ruling
from pbp.referee.store.table import Table
from pbp.referee.store.turn import Turn
from pbp.referee.turns.progress import everyone_in
from pbp.render.writer import Writer


@dataclass(frozen=True)
class Entrant:
    """One actor's line."""

    slot: Slot
    name: str
    state: str
    """`in`, `missing`, `question` or `idle`."""
    order: str
    hidden: bool
    problems: tuple[str, ...]
    readings: tuple[tuple[str, str], ...]
    """Each likely reading: canonical, and in words."""
    warnings: tuple[str, ...]
    chance: Fraction | None
    asked: bool
    """The question has gone to the player."""
    set_aside: tuple[SetAside, ...] = ()
    """Why their other posts and messages do not count."""


@dataclass(frozen=True)
class Overview:
    title: str
    turn: Turn
    turn_title: str
    deadline: str
    entrants: tuple[Entrant, ...]
    review: tuple[tuple[Entrant, Doubts], ...]
    """What the GM confirms by posting the summary that waits."""
    drafts: tuple[Draft, ...]
    rulings: tuple[tuple[Ruling, str], ...]
    notes: tuple[Wordable, ...]
    failure: Wordable | None
    step: str
    """What comes next: a key of `STEPS`, or one of `POSTING_STEPS`."""
    advice: Wordable
    """The same in words."""
    rolls: tuple[str, ...]
    """Each request of the turn, with the result of each roll, secret or not."""
    secret_rolls: tuple[str, ...]
    """Those of earlier turns that are still sealed, with their results."""
    unasked: tuple[tuple[str, Request], ...]
    """Dice that a character's post only names, for the GM to roll."""

    @property
    def needs_gm(self) -> bool:
        return self.step in (*POSTING_STEPS, "already_out", "answer", "paste", "send_backup", "send") or bool(
            self.failure
        )


def overview(table: Table, language: str = "en") -> Overview:
    turn = table.turn
    writer, slots = table.writer(turn, language=language), tally(table, turn)
    names = {person.handle: person.name for person in table.people(turn)}
    playing = turn.number > 0 and turn.phase != "over"
    sealed = [roll.line for roll in still_sealed(table) if roll.line.sealed_in < turn.number]
    step = _step(table, slots, table.now())
    aside = defaultdict(list)
    for one in set_aside(table, slots):
        aside[one.who].append(one)
    orders = {slot.who: slot.order for slot in slots if slot.order is not None}
    entrants = tuple(
        replace(_entrant(table, writer, slot, names[slot.who], orders), set_aside=tuple(aside[slot.who]))
        for slot in slots
    )
    found = doubts(table, slots) if turn.waiting("summary") and not turn.closed else {}
    return Overview(
        title=table.config.title or writer.label(table.game.name),
        turn=turn,
        turn_title=turn_title(table, turn, language) if playing else "",
        deadline=writer.when(turn.deadline) if turn.deadline else "",
        entrants=entrants,
        review=tuple((one, found[one.slot.who]) for one in entrants if found.get(one.slot.who)),
        drafts=tuple(turn.pending),
        rulings=tuple(
            (ruling, worded_ruling(table, writer, turn, ruling))
            for ruling in turn.rulings
            if ruling.kind != "undo"
        ),
        notes=(*dict.fromkeys(map(note_message, turn.notes)), *_unattended(table, writer, slots)),
        failure=Recalled(failure) if (failure := table.record.recall("failure")) else None,
        rolls=tuple(worded_rolls(writer, fixed_lines(table, slots))),
        secret_rolls=tuple(worded_rolls(writer, sealed)),
        unasked=tuple(unasked_rolls(turn, slots)),
        step=step,
        advice=posting_advice(table, turn.pending[0]) if step in POSTING_STEPS else STEPS[step],
    )


def worded_rolls(writer: Writer, lines: Sequence[RequestLine]) -> list[str]:
    return writer.plain("shared/roll_lines.j2", requests=lines).splitlines() if lines else []


def _unattended(table: Table, writer: Writer, slots: list[Slot]) -> Iterator[Wordable]:
    """Why a summary that would post itself has not."""
    turn = table.turn
    if (
        table.config.auto_post
        and turn.waiting("summary")
        and not turn.closed
        and any(slot.likely for slot in slots)
    ):
        if moment := unopposed_from(table, slots):
            yield _(
                "Players have an hour to object to how their orders were read. Unless one does, the "
                "summary posts itself after {moment}.",
                moment=writer.when(moment),
            )
        else:
            yield _(
                "The summary waits for you: it rests on a likely reading that the player has not seen, or"
                " has replied to. Check the readings, then post it."
            )


def worded_ruling(table: Table, writer: Writer, turn: Turn, ruling: Ruling) -> str:
    played = table.turn_at(turn.number - 1) if ruling.kind == "correct" else turn
    order = ruled_order(table, played, ruling)
    words = ruling.value if order is None else worded_order(table, writer, played.state, ruling.who, order)
    wording = ruling_wording(table, turn, ruling)
    shown = replace(ruling, private=False) if ruling.routine else ruling  # Only the GM reads this.
    return writer.phrase(
        "rulings", wording.key, ruling=shown, was=wording.was, now=wording.now, order=ruling.words or words
    )


def worded_order(table: Table, writer: Writer, state: Any, who: str, order: Any) -> str:
    return writer.plain(f"{table.game.name}/order.j2", state=state, who=who, order=order, words="").strip()


def _entrant(table: Table, writer: Writer, slot: Slot, name: str, orders: Mapping[str, Any]) -> Entrant:
    def worded(order: Any) -> str:
        return worded_order(table, writer, table.turn.state, slot.who, order)

    given = slot.order is not None
    advice = table.game.advise_gm(table.turn.state, slot.who, orders) if given else slot.advice
    return Entrant(
        slot=slot,
        name=name,
        state="question" if slot.question else "in" if given else "missing" if slot.awaited else "idle",
        order=worded(slot.order) if given else "",
        hidden=not table.turn.rolled
        and (table.via != "public" or bool(slot.source and slot.source.content.private)),
        problems=tuple(dict.fromkeys(map(writer.problem, slot.question.problems if slot.question else ()))),
        readings=tuple((str(order), worded(order)) for order in parsed_readings(table, slot)),
        warnings=tuple(map(writer.problem, advice.warnings)),
        chance=advice.chance,
        asked=was_asked(table.turn, slot),
    )


def _step(table: Table, slots: list[Slot], now: datetime) -> str:
    turn = table.turn
    if table.archived:
        return "archived"
    if turn.heir:
        return "run" if table.owes_last_poll else "send_backup"
    if may_be_out(table):
        return "already_out"
    if questions_for_the_gm(table, slots):
        return "answer"
    if draft := turn.waiting("opening", "summary", "erratum", "notice", "handover", "rolls"):
        return posting_step(turn, draft)
    if turn.waiting("private") and not table.reads_back:
        return "send"
    if turn.phase != "open":
        return "over" if turn.phase == "over" else "beacon" if turn.beacon_round else "run"
    if turn.deadline is None:
        return "paused" if turn.paused else "untimed"
    if now < turn.deadline:
        posted = any(slot.origin in ("post", "gm") for slot in slots)
        return "all_in" if posted and everyone_in(turn, slots) and not turn.beacon_round else "wait"
    return "paste" if table.fed_by_pastes else "run"
