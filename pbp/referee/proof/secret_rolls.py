"""Secret rolls: sealed facts whose dice come from a second chain. docs/dice.md gives the format."""

import re
from collections.abc import Iterator
from dataclasses import dataclass

from pbp.dice.chain import CHAIN_LENGTH, make_chain, turn_key
from pbp.dice.notation import parse_canonical
from pbp.dice.roller import RollResult, roll
from pbp.dice.rolls import KeyedDice
from pbp.messages import _
from pbp.referee.proof.block import Block, Lines, ProofError, dice_lines, proof_safe
from pbp.referee.proof.verdict import Verdict

_NAME = re.compile(r"turn (?P<turn>[0-9]{1,7}) (?P<label>.+ secret [0-9]+)")
_PARTED = " / "


def secret_label(who: str, number: int) -> str:
    return f"{who} secret {number}"


def sealed_name(turn: int, label: str) -> str:
    return f"turn {turn} {label}"


def labels_in(lines: Lines) -> list[str]:
    """Those of the secret rolls among a block's seals or openings."""
    return [found["label"] for found in map(_NAME.fullmatch, lines) if found]


def opened_in(block: Block) -> Iterator[tuple[int, str, str, str]]:
    """The turn, label, expression and dice of each secret roll that the block opens."""
    for name, opening in block.opens.items():
        if found := _NAME.fullmatch(name):
            expression, dice = opening.partition(" ")[2].split(_PARTED)[:2]
            yield int(found["turn"]), found["label"], expression, dice


@dataclass(frozen=True)
class SecretDice:
    """What a turn's secret rolls hang on, apart from the chain's link."""

    turn: int
    first_turn: int
    """The turn that the chain's first link serves."""
    seeds: tuple[str, ...]

    @property
    def place(self) -> int:
        return (self.turn - self.first_turn) % CHAIN_LENGTH + 1

    def roll(self, link: bytes, label: str, expression: str, comment: str) -> tuple[RollResult, str]:
        """The result, and the text that is sealed."""
        dice = KeyedDice(turn_key(link, self.turn, self.seeds))
        rolled = roll(parse_canonical(expression), dice, label)
        parts = (expression, dice_lines(dice.log)[label], rolled.summary, link.hex(), proof_safe(comment))
        return rolled, _PARTED.join(filter(None, parts))


class SecretRolls:
    """Follows a thread's commitments, and rolls each secret roll again once it is opened."""

    def __init__(self) -> None:
        self._commitment, self._first_turn = "", 1
        self._turns: dict[int, tuple[str, SecretDice]] = {}

    def take(self, block: Block, seeds: tuple[str, ...], verdict: Verdict) -> None:
        """An opening, a turn or an early answer, with the seeds that stood when its turn opened."""
        if block.second_chain and not block.commitment:
            if not self._commitment:
                self._commitment = block.second_chain
                verdict.warn(
                    block.says(_("the chain of secret rolls was committed to only with the first of them."))
                )
            elif block.second_chain != self._commitment:
                raise ProofError(block.says(_("the line `secret rolls` differs from the one before it.")))
        if block.kind == "turn":
            self._turns[block.turn] = self._commitment, SecretDice(block.turn, self._first_turn, seeds)
        for name, opening in block.opens.items():
            if found := _NAME.fullmatch(name):
                self._check(block, found, opening.partition(" ")[2])
        if block.commitment:
            self._commitment, self._first_turn = (
                block.second_chain,
                block.turn + 1 if block.version > 1 else 1,
            )

    def _check(self, block: Block, name: re.Match[str], text: str) -> None:
        commitment, dice = self._turns.get(int(name["turn"]), ("", None))
        expression, _faces, _totals, written, comment, *_rest = (*text.split(_PARTED, 4), *[""] * 4)
        link = bytes.fromhex(written)
        if not dice or make_chain(link, dice.place)[0].hex() != commitment:
            raise ProofError(block.says(_("“{name}” was not rolled from the promised secret.", name=name[0])))
        true = dice.roll(link, name["label"], expression, comment)[1]
        if true != text:
            raise ProofError(
                block.says(
                    _(
                        "“{name}” is opened as “{text}”, but the true roll is “{true}”.",
                        name=name[0],
                        text=text,
                        true=true,
                    )
                )
            )
