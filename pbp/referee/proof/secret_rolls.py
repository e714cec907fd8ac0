"""Secret rolls: sealed facts that each have a secret of their own. docs/dice.md gives the format."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field

from pbp.dice.chain import turn_key
from pbp.dice.notation import parse_canonical
from pbp.dice.roller import RollResult, roll
from pbp.dice.rolls import KeyedDice
from pbp.dice.tree import DEPTH, LEAVES, root_from
from pbp.messages import _
from pbp.referee.proof.block import Block, ProofError, dice_lines, proof_safe
from pbp.referee.proof.verdict import Verdict

_NAME = re.compile(r"turn (?P<turn>[0-9]{1,7}) (?P<label>.+ secret [0-9]+)")
_PARTED = " / "
_SOURCE = re.compile(r"([1-9][0-9]{0,6}) ([0-9a-f]{64})((?: [0-9a-f]{32})*)")


def secret_label(who: str, number: int) -> str:
    return f"{who} secret {number}"


def sealed_name(turn: int, label: str) -> str:
    return f"turn {turn} {label}"


def rolls_in(names: Iterable[str]) -> dict[str, tuple[int, str]]:
    """The turn and the label of each secret roll among these sealed facts."""
    return {found[0]: (int(found["turn"]), found["label"]) for found in map(_NAME.fullmatch, names) if found}


def opened_in(block: Block) -> Iterator[tuple[int, str, str, str]]:
    """The turn, label, expression and dice of each secret roll that the block opens."""
    for name, (turn, label) in rolls_in(block.opens).items():
        expression, dice = block.opens[name].partition(" ")[2].split(_PARTED)[:2]
        yield turn, label, expression, dice


@dataclass(frozen=True)
class SecretDice:
    """All that one secret roll hangs on."""

    turn: int
    seeds: tuple[str, ...]
    serial: int
    """It is the first secret roll since the last commitment, or the second, and so on."""
    secret: bytes
    path: tuple[bytes, ...]

    def roll(self, label: str, expression: str, comment: str) -> tuple[RollResult, str]:
        """The result, and the text that is sealed."""
        dice = KeyedDice(turn_key(self.secret, self.turn, self.seeds))
        rolled = roll(parse_canonical(expression), dice, label)
        source = " ".join([str(self.serial), self.secret.hex(), *(node.hex() for node in self.path)])
        parts = (expression, dice_lines(dice.log)[label], rolled.summary, source, proof_safe(comment))
        return rolled, _PARTED.join(filter(None, parts))


@dataclass
class _Tree:
    root: str = ""
    sealed: set[str] = field(default_factory=set)
    opened: dict[int, str] = field(default_factory=dict)
    """The name that took each serial number."""


class SecretRolls:
    """Follows a thread's commitments, and rolls each secret roll again once it is opened."""

    def __init__(self) -> None:
        self._tree = _Tree()
        self._turns: dict[int, tuple[_Tree, tuple[str, ...]]] = {}

    def take(self, block: Block, seeds: tuple[str, ...], verdict: Verdict) -> None:
        """An opening, a turn or an early answer, with the seeds that stood when its turn opened."""
        tree = self._tree
        if block.secret_rolls and not block.commitment:
            if not tree.root:
                tree.root = block.secret_rolls
                verdict.warn(
                    block.says(_("the chain of secret rolls was committed to only with the first of them."))
                )
            elif block.secret_rolls != tree.root:
                raise ProofError(block.says(_("the line `secret rolls` differs from the one before it.")))
        tree.sealed.update(rolls_in(block.seals))
        if block.kind == "turn":
            self._turns[block.turn] = tree, seeds
        for name, (turn, label) in rolls_in(block.opens).items():
            self._check(block, name, turn, label, verdict)
        if block.commitment:
            self._tree = _Tree(block.secret_rolls)

    def _check(self, block: Block, name: str, turn: int, label: str, verdict: Verdict) -> None:
        tree, seeds = self._turns.get(turn, (_Tree(), ()))
        text = block.opens[name].partition(" ")[2]
        expression, faces, _totals, written, comment, *_rest = (*text.split(_PARTED, 4), *[""] * 4)
        unpromised = ProofError(block.says(_("“{name}” was not rolled from the promised secret.", name=name)))
        if not (source := _SOURCE.fullmatch(written)):
            raise unpromised
        path = tuple(map(bytes.fromhex, source[3].split()))
        dice = SecretDice(turn, seeds, int(source[1]), bytes.fromhex(source[2]), path)
        # A GM who could take any secret of the tree could choose the result.
        so_far = sum(when <= turn for when, _label in rolls_in(tree.sealed).values())
        if dice.serial > so_far or tree.opened.setdefault(dice.serial, name) != name:
            raise unpromised
        if dice.serial > LEAVES:
            verdict.warn(block.says(_("“{name}” was made after the promised secrets ran out.", name=name)))
        elif len(path) != DEPTH or root_from(dice.secret, dice.serial - 1, path).hex() != tree.root:
            raise unpromised
        if (true := dice.roll(label, expression, comment)[1]) != text:
            false = _(
                "“{name}” is opened as “{text}”, but the true roll is “{true}”.",
                name=name,
                text=text.partition(_PARTED + written)[0],
                true=true.partition(_PARTED + written)[0],
            )
            raise ProofError(block.says(false))
        verdict.dice += faces.count("=")
