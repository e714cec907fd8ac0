"""Where everything on a board goes in its picture: along a line, or row by row for a narrow window."""

import itertools
import math
from collections import defaultdict
from collections.abc import Callable, Collection, Mapping
from dataclasses import dataclass, field, replace

from pbp.board import Board, Piece, Sign
from pbp.desk.display.player_posts import shared_start

WIDE, NARROW = 1000, 320
TOKEN, LANE = 26, 32
"""A token's height, and the room that a row of them takes."""
_LETTER, _PADDING, _BADGE, _GAP = 8.2, 20, 18, 5
_MOST_CELLS_ACROSS = 14
_MOST_IN_A_STACK = 5
_MARGIN = 50
_NEAR = 60
"""Metres. A shorter gap is never skipped."""


@dataclass(frozen=True)
class Token:
    text: str
    title: str
    look: str
    """Its CSS classes."""
    width: float
    at: int
    badges: tuple[Sign, ...] = ()
    x: float = 0
    y: float = 0


@dataclass(frozen=True)
class Place:
    """A numbered cell, a row, or a tick on the line."""

    at: int
    x: float
    y: float
    width: float = 0
    height: float = 0
    marks: tuple[Sign, ...] = ()
    """What is fixed to the ground there."""


@dataclass
class Picture:
    layout: str
    """`court`, `field` or `rows`."""
    scale: str
    width: float
    height: float = 0
    line: float = 0
    places: list[Place] = field(default_factory=list)
    tokens: list[Token] = field(default_factory=list)
    stems: list[tuple[float, Token]] = field(default_factory=list)
    """Where on the line each token stands."""
    breaks: list[float] = field(default_factory=list)
    """Where the line skips an empty stretch."""

    @property
    def legend(self) -> list[Sign]:
        return list(dict.fromkeys(sign for token in self.tokens for sign in token.badges))


@dataclass(frozen=True)
class _Scene:
    board: Board
    names: Mapping[str, str]
    sign: Callable[[str], Sign]

    def tokens(self, room: float) -> list[Token]:
        """A crowd of one side on one spot shares a token, if its members are in the same state."""
        crowds: dict[tuple[int, int, bool, tuple[str, ...]], list[Piece]] = defaultdict(list)
        for piece in self.board.pieces:
            crowds[piece.at, piece.side, piece.fallen, piece.shown_badges].append(piece)
        everyone = [self.names.get(piece.who, piece.who) for piece in self.board.pieces]
        tokens = [
            _token(mark.name, "landmark", mark.at, room)
            if mark.name
            else Token("", "", "loose", TOKEN, mark.at, (self.sign(mark.kind),))
            for mark in self.board.marks
            if not mark.fixed
        ]
        for (at, side, fallen, keys), crowd in sorted(crowds.items()):
            look, badges = f"side-{side % 4}{' fallen' * fallen}", tuple(map(self.sign, keys))
            called = [self.names.get(piece.who, piece.who) for piece in crowd]
            if len(crowd) > _MOST_IN_A_STACK:
                shared = _token(called[0], look, at, room, badges, more=f" +{len(crowd) - 1}")
                tokens.append(replace(shared, title=", ".join(called)))
            else:
                tokens += [_token(name, look, at, room, badges, everyone) for name in called]
        return tokens

    def fixed_at(self, at: int) -> tuple[Sign, ...]:
        return tuple(self.sign(mark.kind) for mark in self.board.marks if mark.fixed and mark.at == at)


def pictures(board: Board | None, names: Mapping[str, str], sign: Callable[[str], Sign]) -> list[Picture]:
    """The page shows the first in a wide window and the last in a narrow one."""
    if board is None:
        return []
    scene = _Scene(board, names, sign)
    if board.scale == "metres":
        return [_field(scene), _rows(scene)]
    fits = board.last - board.first < _MOST_CELLS_ACROSS
    return [*([_court(scene)] if fits else []), _rows(scene)]


def _token(
    name: str,
    look: str,
    at: int,
    room: float,
    badges: tuple[Sign, ...] = (),
    others: Collection[str] = (),
    more: str = "",
) -> Token:
    frame = _PADDING + _BADGE * len(badges)
    text = _shortened(name, max(int((room - frame) / _LETTER) - len(more), 4), others) + more
    return Token(text, name, look, round(min(frame + len(text) * _LETTER, room)), at, badges)


def _shortened(name: str, letters: int, others: Collection[str]) -> str:
    """It keeps the place where it first differs from a name that begins alike."""
    if len(name) <= letters:
        return name
    alike = max((shared_start(name, other) for other in others if other != name), default=0)
    if alike < letters - 1:
        return name[: letters - 1] + "…"
    first, _space, rest = name.partition(" ")
    if len(first) < alike and rest:  # A shared first name becomes its initial.
        initial = f"{first[0]}."
        namesakes = [initial + other.partition(" ")[2] for other in others if other.startswith(f"{first} ")]
        return _shortened(initial + rest, letters, namesakes)
    start = min(alike - 2, len(name) - letters + 1)
    return "…" + name[start : start + letters - 1]


def _court(scene: _Scene) -> Picture:
    board = scene.board
    cells = range(board.first, board.last + 1)
    side = WIDE / len(cells)
    tokens = scene.tokens(side - _GAP)
    stacks = {at: [token for token in tokens if token.at == at] for at in cells}
    height = max(4, *map(len, stacks.values())) * LANE + 2 * TOKEN
    picture = Picture("court", board.scale, WIDE, height)
    for index, (at, stack) in enumerate(stacks.items()):
        picture.places.append(Place(at, index * side, 0, side, height, scene.fixed_at(at)))
        top = (height - len(stack) * LANE + LANE - TOKEN) / 2
        picture.tokens += [
            replace(token, x=(index + 0.5) * side - token.width / 2, y=top + lane * LANE)
            for lane, token in enumerate(stack)
        ]
    return picture


def _field(scene: _Scene) -> Picture:
    """Fighters stand above the line and landmarks below it, each in the nearest lane that has room."""
    board = scene.board
    spots = {board.first, board.last, *(one.at for one in board.pieces), *(one.at for one in board.marks)}
    stretches, step = _stretches(sorted(spots))
    skip = 1.5 * step
    starts = [0.0, *itertools.accumulate(high - low + skip for low, high in stretches)]
    length = starts[-1] - skip

    def along(at: int) -> float:
        offset = next(
            start + at - low for start, (low, high) in zip(starts, stretches, strict=False) if at <= high
        )
        return _MARGIN + (offset / length if length else 0.5) * (WIDE - 2 * _MARGIN)

    tokens = sorted(scene.tokens(190), key=lambda token: token.at)
    centred = [
        replace(one, x=min(max(along(one.at) - one.width / 2, _GAP), WIDE - _GAP - one.width))
        for one in tokens
    ]
    above = _in_lanes([token for token in centred if token.look != "landmark"])
    below = _in_lanes([token for token in centred if token.look == "landmark"])
    line = (max((lane for lane, _ in above), default=0) + 2) * LANE
    depth = (max((lane for lane, _ in below), default=-1) + 2) * LANE + _GAP
    picture = Picture("field", board.scale, WIDE, line + depth, line)
    picture.places = [
        Place(at, along(at), line) for low, high in stretches for at in range(low, high + 1, step)
    ]
    picture.breaks = [(along(one[1]) + along(other[0])) / 2 for one, other in itertools.pairwise(stretches)]
    picture.tokens = [
        *(replace(token, y=line - (lane + 1.4) * LANE) for lane, token in above),
        *(replace(token, y=line + (lane + 1) * LANE) for lane, token in below),
    ]
    picture.stems = [(along(token.at), token) for token in picture.tokens]
    return picture


def _stretches(spots: list[int]) -> tuple[list[tuple[int, int]], int]:
    """The parts of the line that are drawn to scale, and the distance between ticks.

    A gap wider than all the narrower ones together is skipped, or one far fighter would squeeze the rest.
    """
    gaps = sorted(after - before for before, after in itertools.pairwise(spots))
    near = 0
    for gap in gaps:
        if near and gap > max(near, _NEAR):
            break
        near += gap
    groups = [[spots[0]]]
    for before, after in itertools.pairwise(spots):
        if after - before > max(near, _NEAR):
            groups.append([])
        groups[-1].append(after)
    step = _tick_step(near)
    return [
        (group[0], group[0]) if len(group) == 1 else (group[0] // step * step, -(-group[-1] // step) * step)
        for group in groups
    ], step


def _tick_step(span: int) -> int:
    """A round number of metres that gives at most ten ticks."""
    power: int = 10 ** int(math.log10(max(span / 10, 1)))
    return next(step for step in (power, 2 * power, 5 * power, 10 * power) if span <= 10 * step)


def _in_lanes(tokens: list[Token]) -> list[tuple[int, Token]]:
    ends: dict[int, float] = {}
    placed = []
    for token in tokens:
        lane = next(lane for lane in itertools.count() if ends.get(lane, 0) + _GAP <= token.x)
        ends[lane] = token.x + token.width
        placed.append((lane, token))
    return placed


def _rows(scene: _Scene) -> Picture:
    """Every cell of a short court; otherwise only the spots where something stands."""
    board = scene.board
    spots: dict[int, list[Token]] = {mark.at: [] for mark in board.marks if mark.fixed}
    if board.scale == "cells" and board.last - board.first < _MOST_CELLS_ACROSS:
        spots = {at: [] for at in range(board.first, board.last + 1)}
    left = _MARGIN + 14
    for token in scene.tokens(NARROW - left - _GAP):
        spots.setdefault(token.at, []).append(token)
    picture = Picture("rows", board.scale, NARROW)
    for at, tokens in sorted(spots.items()):
        top = y = picture.height
        x: float = left
        for token in tokens:
            if x + token.width > NARROW - _GAP:
                x, y = left, y + LANE
            picture.tokens.append(replace(token, x=x, y=y + (LANE - TOKEN) / 2))
            x += token.width + _GAP
        picture.height = y + LANE
        picture.places.append(Place(at, 0, top, NARROW, picture.height - top, scene.fixed_at(at)))
    return picture
