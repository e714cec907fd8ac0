"""A board as text for a code block: a court of cells, or a line of battle in metres."""

from collections.abc import Callable, Mapping, Sequence

from pbp.board import Board, Sign
from pbp.render.drawing.battle import battle
from pbp.render.drawing.court import court
from pbp.render.drawing.legend import WIDTH, Legend

__all__ = ["WIDTH", "draw"]


def draw(
    board: Board,
    names: Mapping[str, str],
    sign: Callable[[str], Sign],
    metre: str = "m",
    trail: Sequence[int] = (),
) -> str:
    """`names` holds each piece's name, by handle. `trail` is the cells that something has just passed."""
    legend = Legend(names, sign)
    rows = court(board, legend, trail) if board.scale == "cells" else battle(board, legend, metre)
    return "\n".join(row.rstrip() for row in (*rows, *legend.explained())).strip("\n")
