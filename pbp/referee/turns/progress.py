"""Moving a turn on as far as it can go: freeze, roll, draft."""

from pbp.dice.beacon import RELAYS, fetch_signature, round_time
from pbp.referee.drafts.drafting import withdraw
from pbp.referee.drafts.interim import draft_interim
from pbp.referee.drafts.private_posts import draft_private_events
from pbp.referee.drafts.questions import draft_questions
from pbp.referee.drafts.read_backs import draft_read_backs
from pbp.referee.drafts.roll_answers import draft_rolls, fix_rolls
from pbp.referee.drafts.short_posts import draft_notice, draft_reminder
from pbp.referee.drafts.summaries import draft_erratum, draft_opening, draft_summary, unposted_corrections
from pbp.referee.orders.counting import Slot, questions, tally
from pbp.referee.orders.readings import read_versions
from pbp.referee.store.journal import Frozen, Inherited, Rolled
from pbp.referee.store.table import Table
from pbp.referee.store.turn import Turn
from pbp.referee.turns.chains import new_chain
from pbp.referee.turns.config_changes import adopt_config
from pbp.referee.turns.note_expiry import settle_notes

MISSED_TURNS = 3
"""After so many in a row, `close_early` no longer waits for a player."""


def inherit(table: Table) -> None:
    """Take up a game that was handed over. Someone else knows its secrets, so it needs new ones."""
    new_chain(table.record, table.turn.number + 1)
    table.write(Inherited(table.now()))


def current_slots(table: Table) -> list[Slot]:
    """The tally, with the config taken up and every post read."""
    with table.change():
        adopt_config(table)
        read_versions(table, table.turn)
        settle_notes(table)
    return tally(table, table.turn)


def is_held_up(table: Table) -> bool:
    """An erratum or a handover must stand in the thread before the game goes on."""
    turn = table.turn
    return bool(turn.heir or turn.waiting("handover") or unposted_corrections(table))


def everyone_in(turn: Turn, slots: list[Slot]) -> bool:
    """A sealed turn awaits nobody by name, so it cannot tell."""
    return not turn.procedure.sealed and not any(slot.awaited or slot.question for slot in slots)


def may_close_early(table: Table, slots: list[Slot]) -> bool:
    turn = table.turn
    procedure = turn.procedure
    # Closing early would show that all have acted in a sealed turn, and cut short a debate.
    wanted = table.config.schedule.close_early and not procedure.sealed and procedure.interim_every is None
    decided = any(slot.decisive for slot in slots)
    allowed = (wanted or decided) and not turn.beacon_round and not turn.paused
    # A reopened turn waits for whatever it was reopened for.
    since = max((ruling.through for ruling in turn.rulings if ruling.kind == "reopen"), default=0)
    if not allowed or not any(slot.source and slot.source.number > since for slot in slots):
        return False
    if decided:
        return True
    absent = set() if everyone_in(turn, slots) else _long_absent(table, slots)
    return everyone_in(turn, [slot for slot in slots if slot.who not in absent])


def _long_absent(table: Table, slots: list[Slot]) -> set[str]:
    """Those who missed the last three turns that awaited them, and have not written in this one."""
    seats = {(seat.who, seat.account) for seat in table.turn.terms.players}
    missed = {slot.who: 0 for slot in slots if slot.awaited and not (slot.posts or slot.question)}
    for number in range(table.turn.number - 1, max(table.turn.number - 4 * MISSED_TURNS, 0), -1):
        if all(count == MISSED_TURNS for count in missed.values()):
            break
        past = table.turn_at(number)
        same = {seat.who for seat in past.terms.players if (seat.who, seat.account) in seats}
        for slot in tally(table, past):
            if missed.get(slot.who, MISSED_TURNS) < MISSED_TURNS:
                missed[slot.who] += slot.awaited
                if slot.who not in same or slot.origin != "missing":
                    del missed[slot.who]
    return {who for who, count in missed.items() if count == MISSED_TURNS}


def freeze(table: Table) -> None:
    if table.turn.phase == "open" and not is_held_up(table):
        table.write(Frozen(table.now(), table.record.last_version(), table.config.schedule.grace))
        table.tell("frozen", table.turn.number)
        deadline = table.turn.deadline
        if deadline and table.config.schedule.slot_after(deadline) <= table.now():
            table.note("overslept")


def advance(table: Table) -> None:
    """Roll a frozen turn that has no questions, and bring every draft up to date."""
    slots = current_slots(table)
    turn = table.turn
    due = turn.phase == "frozen" and not questions(slots) and not is_held_up(table)
    beacon = _beacon(table) if due else None
    with table.change():
        if beacon is not None:
            _roll(table, slots, beacon)
        redraft(table, slots)


def redraft(table: Table, slots: list[Slot]) -> None:
    if table.turn.heir:
        return
    fix_rolls(table, slots)
    _draft_story(table)
    if table.turn.number:
        draft_rolls(table, slots)
        draft_notice(table)
        draft_interim(table, slots)
        draft_reminder(table, slots)
        draft_private_events(table)
        draft_questions(table, slots)
        if table.turn.waiting("readback"):  # Otherwise they are drafted only as they are sent.
            draft_read_backs(table, slots)


def try_ahead(table: Table) -> None:
    """Raises if what waits now, or the summary of this turn, could not be drafted. Nothing of it is kept."""
    with table.trial():
        slots = current_slots(table)
        redraft(table, slots)
        if table.turn.phase in ("open", "frozen"):
            _roll(table, slots, "")
            draft_summary(table)


def _beacon(table: Table) -> str | None:
    """The round and its signature; empty in a game with no beacon, and None until the round is out."""
    number = table.turn.beacon_round
    if not number:
        return ""
    if table.now() < round_time(number):
        return None
    return f"{number} {fetch_signature(number, table.config.relays or RELAYS, _get).hex()}"


def _roll(table: Table, slots: list[Slot], beacon: str) -> None:
    turn = table.turn
    seeds = sorted({slot.seed for slot in slots if slot.seed}) if turn.opened.standing.seeding else []
    if not table.record.secret(turn.number + 2):  # The last is never revealed: hidden keys come from it.
        new_chain(table.record, turn.number + 1)
    if first := turn.first_roll:
        seeds, beacon = list(first.seeds), first.beacon
    table.write(Rolled(table.now(), tuple(seeds), beacon, table.unclear_holds))
    table.tell("rolled", turn.number)


def _get(url: str) -> bytes:
    from pbp.forum.http import Gateway

    with Gateway(url) as gateway:
        return gateway.get(url).body


def _draft_story(table: Table) -> None:
    turn = table.turn
    waiting = turn.waiting("opening", "summary", "erratum")
    if waiting and turn.has_left(waiting):
        return
    if turn.number == 0:
        draft_opening(table)
    elif turn.rolled:
        draft_summary(table)
    elif corrections := unposted_corrections(table):
        draft_erratum(table, corrections)
    else:
        withdraw(table, waiting)
