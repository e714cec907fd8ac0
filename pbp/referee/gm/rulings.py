"""What a GM can do to a running game. Each act is logged, and the summary lists it."""

from collections.abc import Iterator
from contextlib import contextmanager, suppress

from pbp.dice.requests import find_requests
from pbp.errors import PbpError, suggest
from pbp.language.markup import live_words
from pbp.language.text import bare, visible
from pbp.messages import Audience
from pbp.referee.drafts.drafting import next_deadline, withdraw
from pbp.referee.drafts.short_posts import draft_handover, draft_reminder
from pbp.referee.drafts.summaries import last_word, unposted_corrections
from pbp.referee.intake.polling import poll
from pbp.referee.orders.counting import Slot
from pbp.referee.proof.block import find_markers, has_block
from pbp.referee.refusals import refusal
from pbp.referee.setup.config import find_person
from pbp.referee.setup.schedule import read_moment
from pbp.referee.store.journal import Prose, Ruling
from pbp.referee.store.table import Table
from pbp.referee.store.turn import Turn
from pbp.referee.turns.progress import advance, current_slots, freeze, is_held_up, redraft

MAX_REASON = 300
MAX_PROSE = 100_000


@contextmanager
def _act(table: Table, *phases: str) -> Iterator[list[Slot]]:
    """Check that the turn can still be changed, make the change, and move the game on."""
    table.require_charge()
    slots, turn = current_slots(table), table.turn
    phase = "unopened" if turn.number == 0 else "closed" if turn.closed else turn.phase
    if phase not in phases:
        raise refusal(phase)
    with table.change():
        yield slots
        # A change that the game cannot bear, or that cannot be drafted, is rolled back here.
        redraft(table, current_slots(table))
    if table.turn.phase == "frozen":
        advance(table)


def _reason(table: Table, given: str, *, self_evident: bool = False) -> str:
    reason = " ".join(visible(given).split())
    if len(reason) > MAX_REASON:
        raise refusal("long_reason", limit=MAX_REASON)
    if not reason and not self_evident and table.turn.phase != "open":
        raise refusal("no_reason")
    return reason


def actors_named(table: Table, turn: Turn, name: str) -> list[str]:
    """One character, or all of a group."""
    actors, key = table.game.actors(turn.state), bare(name).casefold()
    group = [actor.who for actor in actors if key in (bare(group).casefold() for group in actor.groups)]
    if group and not any(actor.who.casefold() == key for actor in actors):
        return group
    acting = {actor.who for actor in actors}
    return [find_person(name, [person for person in table.people(turn) if person.handle in acting]).handle]


def understand(table: Table, turn: Turn, who: str, text: str) -> str:
    """The canonical form of an order that the GM typed, in the syntax or in prose."""
    game, words = table.game, live_words(text)
    if find_requests(words):
        raise refusal("dice_in_correction" if turn.summary else "dice_in_order", who=who)
    reading = game.read_order(turn.state, table.cast(turn), who, words)
    if reading.order:
        return str(game.parse_order(turn.state, who, reading.order))
    with suppress(PbpError):  # The exact syntax is the GM's last word, even where the reader has doubts.
        return str(game.parse_order(turn.state, who, text.strip()))
    likely = "; ".join(dict.fromkeys(order for problem in reading.problems for order in problem.readings))

    def why(language: str) -> str:
        writer = table.writer(turn, language=language)
        problems = [writer.problem(problem) for problem in reading.problems]
        return " ".join([*problems, *([writer.phrase("gm", "likely", readings=likely)] if likely else [])])

    raise PbpError(
        f'"{text}" is not a clear order, so nothing was changed. {why("en")}'.strip(),
        ru=f"Заявка «{text}» неясна, ничего не изменено. {why('ru')}".strip(),
    )


def enter_order(table: Table, name: str, text: str, reason: str = "") -> None:
    """Enter an order for a character or a group, or settle a question with one."""
    with _act(table, "open", "frozen", "rolled") as slots:
        asked = {slot.who for slot in slots if slot.question}
        for who in actors_named(table, table.turn, name):
            order, evident = understand(table, table.turn, who, text), who in asked and not table.turn.rolled
            table.rule("order", _reason(table, reason, self_evident=evident), who=who, value=order)


def answer(table: Table, name: str, *, accept: bool, reason: str = "") -> None:
    """Count a late order, or set a late or unclear post aside."""
    with _act(table, "open", "frozen", "rolled") as slots:
        who = actors_named(table, table.turn, name)[0]
        question = next(slot.question for slot in slots if slot.who == who)
        if not question:
            raise refusal("no_question", who=who)
        if question.kind != "untimely" and (accept or question.kind != "unclear" or not question.source):
            raise refusal("needs_order", who=who)
        evident = not accept or table.turn.phase != "rolled"
        late = question.source.number if question.source and question.kind == "untimely" else 0
        table.rule(
            "accept" if accept else "refuse",
            _reason(table, reason, self_evident=evident),
            who=who,
            source=late,
        )


def close_now(table: Table) -> None:
    """Freeze on the GM's word, after a last poll."""
    table.require_charge()
    if table.config.forum.thread:
        poll(table)
    if table.turn.phase in ("frozen", "rolled"):
        advance(table)
        return
    with _act(table, "open"):
        turn = table.turn
        if turn.beacon_round and (not turn.deadline or table.now() < turn.deadline):
            raise refusal("beacon_waits")
        if is_held_up(table):
            raise refusal("held_up")
        freeze(table)


def extend(table: Table, until: str = "", reason: str = "") -> None:
    """By a length of time, to a date, or with neither to the next slot."""
    with _act(table, "open", "frozen"):
        turn, schedule = table.turn, table.config.schedule
        if not turn.deadline:
            raise refusal("paused")
        start = max(turn.deadline, table.now())
        deadline = read_moment(until, start, schedule.zone) if until.strip() else schedule.slot_after(start)
        if deadline <= start:
            raise refusal("not_later")
        table.rule(
            "extend",
            _reason(table, reason, self_evident=True),
            value=deadline.replace(microsecond=0).isoformat(),
        )


def pause(table: Table, reason: str = "") -> None:
    with _act(table, "open", "frozen"):
        if table.turn.paused:
            raise refusal("paused")
        table.rule("pause", _reason(table, reason, self_evident=True))


def resume(table: Table) -> None:
    with _act(table, "open"):
        if not table.turn.paused:
            raise refusal("not_paused")
        table.rule("resume", value=next_deadline(table).isoformat())


def override(table: Table, name: str, key: str, value: str, reason: str = "") -> None:
    """Change the position that this turn is played from. `name` is empty for the whole game's fields."""
    with _act(table, "open", "frozen", "rolled"):
        if unposted_corrections(table):
            raise refusal("held_up")
        turn, key = table.turn, key.strip().lower()
        fields = table.game.fields(turn.state)
        owners = {field.who for field in fields}
        who = name if name in owners else find_person(name, table.people(turn)).handle
        own = {field.key: field for field in fields if field.who == who}
        if key not in own:
            if not who and any(field.key == key for field in fields):
                raise PbpError(f'"{key}" is a character\'s field. Say whose, with --for NAME.')
            known = list(own) or [field.key for field in fields]
            raise PbpError(
                f'{who or "The game"} has no field "{key}". {suggest(key, known)} `pbp set` lists them all.',
                ru=f"Нет такого поля: «{key}». {suggest(key, known).worded(Audience('ru'))}",
            )
        typed = " ".join(visible(value).split())
        table.rule(
            "override", _reason(table, reason), who=who, key=key, value=typed, private=own[key].private
        )


def undo(table: Table, number: int | None = None, reason: str = "") -> None:
    """Take back a ruling of this turn: the last, unless a number is given."""
    with _act(table, "open", "frozen", "rolled", "over"):
        turn = table.turn
        chosen = [ruling for ruling in undoable(table) if number in (None, ruling.number)]
        if not chosen:
            raise refusal("nothing_to_undo")
        table.rule(
            "undo", _reason(table, reason, self_evident=turn.phase != "rolled"), value=str(chosen[-1].number)
        )


def undoable(table: Table) -> list[Ruling]:
    """Not what players have already been told: a deadline they plan by, or a posted erratum."""
    turn = table.turn
    untold = not turn.rolled and turn.announced != turn.deadline
    erratum = turn.waiting("erratum")
    corrections = [] if erratum and turn.has_left(erratum) else unposted_corrections(table)
    timing = [ruling for ruling in turn.rulings if ruling.kind in ("extend", "pause", "resume")]
    return [
        ruling
        for ruling in ([] if turn.closed else turn.rulings)
        if ruling.kind in ("order", "accept", "refuse", "override")
        or (untold and ruling in timing[-1:])
        or ruling in corrections
    ]


def correct(table: Table, name: str, text: str, reason: str) -> None:
    """Play the last posted turn again with another order and the same dice, and draft the erratum."""
    with _act(table, "open", "frozen", "over"):
        current = table.turn
        if current.number < 2:
            raise refusal("nothing_to_correct")
        if any(ruling.kind == "override" for ruling in current.rulings):
            raise refusal("overridden")
        if (erratum := current.waiting("erratum")) and current.has_left(erratum):
            raise refusal("held_up")
        if not (reason := _reason(table, reason, self_evident=True)):
            raise refusal("no_reason")
        turn, standing = table.turn_at(current.number - 1), last_word(table, current.number - 1)
        assert standing and standing.block
        for who in actors_named(table, turn, name):
            order = understand(table, turn, who, text)
            if standing.block.orders.get(who) == order:
                raise refusal("same_order", who=who, order=order)
            table.rule("correct", reason, who=who, value=order)


def set_prose(table: Table, text: str) -> None:
    """The GM's own words, in the forum's markup, for this turn's summary. They survive every redraft."""
    with _act(table, "unopened", "open", "frozen", "rolled", "closed"):
        turn = table.turn
        if (summary := turn.waiting("opening", "summary")) and turn.has_left(summary):
            raise refusal("closed")
        prose = visible(text).strip()
        if len(prose) > MAX_PROSE:
            raise refusal("long_prose", limit=MAX_PROSE)
        if has_block(prose) or find_markers(prose):
            raise refusal("proof_in_prose")
        if prose != turn.prose:
            table.write(Prose(prose))


def remind(table: Table) -> None:
    with _act(table, "open") as slots:
        draft_reminder(table, slots, asked=True)
        if not table.turn.waiting("reminder"):
            raise refusal("nobody_to_remind")


def hand_over(table: Table, account: str) -> None:
    """Draft the notice that names the next GM. An empty name takes an unposted notice back.

    A posted one is mended by another, which may name the present GM, until the heir has taken the game up.
    """
    turn, account = table.turn, " ".join(visible(account).split())
    if turn.phase != "open":
        raise refusal(turn.phase if turn.number else "unopened")
    if account and (not bare(account) or (account == table.config.forum.gm and not turn.heir)):
        raise refusal("bad_heir")
    if account:
        draft_handover(table, account)
        if table.fed_by_pastes and table.via != "public":
            table.tell("paste_first")
    else:
        withdraw(table, turn.waiting("handover"))
