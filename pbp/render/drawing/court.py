"""A framed court with a row for each side. It is drawn column by column, so that a long one can fold."""

from collections import defaultdict
from collections.abc import Sequence
from itertools import pairwise

from pbp.board import Board
from pbp.render.drawing.legend import WIDTH, Legend, printable, wrapped

_CELL = 3
"""The least width of a cell, with the gap after it."""
_GROUND = 0.5
"""The marks' row, which lies between those of the first two sides."""
# Some forums turn a run of hyphens into a dash even in a code block.
_FRAME = "="

Column = list[str]


def court(board: Board, legend: Legend, trail: Sequence[int]) -> list[str]:
    shown: dict[tuple[float, int], str] = defaultdict(str)
    # Whoever has a badge comes last, which keeps it at the right of a crowd.
    for piece in sorted(board.pieces, key=lambda piece: len(piece.shown_badges)):
        shown[piece.side, piece.at] += legend.piece(piece)
    for mark in board.marks:
        shown[_GROUND, mark.at] += legend.sign(mark.kind)
    rows = sorted({_GROUND, *(row for row, _ in shown)})
    cells = [board.first, board.last, *(at for _, at in shown)]
    first, last = min(cells), max(cells)
    legs = _legs([min(max(at, first - 1), last + 1) for at in trail])
    if legs:
        legend.sign("trail")

    def line(at: float, gap: str) -> Column:
        inside = ["+" + _FRAME * len(gap), *["|" + gap] * len(rows), "+" + _FRAME * len(gap), " " + gap]
        return inside + [_part(leg, at, len(gap) + 1) for leg in legs]

    columns = [line(first - 1, " ")]
    for at in range(first, last + 1):
        texts = [shown[row, at] for row in rows]
        width = max(_CELL, len(str(at)) + 1, *(len(text) + 1 for text in texts))
        inside = [
            _FRAME * width,
            *(text.ljust(width) for text in texts),
            _FRAME * width,
            str(at).ljust(width),
        ]
        columns.append(inside + [_part(leg, at, width) for leg in legs])
        if at in board.lines:
            columns.append(line(at + 0.5, " "))
    columns.append(line(last + 1, ""))
    open_edge = [_FRAME * 2, *[": "] * len(rows), _FRAME * 2, *["  "] * (len(legs) + 1)]
    return [*_folded(columns, open_edge), *_who_is_who(board, legend)]


def _legs(trail: Sequence[int]) -> list[tuple[int, int]]:
    """From and to, of each stretch that goes one way."""
    legs: list[tuple[int, int]] = []
    for start, end in pairwise(trail):
        if legs and (end - start) * (legs[-1][1] - legs[-1][0]) >= 0:
            legs[-1] = legs[-1][0], end
        elif start != end:
            legs.append((start, end))
    return legs


def _part(leg: tuple[int, int], at: float, width: int) -> str:
    """What one column holds of an arrow."""
    start, end = leg
    sign = "o" if at == start else "<>"[end > start] if at == end else ""
    return sign.ljust(width, "." if min(leg) <= at < max(leg) else " ")


def _folded(columns: Sequence[Column], open_edge: Column) -> list[str]:
    bands = [columns[0]]
    for column in columns[1:]:
        # Room is kept for the frame's right edge, so that it never starts a band.
        if len(bands[-1][0] + column[0]) > WIDTH - (column is not columns[-1]):
            bands.append(open_edge)
        bands[-1] = [left + right for left, right in zip(bands[-1], column, strict=True)]
    return [row for band in bands for row in (*band, "")]


def _who_is_who(board: Board, legend: Legend) -> list[str]:
    """A row for each side, in the order of the court's rows."""
    sides: dict[int, list[str]] = defaultdict(list)
    for piece in sorted(board.pieces, key=lambda piece: piece.side):
        sides[piece.side].append(f"{legend.initials[piece.who]} {legend.names[piece.who]}")
    named = (
        f"{legend.sign(mark.kind)} {printable(mark.name)} ({mark.at})" for mark in board.marks if mark.name
    )
    return [row for entries in (*sides.values(), named) for row in wrapped(entries)]
