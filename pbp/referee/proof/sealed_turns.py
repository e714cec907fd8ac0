"""A game with secrets: what its turns seal, and the replay of them all once that is opened."""

from dataclasses import dataclass, replace

from pbp.dice.rolls import KeyedDice
from pbp.games.protocol import AnyGame, Facts
from pbp.messages import _
from pbp.referee.proof.block import Block, Lines, ProofError, changed
from pbp.referee.proof.results import dice_for
from pbp.referee.proof.sealed_facts import Ledger

GAME_KEY = "game key"
"""The sealed fact that a sealed turn's dice come from, in place of the turn's secret."""
_NO_ORDERS = "(none)"


def orders_name(turn: int) -> str:
    return f"orders {turn}"


def orders_text(orders: Lines) -> str:
    return " / ".join(f"{who} = {order}" for who, order in orders.items()) or _NO_ORDERS


def _orders_in(text: str) -> Lines:
    return {} if text == _NO_ORDERS else dict(item.split(" = ", 1) for item in text.split(" / "))


def orders_played(block: Block, kept: Lines) -> Lines:
    """For the GM. A sealed turn's are among the facts `kept`, or opened if the game ended with it."""
    name = orders_name(block.turn)
    text = kept.get(name) or block.opens.get(name, "").partition(" ")[2]
    return _orders_in(text) if text else block.orders


def sealed_dice(block: Block, game_key: str, seeds: tuple[str, ...]) -> KeyedDice:
    """Nobody sees these dice early, so they can take in the seeds that this very block lists."""
    return dice_for(replace(block, secret=game_key), block.seed_words or seeds)


def is_sealed(block: Block, game: AnyGame) -> bool:
    sealed = game.keeps_secrets and orders_name(block.turn) in block.seals
    if sealed and block.orders:
        raise ProofError(block.says(_("a sealed turn lists no orders.")))
    return sealed


@dataclass(frozen=True)
class PlayedTurn:
    block: Block
    game: AnyGame
    before: Facts
    seeds: tuple[str, ...]


@dataclass(frozen=True)
class Unsealed:
    """What a sealed turn was played from."""

    secrets: Facts
    orders: Lines
    game_key: str


class SecretGame:
    """Until its key is opened, such a game can be checked only against what is public."""

    def __init__(self, opening: Block, ledger: Ledger) -> None:
        if GAME_KEY not in opening.seals:
            raise ProofError(opening.says(_("“{name}” should be sealed here.", name=GAME_KEY)))
        self._opening, self._ledger = opening, ledger
        self._turns: dict[int, PlayedTurn] = {}
        self.unsealed: dict[str, Unsealed] = {}
        """By the seal of each sealed turn that has been replayed."""
        self.dice: dict[int, int] = {}
        """How many dice each of those turns rolled."""

    @property
    def unchecked(self) -> list[Block]:
        turns = () if GAME_KEY in self._ledger.opened else self._turns.values()
        return [turn.block for turn in turns if is_sealed(turn.block, turn.game)]

    def take(self, turn: PlayedTurn) -> None:
        block, ledger = turn.block, self._ledger
        self._turns[block.turn] = turn
        for name, text in block.position.items():
            if name in ledger.digests and ledger.opened.get(name) != text:
                shown = _("“{name}” is shown as “{text}”, but is not opened as that.", name=name, text=text)
                raise ProofError(block.says(shown))
        if GAME_KEY in block.opens:
            secrets: Facts = {
                name: self._opened(name, self._opening)
                for name in self._opening.seals
                if name in ledger.opened
            }
            for one in self._turns.values():
                secrets = self._replay(one, secrets)

    def _opened(self, name: str, sealed_by: Block) -> str:
        if name not in sealed_by.seals or name not in self._ledger.opened:
            missing = _("“{name}” should have been sealed here, and opened at the end.", name=name)
            raise ProofError(sealed_by.says(missing))
        return self._ledger.opened[name]

    def _replay(self, turn: PlayedTurn, secrets: Facts) -> Facts:
        block, after = turn.block, changed(turn.before, turn.block.position)
        orders, dice = block.orders, dice_for(block, turn.seeds)
        if is_sealed(block, turn.game):
            orders = _orders_in(self._opened(orders_name(block.turn), block))
            self.unsealed[block.seal] = Unsealed(secrets, orders, self._ledger.opened[GAME_KEY])
            dice = sealed_dice(block, self._ledger.opened[GAME_KEY], turn.seeds)
        replay = turn.game.replay({**turn.before, **secrets}, orders, dice, after)
        if block.seal in self.unsealed:
            self.dice[block.turn] = sum(map(len, dice.log.values()))
        sealed = {name: self._opened(name, block) for name in replay.secrets if name not in secrets}
        shown, true = {**secrets, **sealed, **after}, {**secrets, **replay.secrets, **replay.facts}
        for name in {**true, **shown}:
            if shown.get(name) != true.get(name):
                wrong = _(
                    "“{name}” was given as “{shown}”, but the opened dice and orders make it “{true}”.",
                    name=name,
                    shown=shown.get(name, "—"),
                    true=true.get(name, "—"),
                )
                raise ProofError(block.says(wrong))
        return {**secrets, **replay.secrets}
