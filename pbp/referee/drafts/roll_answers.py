"""Dice before the turn ends: fixing each roll, and the short post that answers it."""

from collections.abc import Mapping, Sequence
from dataclasses import replace

from pbp.dice.requests import Request
from pbp.dice.roller import RollResult
from pbp.referee.drafts.drafting import compose, withdraw
from pbp.referee.drafts.play import turn_title
from pbp.referee.drafts.secret_rolls import sealing, secret_rolls, with_serial
from pbp.referee.orders.counting import Slot
from pbp.referee.orders.dice_requests import RequestLine, last_numbers, request_lines
from pbp.referee.proof.block import Block
from pbp.referee.proof.early_answers import ANSWER, GM, split_label
from pbp.referee.proof.results import dice_for, rolled_requests
from pbp.referee.proof.secret_rolls import rolls_in
from pbp.referee.proof.text.account import PublicTurn
from pbp.referee.store.journal import FixedRoll
from pbp.referee.store.table import Table
from pbp.referee.store.turn import Turn


def _key_seeds(turn: Turn) -> tuple[str, ...] | None:
    """The seeds in the turn's key; None while any part of the key is still to come."""
    start = turn.opened.standing
    if turn.first_roll:
        return turn.first_roll.seeds if start.takes_own_seeds else start.seeds
    return None if turn.beacon_round or start.takes_own_seeds else start.seeds


def answers_at_once(table: Table) -> bool:
    turn = table.turn
    return table.game.told_in_prose and turn.phase in ("open", "frozen") and _key_seeds(turn) is not None


def fix_rolls(table: Table, slots: Sequence[Slot]) -> None:
    """Record each request whose faces are about to be seen, and each of the GM's own."""
    turn = table.turn
    if turn.number == 0 or turn.phase == "over" or turn.closed:
        return
    everyones, fixed = bool(turn.first_roll) or answers_at_once(table), set(turn.all(FixedRoll))
    for line in request_lines(table, turn, slots):
        if line.roll and line.roll not in fixed and (everyones or line.who == GM or line.request.secret):
            fix_roll(table, line.roll)


def fix_roll(table: Table, roll: FixedRoll) -> FixedRoll:
    """Under the next free number."""
    roll = replace(roll, number=last_numbers(table.turn.all(FixedRoll))[roll.who, roll.request.secret] + 1)
    roll = with_serial(table, roll) if roll.request.secret else roll
    table.write(roll)
    return roll


def fixed_lines(table: Table, slots: Sequence[Slot]) -> list[RequestLine]:
    """Every request of the turn, with the result of each that is fixed, if the turn's key is known."""
    turn = table.turn
    if turn.number == 0 or turn.phase == "over":
        return []
    fixed = set(turn.all(FixedRoll))
    lines = request_lines(table, turn, slots)
    results = {it.line.label: it.line.rolled for it in secret_rolls(table, turn)}
    if _key_seeds(turn) is not None:
        results |= _rolled(table, [line for line in lines if line.roll in fixed])[1]
    return [replace(line, rolled=results.get(line.label)) for line in lines]


def _rolled(table: Table, lines: Sequence[RequestLine]) -> tuple[Block, Mapping[str, RollResult]]:
    turn = table.turn
    requests = {line.label: str(line.request.expression) for line in lines if line.is_open}
    block = Block(table.id, ANSWER, turn.number, requests=requests)
    key = replace(
        block,
        secret=table.record.secret(turn.number).hex(),
        beacon=turn.first_roll.beacon if turn.first_roll else "",
    )
    return rolled_requests(block, dice_for(key, _key_seeds(turn) or ()))


def draft_rolls(table: Table, slots: Sequence[Slot]) -> None:
    """One line for each request that the thread has had no answer to."""
    turn = table.turn
    waiting = turn.waiting("rolls")
    if waiting and turn.has_left(waiting):
        return
    told = {key for draft in turn.posted if draft.kind == "rolls" for key in draft.topic.split("\n")}
    lines = (
        [line for line in fixed_lines(table, slots) if line.key not in told] if answers_at_once(table) else []
    )
    if not lines:
        withdraw(table, waiting)
        return
    rolls = [line.roll for line in lines if line.roll]
    block = sealing(table, _rolled(table, lines)[0], secret_rolls(table, turn, rolls)).sealed("")
    compose(
        table,
        "rolls",
        table.writer(turn),
        {"turn_title": turn_title(table, turn), "requests": [line.public for line in lines]},
        deadline=turn.deadline,
        block=block if rolls else None,
        public=PublicTurn(block, table.game, {}, (), turn.opened.standing.names),
        topic="\n".join(line.key for line in lines),
    )


def adopt_answer(table: Table, block: Block) -> str:
    """A restored game takes up the rolls that another copy of it has answered. Returns the draft's topic."""
    held = {(roll.who, roll.number) for roll in table.turn.all(FixedRoll) if not roll.request.secret}
    for label, expression in block.requests.items():
        if (numbered := split_label(label)) not in held:
            table.write(FixedRoll(*numbered, Request("", expression, ""), movable=True))
    return "\n".join([*block.requests, *(label for _turn, label in rolls_in(block.seals).values())])
