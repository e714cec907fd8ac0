"""What a game with secrets seals in a post, and what it opens."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import Any

from pbp.games.protocol import AnyGame, Facts
from pbp.referee.proof.block import Block
from pbp.referee.proof.sealed_facts import SealedFact
from pbp.referee.proof.sealed_turns import GAME_KEY
from pbp.referee.store.journal import Ruling


def with_sealed_facts(
    block: Block, game: AnyGame, state: Any, kept: Facts, fresh: Mapping[str, str]
) -> tuple[Block, Facts]:
    """Seal `fresh` beside the facts `kept` so far, and open what has become public. The rest is kept on."""
    facts = {**kept, **fresh}
    if GAME_KEY not in facts:
        return block, {}
    public = facts if game.is_over(state) else game.publish(state)
    sealed = {
        name: SealedFact.under(bytes.fromhex(facts[GAME_KEY]), name, text) for name, text in facts.items()
    }
    others = {name: line for name, line in block.opens.items() if name not in facts}
    block = replace(
        block,
        seals={**block.seals, **{name: sealed[name].digest for name in fresh}},
        opens=others | {name: fact.opening for name, fact in sealed.items() if name in public},
    )
    return block, {name: text for name, text in facts.items() if name not in public}


def without_those_on_orders(rulings: Sequence[Ruling]) -> list[Ruling]:
    """A ruling on a sealed order would show who acted, and so would a gap in the numbers."""
    numbers: dict[str, int] = {}
    public = []
    for one in rulings:
        if one.kind not in ("order", "accept", "refuse") and (one.kind != "undo" or one.value in numbers):
            numbers[str(one.number)] = len(numbers) + 1
            value = str(numbers[one.value]) if one.kind == "undo" else one.value
            public.append(replace(one, number=len(numbers), value=value))
    return public
