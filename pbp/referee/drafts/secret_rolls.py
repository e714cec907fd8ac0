"""Sealing the secret rolls in a post, and opening them when the GM says so or the game ends."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from pbp.dice.tree import LEAVES, leaf_secret, path_to, root_of
from pbp.referee.orders.dice_requests import RequestLine, fixed_line
from pbp.referee.proof.block import Block, Lines
from pbp.referee.proof.sealed_facts import SealedFact
from pbp.referee.proof.secret_rolls import SecretDice, rolls_in, sealed_name
from pbp.referee.store.journal import FixedRoll
from pbp.referee.store.table import Table
from pbp.referee.store.turn import Turn


@dataclass(frozen=True)
class SecretRoll:
    line: RequestLine
    """With its result, which is for the GM alone until the fact is opened."""
    fact: SealedFact


def _tree_key(table: Table, turn: int) -> bytes:
    return table.record.hidden_key(turn, "secret rolls")


def secret_rolls(table: Table, turn: Turn, rolls: Sequence[FixedRoll] | None = None) -> list[SecretRoll]:
    """Those among `rolls`; by default, all of the turn's."""
    given = turn.all(FixedRoll) if rolls is None else rolls
    return [_made(table, turn, roll) for roll in given if roll.request.secret]


def _made(table: Table, turn: Turn, roll: FixedRoll) -> SecretRoll:
    key, place, line = _tree_key(table, turn.number), roll.serial - 1, fixed_line(roll)
    path = tuple(path_to(key, place)) if place < LEAVES else ()
    dice = SecretDice(turn.number, turn.opened.standing.seeds, roll.serial, leaf_secret(key, place), path)
    rolled, text = dice.roll(line.label, str(roll.request.expression), roll.request.comment)
    salts = table.record.hidden_key(turn.number, "salts")
    fact = SealedFact.under(salts, sealed_name(turn.number, line.label), text)
    return SecretRoll(replace(line, rolled=rolled, sealed_in=turn.number), fact)


def posted_seals(turn: Turn) -> Lines:
    """The digest of each of the turn's secret rolls that the thread has."""
    seals = {name: digest for one in turn.posted if one.block for name, digest in one.block.seals.items()}
    return {name: seals[name] for name, (when, _label) in rolls_in(seals).items() if when == turn.number}


def with_serial(table: Table, roll: FixedRoll) -> FixedRoll:
    """A restored game may find the roll's name already sealed: over this very roll, or over another."""
    turn = table.turn
    sealed, earlier = posted_seals(turn), turn.opened.standing.secret_count
    own = (fixed_line(one).label for one in turn.all(FixedRoll) if one.request.secret)
    last = earlier + len({*sealed, *(sealed_name(turn.number, label) for label in own)})
    while digest := sealed.get(sealed_name(turn.number, fixed_line(roll).label)):
        for serial in range(earlier + 1, last + 1):
            if _made(table, turn, known := replace(roll, serial=serial)).fact.digest == digest:
                return known
        roll = replace(roll, number=roll.number + 1)
    return replace(roll, serial=last + 1)


def still_sealed(table: Table) -> list[SecretRoll]:
    turn = table.turn
    names = turn.opened.standing.secret_rolls
    turns = dict.fromkeys(when for when, _label in rolls_in(names).values())
    earlier = (roll for number in turns for roll in secret_rolls(table, table.turn_at(number)))
    return [*(roll for roll in earlier if roll.fact.name in names), *secret_rolls(table, turn)]


def to_open(table: Table) -> list[SecretRoll]:
    """Those that the GM has asked this turn's summary to open. A ruling that names none opens all."""
    asked = {ruling.value for ruling in table.turn.rulings if ruling.kind == "reveal"}
    return [roll for roll in still_sealed(table) if asked & {"", roll.fact.name}] if asked else []


def sealing(table: Table, block: Block, rolls: Sequence[SecretRoll]) -> Block:
    if block.commitment:
        block = replace(block, secret_rolls=root_of(_tree_key(table, block.turn + 1)).hex())
    elif rolls and not table.turn.opened.standing.seeding_since:  # Format 1 committed to no such secrets.
        block = replace(block, secret_rolls=root_of(_tree_key(table, block.turn)).hex())
    return replace(block, seals={**block.seals, **{roll.fact.name: roll.fact.digest for roll in rolls}})


def opening(block: Block, rolls: Sequence[SecretRoll]) -> Block:
    return replace(block, opens={**block.opens, **{roll.fact.name: roll.fact.opening for roll in rolls}})
