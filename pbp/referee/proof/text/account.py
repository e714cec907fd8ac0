"""A turn's true account: what the built-in templates say of its replay, line by line."""

import re
import unicodedata
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import Any

from pbp.dice.rolls import Dice
from pbp.errors import PbpError
from pbp.games.protocol import UNKNOWN
from pbp.games.registry import package_templates
from pbp.referee.proof.block import Lines, changed
from pbp.referee.proof.results import dice_for, with_results
from pbp.referee.proof.sealed_turns import PlayedTurn, is_sealed
from pbp.referee.proof.text.names import people_in, things_in
from pbp.render.lines import Line
from pbp.render.writer import Writer

FACE = "\ue0fb"
_ASIDE, _OR, _APART = "\ue0fc", "\ue0fd", "\ue0fe"
_PATTERNS = {UNKNOWN: ".{0,2000}?", _ASIDE: r"(?: [(-] [^\W\d].*)?"}
_TOKEN = re.compile(rf"[^\W_]+{FACE}?|[-+=:(){UNKNOWN}{_ASIDE}]")
_ALIKE = str.maketrans("−–—[]", "---()")
_SOURCE_MARKUP = re.compile(r"</?(?:b|i|ins)>")


def tokens(line: str) -> list[str]:
    """The words, numbers and signs that carry a line's meaning, and that no forum rewrites."""
    plain = unicodedata.normalize("NFKC", _SOURCE_MARKUP.sub("", line))
    return _TOKEN.findall(plain.casefold().translate(_ALIKE))


@dataclass(frozen=True)
class ShownLine:
    """A line of a post."""

    text: str

    @cached_property
    def tokens(self) -> list[str]:
        return tokens(self.text)

    @cached_property
    def spelled(self) -> str:
        return "".join(f" {token}" for token in self.tokens)


@dataclass(frozen=True)
class TrueLine:
    source: str
    drawn: bool = False
    """In a code block, where the columns tell the position."""

    @cached_property
    def text(self) -> str:
        return re.sub(f"[{_ASIDE}{FACE}]|{_OR}.*", "", self.source).replace(UNKNOWN, "…").rstrip()

    @cached_property
    def tokens(self) -> list[str]:
        return [token for token in tokens(self.source.partition(_OR)[0]) if token not in _PATTERNS]

    @cached_property
    def _pattern(self) -> re.Pattern[str]:
        return re.compile(
            "|".join(
                "".join(_PATTERNS.get(token) or f" {re.escape(token)}(?!\\S)" for token in tokens(choice))
                for choice in self.source.replace(FACE, "").split(_OR)
            )
        )

    def fits(self, shown: ShownLine) -> bool:
        if self.drawn and UNKNOWN not in self.source:
            # A display may lose the indent or squeeze the spaces, but it moves nothing to another column.
            return shown.text.rstrip() in (self.text, self.text.lstrip(), " ".join(self.text.split()))
        if self._is_literal:
            return shown.tokens == self.tokens
        return bool(self._pattern.fullmatch(shown.spelled))

    @cached_property
    def _is_literal(self) -> bool:
        return not re.search(f"[{UNKNOWN}{_ASIDE}{_OR}{FACE}]", self.source)


Passage = Sequence[TrueLine]
"""Lines that a post must have in this order, with no other number among them."""


@dataclass(frozen=True)
class PublicTurn(PlayedTurn):
    """All that the thread tells of a turn."""

    names: Lines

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
            if context := self._context(marked=True) if marked else self._story:
                lines = self._writer(language, folders).lines("shared/account.j2", **context)
        passages: list[list[TrueLine]] = [[]]
        for line in lines:
            if line.text == _APART:
                passages.append([])
            elif not any(block.tag == "quote" for block in line.blocks):  # A post is read without its quotes.
                true = TrueLine(line.text, bool(line.code))
                passages[-1] += [true] if true.tokens or (true.drawn and true.text) else []
        return [passage for passage in passages if passage]

    def title(self, language: str) -> str:
        """Empty if it cannot be told."""
        with suppress(PbpError):
            if self._story:
                name, state = f"{self.game.name}/title.j2", self._story["before"]
                title = self._writer(language).plain(name, state=state, turn=self.block.turn)
                return title.replace(UNKNOWN, "").strip(" ,\n")
        return ""

    def _writer(self, language: str, folders: Sequence[Path] | None = None) -> Writer:
        places = package_templates(self.game) if folders is None else folders
        return Writer(language, game=self.game.name, people=people_in(self.names), folders=places)

    @cached_property
    def _story(self) -> dict[str, Any] | None:
        return self._context(marked=False)

    def _context(self, marked: bool) -> dict[str, Any] | None:
        block, game = self.block, self.game
        if is_sealed(block, game):
            return None
        keyed = dice_for(block, self.seeds)
        dice = _MarkedDice(keyed) if marked else keyed
        replay = game.replay(self.before, block.orders, dice, changed(self.before, block.position))
        if replay.story is None:
            return None
        story, things = replay.story, things_in(self.names)
        before, after = game.with_names(story.before, things), game.with_names(story.after, things)
        return {
            "game": game.name,
            "block": block,
            "turn": block.turn,
            "before": before,
            "state": after,
            "events": story.events,
            "board": game.board(after),
            "over": game.is_over(after),
            "told_in_prose": game.told_in_prose,
            "actors": game.actors(before) if game.procedure(before).interim_every is None else (),
            "orders": {who: game.parse_order(before, who, order) for who, order in block.orders.items()},
            "answers": with_results(block, game, dice, self.before, replay.facts)[1],
            "UNKNOWN": UNKNOWN,
            "ASIDE": _ASIDE,
            "OR": _OR,
            "APART": _APART,
        }


class _Face(int):
    """A sum of faces is a plain number again, so the mark stays only where a die itself is printed."""

    def __repr__(self) -> str:
        return f"{int(self)}{FACE}"


class _MarkedDice:
    def __init__(self, dice: Dice) -> None:
        self._dice, self.log = dice, dice.log

    def roll(self, label: str, sides: int) -> int:
        return _Face(self._dice.roll(label, sides))
