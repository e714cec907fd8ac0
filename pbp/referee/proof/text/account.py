"""A turn's true account: what the built-in templates say of its replay, line by line."""

import re
from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from functools import cached_property, lru_cache
from pathlib import Path
from typing import Any

from pbp.dice.notation import parse_canonical
from pbp.dice.roller import RollResult, roll
from pbp.dice.rolls import Dice, ListedDice
from pbp.errors import PbpError
from pbp.games.protocol import UNKNOWN, PrivateEvent
from pbp.games.registry import package_templates
from pbp.language.people import Person
from pbp.referee.proof.block import Lines, changed
from pbp.referee.proof.early_answers import ANSWER
from pbp.referee.proof.results import dice_for
from pbp.referee.proof.sealed_turns import PlayedTurn, Unsealed, is_sealed, sealed_dice
from pbp.referee.proof.secret_rolls import opened_in
from pbp.referee.proof.text.lines import APART, ASIDE, FACE, OR, Passage, TrueLine
from pbp.referee.proof.text.names import people_in, things_in
from pbp.render.lines import Line
from pbp.render.writer import Writer

_SIGNS = {"UNKNOWN": UNKNOWN, "ASIDE": ASIDE, "OR": OR, "APART": APART}


@dataclass(frozen=True)
class ToldRoll:
    who: str
    number: int
    expression: str
    rolled: RollResult
    sealed_in: int
    """The turn of a secret roll, else 0."""


@dataclass(frozen=True)
class PublicTurn(PlayedTurn):
    """All that the thread tells of a turn, or of an early answer in one."""

    names: Lines
    unsealed: Unsealed | None = None
    corrects: Lines = field(default_factory=dict)
    """For an erratum, the orders that stood before it."""

    def account(
        self, language: str, folders: Sequence[Path] | None = None, *, marked: bool = False
    ) -> list[Passage]:
        """Empty if the replay tells no story, or the templates cannot word it.

        With `marked`, each die's face is followed by FACE.
        """
        key = language, None if folders is None else tuple(folders), marked
        if key not in self._accounts:
            self._accounts[key] = self._passages(language, folders, marked)
        return self._accounts[key]

    @cached_property
    def _accounts(self) -> dict[object, list[Passage]]:
        return {}

    def _passages(self, language: str, folders: Sequence[Path] | None, marked: bool) -> list[Passage]:
        lines: list[Line] = []
        with suppress(PbpError, ValueError):
            mark: Callable[[Dice], Dice] = _MarkedDice if marked else _as_rolled
            if (story := self._story(mark)) or self.block.kind == ANSWER:
                context = {"block": self.block, "rolls": self._rolls(mark), **story, **_SIGNS}
                lines = self._writer(language, folders).lines("shared/account.j2", **context)
        passages: list[list[TrueLine]] = [[]]
        for line in lines:
            if line.text == APART:
                passages.append([])
            elif not any(block.tag == "quote" for block in line.blocks):  # A post is read without its quotes.
                true = TrueLine(line.text, bool(line.code))
                passages[-1] += [true] if true.tokens or (true.drawn and true.text) else []
        return [passage for passage in passages if passage]

    def title(self, language: str) -> str:
        """Empty if it cannot be told."""
        with suppress(PbpError):
            if story := self._story(_as_rolled):
                name, state = f"{self.game.name}/title.j2", story["before"]
                title = self._writer(language).plain(name, state=state, turn=self.block.turn)
                return title.replace(UNKNOWN, "").strip(" ,\n")
        return ""

    def _writer(self, language: str, folders: Sequence[Path] | None = None) -> Writer:
        places = package_templates(self.game) if folders is None else folders
        return _shared_writer(language, self.game.name, tuple(people_in(self.names)), tuple(places))

    def _story(self, mark: Callable[[Dice], Dice]) -> dict[str, Any]:
        """What the game's templates are given. Empty if the turn cannot be replayed, or is not over."""
        block, game, hidden = self.block, self.game, self.unsealed
        if block.kind == ANSWER or (is_sealed(block, game) and not hidden):
            return {}
        story = game.replay(
            {**self.before, **(hidden.secrets if hidden else {})},
            hidden.orders if hidden else block.orders,
            mark(sealed_dice(block, hidden.game_key, self.seeds) if hidden else dice_for(block, self.seeds)),
            changed(self.before, block.position),
        ).story
        if story is None:
            return {}
        before, after = (game.with_names(one, things_in(self.names)) for one in (story.before, story.after))
        lists_orders = block.kind == "turn" and not hidden and game.procedure(before).interim_every is None
        return {
            "game": game.name,
            "turn": block.turn,
            "before": before,
            "state": after,
            "events": [event for event in story.events if not isinstance(event, PrivateEvent)],
            "board": game.board(after),
            "over": game.is_over(after),
            "told_in_prose": game.told_in_prose,
            "corrected": [
                who
                for who, order in block.orders.items()
                if block.kind == "erratum" and self.corrects.get(who) != order
            ],
            "actors": game.actors(before) if lists_orders else (),
            "orders": {who: game.parse_order(before, who, order) for who, order in block.orders.items()},
        }

    def _rolls(self, mark: Callable[[Dice], Dice]) -> list[ToldRoll]:
        """From the block's own faces, which the audit proves."""
        block, told = self.block, []
        asked = [
            (0, label, expression, block.dice.get(label, "")) for label, expression in block.requests.items()
        ]
        for turn, label, expression, dice in [] if block.kind == "erratum" else [*asked, *opened_in(block)]:
            faces = ListedDice({label: [int(face) for face in re.findall(r"=(\d+)", dice)]})
            who, _word, number = label.rsplit(" ", 2)
            told.append(
                ToldRoll(
                    who, int(number), expression, roll(parse_canonical(expression), mark(faces), label), turn
                )
            )
        return told


@lru_cache(maxsize=8)
def _shared_writer(language: str, game: str, people: tuple[Person, ...], folders: tuple[Path, ...]) -> Writer:
    """One serves turn after turn, since it reads none of the GM's templates, which could change."""
    return Writer(language, game=game, people=people, folders=folders)


def _as_rolled(dice: Dice) -> Dice:
    return dice


class _Face(int):
    """A sum of faces is a plain number again, so the mark stays only where a die itself is printed."""

    def __repr__(self) -> str:
        return f"{int(self)}{FACE}"


class _MarkedDice:
    def __init__(self, dice: Dice) -> None:
        self._dice, self.log = dice, dice.log

    def roll(self, label: str, sides: int) -> int:
        return _Face(self._dice.roll(label, sides))
