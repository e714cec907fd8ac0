"""Where everything on a board goes in its picture: along a line, or row by row for a narrow window."""

import itertools
import math
from collections import defaultdict
from collections.abc import Mapping
from dataclasses import dataclass, field, replace

from pbp.board import Board, Piece

WIDE, NARROW = 1000, 320
TOKEN, LANE = 26, 32
"""A token's height, and the room that a row of them takes."""
_LETTER, _PADDING, _BALL, _GAP = 8.2, 20, 18, 5
_MOST_CELLS_ACROSS = 14
_MOST_IN_A_STACK = 5
_MARGIN = 50


@dataclass(frozen=True)
class Token:
    text: str
    title: str
    look: str
    """Its CSS classes."""
    width: float
    at: int
    has_ball: bool = False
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
    hoop: bool = False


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


def pictures(board: Board | None, names: Mapping[str, str]) -> list[Picture]:
    """The page shows the first in a wide window and the last in a narrow one."""
    if board is None:
        return []
    if board.scale == "metres":
        return [_field(board, names), _rows(board, names)]
    fits = board.last - board.first < _MOST_CELLS_ACROSS
    return [*([_court(board, names)] if fits else []), _rows(board, names)]


def _token(name: str, look: str, at: int, room: float, *, has_ball: bool = False, more: str = "") -> Token:
    frame = _PADDING + _BALL * has_ball
    letters = max(int((room - frame) / _LETTER) - len(more), 3)
    text = (name if len(name) <= letters else name[: letters - 1] + "…") + more
    return Token(text, name, look, round(min(frame + len(text) * _LETTER, room)), at, has_ball)


def _tokens(board: Board, names: Mapping[str, str], room: float) -> list[Token]:
    """A crowd of one side on one spot shares a token."""
    crowds: dict[tuple[int, int, bool, bool], list[Piece]] = defaultdict(list)
    for piece in board.pieces:
        crowds[piece.at, piece.side, piece.fallen, piece.has_ball].append(piece)
    tokens = [
        _token(mark.name, "landmark", mark.at, room)
        if mark.kind == "landmark"
        else Token("", "", "loose", TOKEN, mark.at, has_ball=True)
        for mark in board.marks
        if mark.kind != "hoop"
    ]
    for (at, side, fallen, has_ball), crowd in sorted(crowds.items()):
        look = f"side-{side % 4}{' fallen' * fallen}"
        called = [names.get(piece.who, piece.who) for piece in crowd]
        if len(crowd) > _MOST_IN_A_STACK:
            shared = _token(called[0], look, at, room, more=f" +{len(crowd) - 1}")
            tokens.append(replace(shared, title=", ".join(called)))
        else:
            tokens += [_token(name, look, at, room, has_ball=has_ball) for name in called]
    return tokens


def _hoops(board: Board) -> set[int]:
    return {mark.at for mark in board.marks if mark.kind == "hoop"}


def _court(board: Board, names: Mapping[str, str]) -> Picture:
    cells = range(board.first, board.last + 1)
    side = WIDE / len(cells)
    tokens = _tokens(board, names, side - _GAP)
    stacks = {at: [token for token in tokens if token.at == at] for at in cells}
    height = max(4, *map(len, stacks.values())) * LANE + 2 * TOKEN
    picture = Picture("court", board.scale, WIDE, height)
    for index, (at, stack) in enumerate(stacks.items()):
        picture.places.append(Place(at, index * side, 0, side, height, at in _hoops(board)))
        top = (height - len(stack) * LANE + LANE - TOKEN) / 2
        picture.tokens += [
            replace(token, x=(index + 0.5) * side - token.width / 2, y=top + lane * LANE)
            for lane, token in enumerate(stack)
        ]
    return picture


def _field(board: Board, names: Mapping[str, str]) -> Picture:
    """Fighters stand above the line and landmarks below it, each in the nearest lane that has room."""
    step = _tick_step(board.last - board.first)
    first = board.first // step * step
    last = max(-(-board.last // step) * step, first + step)

    def along(at: int) -> float:
        return _MARGIN + (at - first) * (WIDE - 2 * _MARGIN) / (last - first)

    tokens = sorted(_tokens(board, names, 190), key=lambda token: token.at)
    centred = [
        replace(one, x=min(max(along(one.at) - one.width / 2, _GAP), WIDE - _GAP - one.width))
        for one in tokens
    ]
    above = _in_lanes([token for token in centred if token.look != "landmark"])
    below = _in_lanes([token for token in centred if token.look == "landmark"])
    line = (max((lane for lane, _ in above), default=0) + 2) * LANE
    depth = (max((lane for lane, _ in below), default=-1) + 2) * LANE + _GAP
    picture = Picture("field", board.scale, WIDE, line + depth, line)
    picture.places = [Place(at, along(at), line) for at in range(first, last + 1, step)]
    picture.tokens = [
        *(replace(token, y=line - (lane + 1.4) * LANE) for lane, token in above),
        *(replace(token, y=line + (lane + 1) * LANE) for lane, token in below),
    ]
    picture.stems = [(along(token.at), token) for token in picture.tokens]
    return picture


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


def _rows(board: Board, names: Mapping[str, str]) -> Picture:
    """Every cell of a short court; otherwise only the spots where something stands."""
    spots: dict[int, list[Token]] = {at: [] for at in _hoops(board)}
    if board.scale == "cells" and board.last - board.first < _MOST_CELLS_ACROSS:
        spots = {at: [] for at in range(board.first, board.last + 1)}
    left = _MARGIN + 14
    for token in _tokens(board, names, NARROW - left - _GAP):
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
        picture.places.append(Place(at, 0, top, NARROW, picture.height - top, at in _hoops(board)))
    return picture
