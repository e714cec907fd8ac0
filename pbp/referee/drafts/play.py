"""Playing a turn whose inputs are known. The same inputs always give the same dice and result."""

import json
from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from typing import Any

from pydantic_core import to_jsonable_python

from pbp.dice.roller import RollResult
from pbp.dice.rolls import KeyedDice
from pbp.errors import PbpError
from pbp.games.protocol import AnyGame, Facts, PrivateEvent
from pbp.referee.drafts.sealing import with_sealed_facts, without_those_on_orders
from pbp.referee.drafts.secret_rolls import posted_seals, sealing
from pbp.referee.orders.counting import tally
from pbp.referee.proof.block import VERSION, Block, Lines, changed, changes, proof_safe
from pbp.referee.proof.results import dice_for, game_under, rules_line, with_results
from pbp.referee.proof.sealed_turns import GAME_KEY, Unsealed, orders_name, orders_text, sealed_dice
from pbp.referee.proof.secret_rolls import rolls_in
from pbp.referee.proof.text.account import PublicTurn
from pbp.referee.proof.text.names import name_lines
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
    public: PublicTurn


def play(table: Table, turn: Turn, block: Block) -> Played:
    """Resolve `turn` with the orders, requests and key that `block` holds, and complete the block."""
    start = turn.opened.standing
    game = game_under(table.game, block.rules or start.rules) or table.game
    seeds = block.seed_words if start.takes_own_seeds else start.seeds
    dice = dice_for(block, seeds)
    whole = _with_private_parts(table, turn, block.orders) if game.told_in_prose else block.orders
    orders = {who: game.parse_order(turn.state, who, order) for who, order in whole.items()}
    sealed = turn.procedure.sealed
    state, events = game.resolve(
        turn.state, orders, sealed_dice(block, start.sealed[GAME_KEY], seeds) if sealed else dice
    )
    known = game.secrets(turn.state)
    fresh = {name: text for name, text in game.secrets(state).items() if name not in known}
    unsealed = Unsealed(known, block.orders, start.sealed[GAME_KEY]) if sealed else None
    if sealed:
        block, fresh = (
            replace(block, orders={}),
            {orders_name(block.turn): orders_text(block.orders), **fresh},
        )
    block, kept = with_sealed_facts(block, game, state, start.sealed, fresh)
    private = [event for event in events if isinstance(event, PrivateEvent)]
    events = [event for event in events if not isinstance(event, PrivateEvent)]
    # In the order in which the thread gives them, since a replay may list characters by it.
    before = block.played_from(start.facts)
    facts = dict(changed(before, changes(before, game.publish(state))))
    names = _names(table, turn, block, state)
    block, answers = with_results(block, game, dice, before, facts)
    block = replace(block, names=changes(start.names, names)).sealed(start.seal)
    made = rolls_in([*posted_seals(turn), *block.seals])
    standing = Standing(
        state=dump(state),
        terms=dump(turn.terms),
        facts=facts,
        rules=rules_line(game),
        seal=block.seal,
        seeds=block.seed_words or seeds,
        seeding=start.seeding and not block.seeds,
        over=game.is_over(state),
        seeding_since=start.seeding_since,
        names=dict(names),
        secret_rolls=tuple(name for name in (*start.secret_rolls, *made) if name not in block.opens),
        secret_count=start.secret_count + len(made),
        sealed=dict(kept),
        private_events=json.dumps(json.loads(start.private_events) + to_jsonable_python(private)),
    )
    standing = _committed(standing, block) if block.commitment else standing
    logged = json.dumps(to_jsonable_python(events), ensure_ascii=False)
    outcome = Outcome(turn_title(table, turn), standing, game.board(state), logged)
    return Played(
        block, state, events, answers, outcome, PublicTurn(block, game, before, seeds, names, unsealed)
    )


def _with_private_parts(table: Table, turn: Turn, listed: Lines) -> Lines:
    """The orders of which a block lists what is public, as far as this record has them."""
    given = [(slot.who, str(slot.order)) for slot in tally(table, turn) if slot.order is not None]
    if turn.summary:
        given += [(one.who, one.value) for one in table.turn.rulings if one.kind == "correct"]
    fitting = (one for one in given if table.game.public_order(turn.state, *one) == listed.get(one[0]))
    return {**listed, **dict(fitting)}


def made_public(table: Table, turn: Turn, ruling: Ruling) -> Ruling:
    """`turn` is the one whose order it gives."""
    if ruling.kind not in ("order", "correct"):
        return ruling
    public = table.game.public_order(turn.state, ruling.who, ruling.value)
    return replace(ruling, value=public)


def _names(table: Table, turn: Turn, block: Block, after: Any) -> Lines:
    game = table.game
    facts = {**game.publish(turn.state), **game.publish(after)}
    return name_lines(table.people(turn, after), game.names(after), facts) if block.version > 1 else {}


def open_with(table: Table, next_round: str, version: int = VERSION) -> tuple[Block, Outcome]:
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
        version=version,
    )
    block = sealing(table, block, ()) if version > 1 else block
    key = {GAME_KEY: table.record.hidden_key(1, GAME_KEY).hex()} if game.keeps_secrets else {}
    block, kept = with_sealed_facts(block, game, turn.state, {}, {**key, **game.secrets(turn.state)})
    block = replace(block, names=_names(table, turn, block, turn.state)).sealed("")
    standing = Standing(
        dump(turn.state),
        dump(turn.terms),
        facts,
        block.rules,
        block.seal,
        sealed=dict(kept),
        names=dict(block.names),
    )
    return block, Outcome("", _committed(standing, block), game.board(turn.state))


def _committed(standing: Standing, block: Block) -> Standing:
    since = block.turn + 1 if block.version > 1 else 0
    return replace(standing, seeds=(), seeding=True, seeding_since=since, secret_count=0)


def turn_title(table: Table, turn: Turn, language: str | None = None) -> str:
    writer = table.writer(turn, language=language)
    return writer.plain(f"{table.game.name}/title.j2", state=turn.state, turn=turn.number).strip()


def overrides(table: Table, turn: Turn) -> Lines:
    """How the position to be played differs from the one last published."""
    last, now = turn.opened.standing.facts, table.game.publish(turn.state)
    lines = changes(last, now)
    return changes(last, now, tuple(now)) if _reorders(table.game, changed(last, lines), now) else lines


def _reorders(game: AnyGame, known: Facts, true: Facts) -> bool:
    """Whether a replay would list the characters otherwise than the summary, as when one has come back."""
    if list(known) != list(true) and not game.keeps_secrets:
        with suppress(PbpError):
            one, other = (list(game.replay(it, {}, KeyedDice(b""), it).facts) for it in (known, true))
            return one != other
    return False


def listed_rulings(table: Table, turn: Turn) -> list[Ruling]:
    """The rulings that the summary owns up to. With the dice in view, even one that was taken back."""
    shown = [one for one in turn.all(Ruling) if not _is_private_matter(table, turn, one)]
    numbers = {str(one.number) for one in shown}
    undone = {one.value for one in turn.rulings if one.kind == "undo" and _when(turn, one)} & numbers

    def listed(ruling: Ruling) -> bool:
        if ruling.kind == "undo":
            return ruling in turn.rulings and ruling.value in undone
        routine = ruling.routine or (ruling.kind == "order" and ruling.phase == "open")
        stands = ruling in turn.rulings and (not routine or bool(_when(turn, ruling)))
        # That a paste shows no time casts no doubt on the player, and the GM could have typed any time.
        if (ruling.kind, ruling.key) == ("accept", "undated") and ruling.phase != "rolled":
            stands = False
        return ruling.kind != "correct" and (stands or str(ruling.number) in undone)

    rulings = [made_public(table, turn, one) for one in shown if listed(one)]
    return without_those_on_orders(rulings) if turn.procedure.sealed else rulings


def _is_private_matter(table: Table, turn: Turn, ruling: Ruling) -> bool:
    """Which secret rolls to open, and book-keeping that changes nothing that players see."""
    if not (ruling.routine and ruling.private):
        return ruling.kind == "reveal"
    facts = [table.game.publish(state) for state in turn.overridden.get(ruling.number, ())]
    return facts[:1] == facts[1:]


def _when(turn: Turn, ruling: Ruling) -> str:
    """Past the deadline the GM may have seen the dice in a copy of the game, whatever this record says."""
    if ruling.phase == "rolled":
        return " after the roll"
    return " after the deadline" if turn.deadline and ruling.at >= turn.deadline else ""


def ruling_line(ruling: Ruling) -> str:
    words = [ruling.kind, ruling.who, ruling.key, "" if ruling.private else ruling.value.replace(":", ".")]
    reason = f"({ruling.reason})" if ruling.reason else ""
    return proof_safe(" ".join([*words, reason]))


def ruling_lines(turn: Turn, rulings: Sequence[Ruling]) -> Lines:
    return {f"{ruling.number}{_when(turn, ruling)}": ruling_line(ruling) for ruling in rulings}
