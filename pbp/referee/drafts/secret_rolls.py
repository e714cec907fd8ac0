"""Sealing the secret rolls in a post, and opening them when the GM says so or the game ends."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from pbp.dice.chain import CHAIN_LENGTH, make_chain
from pbp.referee.orders.dice_requests import RequestLine, fixed_line
from pbp.referee.proof.block import Block
from pbp.referee.proof.sealed_facts import SealedFact
from pbp.referee.proof.secret_rolls import SecretDice, sealed_name
from pbp.referee.store.journal import FixedRoll
from pbp.referee.store.table import Table
from pbp.referee.store.turn import Turn


@dataclass(frozen=True)
class SecretRoll:
    turn: int
    line: RequestLine
    """With its result, which is for the GM alone until the fact is opened."""
    fact: SealedFact


def second_chain(table: Table, turn: int) -> list[bytes]:
    return make_chain(table.record.hidden_key(turn, "secret rolls"), CHAIN_LENGTH)


def secret_rolls(table: Table, turn: Turn, rolls: Sequence[FixedRoll] | None = None) -> list[SecretRoll]:
    """Those among `rolls`; by default, all of the turn's."""
    secret = [roll for roll in (turn.all(FixedRoll) if rolls is None else rolls) if roll.request.secret]
    if not secret:
        return []
    start = turn.opened.standing
    dice = SecretDice(turn.number, start.seeding_since or 1, start.seeds)
    link, salts = second_chain(table, turn.number)[dice.place], table.record.hidden_key(turn.number, "salts")
    made = []
    for line in map(fixed_line, secret):
        rolled, text = dice.roll(link, line.label, str(line.request.expression), line.request.comment)
        fact = SealedFact.under(salts, sealed_name(turn.number, line.label), text)
        made.append(SecretRoll(turn.number, replace(line, rolled=rolled), fact))
    return made


def still_sealed(table: Table) -> list[SecretRoll]:
    turn = table.turn
    turns = (*map(table.turn_at, turn.opened.standing.secret_turns), turn)
    return [roll for one in turns for roll in secret_rolls(table, one)]


def sealing(table: Table, block: Block, rolls: Sequence[SecretRoll]) -> Block:
    if block.commitment:
        block = replace(block, second_chain=second_chain(table, block.turn + 1)[0].hex())
    elif rolls and not table.turn.opened.standing.seeding_since:  # Format 1 committed to no second chain.
        block = replace(block, second_chain=second_chain(table, block.turn)[0].hex())
    return replace(block, seals={**block.seals, **{roll.fact.name: roll.fact.digest for roll in rolls}})


def opening(table: Table, block: Block, rolls: Sequence[SecretRoll]) -> Block:
    """One that an earlier draft of its turn's summary lacked is sealed only now."""
    late = [
        roll
        for roll in rolls
        if (told := table.turn_at(roll.turn).summary)
        and told.block
        and roll.fact.name not in told.block.seals
    ]
    block = sealing(table, block, late)
    return replace(block, opens={**block.opens, **{roll.fact.name: roll.fact.opening for roll in rolls}})
