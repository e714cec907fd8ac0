"""Playing a turn whose inputs are known. The same inputs always give the same dice and result."""

import json
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from pydantic_core import to_jsonable_python

from pbp.dice.roller import RollResult
from pbp.referee.proof.block import Block, Lines, changes, proof_safe
from pbp.referee.proof.results import dice_for, rules_line, with_results
from pbp.referee.store.journal import Outcome, Ruling, Standing, dump
from pbp.referee.store.table import Table
from pbp.referee.store.turn import Turn


@dataclass(frozen=True)
class Played:
    block: Block
    state: Any
    events: Sequence[Any]
    answers: Mapping[str, RollResult]
    outcome: Outcome


def play(table: Table, turn: Turn, block: Block) -> Played:
    """Resolve `turn` with the orders, requests and key that `block` holds, and complete the block."""
    game, start = table.game, turn.opened.standing
    seeds = block.seed_words if start.seeding else start.seeds
    dice = dice_for(block, seeds)
    orders = {who: game.parse_order(turn.state, who, order) for who, order in block.orders.items()}
    state, events = game.resolve(turn.state, orders, dice)
    facts = dict(game.publish(state))
    block, answers = with_results(block, game, dice, game.publish(turn.state), facts)
    block = block.sealed(start.seal)
    standing = Standing(
        state=dump(state),
        terms=dump(turn.terms),
        facts=facts,
        rules=rules_line(game),
        seal=block.seal,
        seeds=seeds,
        seeding=bool(block.commitment),
        over=game.is_over(state),
    )
    logged = json.dumps(to_jsonable_python(events), ensure_ascii=False)
    return Played(
        block, state, events, answers, Outcome(turn_title(table, turn), standing, game.board(state), logged)
    )


def open_with(table: Table, next_round: str) -> tuple[Block, Outcome]:
    """The opening post's block, and where turn 1 starts."""
    game, turn = table.game, table.turn
    facts, commitment = dict(game.publish(turn.state)), table.record.commitment(1).hex()
    block = Block(
        table.id,
        "opening",
        0,
        position=facts,
        rules=rules_line(game),
        next_round=next_round,
        commitment=commitment,
    ).sealed("")
    standing = Standing(dump(turn.state), dump(turn.terms), facts, block.rules, block.seal, seeding=True)
    return block, Outcome("", standing, game.board(turn.state))


def turn_title(table: Table, turn: Turn, language: str | None = None) -> str:
    writer = table.writer(turn, language=language)
    return writer.plain(f"{table.game.name}/title.j2", state=turn.state, turn=turn.number).strip()


def overrides(table: Table, turn: Turn) -> Lines:
    """How the position to be played differs from the one last published."""
    return changes(turn.opened.standing.facts, table.game.publish(turn.state))


def listed_rulings(turn: Turn) -> list[Ruling]:
    """The rulings that the summary owns up to. With the dice in view, even one that was taken back."""
    undone_after_roll = {one.value for one in turn.rulings if one.kind == "undo" and one.phase == "rolled"}
    return [
        ruling
        for ruling in turn.all(Ruling)
        if (ruling in turn.rulings or str(ruling.number) in undone_after_roll)
        and ruling.kind != "correct"
        and not (ruling.kind == "undo" and ruling.phase != "rolled")
        and not (ruling.kind == "order" and ruling.phase == "open")
    ]


def ruling_line(ruling: Ruling) -> str:
    words = [ruling.kind, ruling.who, ruling.key, "" if ruling.private else ruling.value.replace(":", ".")]
    reason = f"({ruling.reason})" if ruling.reason else ""
    return proof_safe(" ".join([*words, reason]))


def ruling_lines(rulings: Sequence[Ruling]) -> Lines:
    return {
        f"{ruling.number}{' after the roll' if ruling.phase == 'rolled' else ''}": ruling_line(ruling)
        for ruling in rulings
    }
