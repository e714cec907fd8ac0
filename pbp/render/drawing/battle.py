"""A line of battle in metres, and an exact list of who stands where."""

import re
from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import replace
from itertools import groupby, zip_longest

from pbp.board import Board, Piece
from pbp.render.drawing.legend import WIDTH, Legend, printable, wrapped

_TALLEST = 4
"""Rows of signs above the line of battle."""
_MOST_ROWS = 16
"""With more places than this, the list of who stands where runs on instead of giving each a row."""


def battle(board: Board, legend: Legend, metre: str) -> list[str]:
    fighters: dict[int, list[Piece]] = defaultdict(list)
    for piece in sorted(board.pieces, key=lambda piece: (piece.fallen, piece.side)):
        fighters[piece.at].append(piece)
    marks: dict[int, list[str]] = defaultdict(list)
    for mark in board.marks:
        marks[mark.at].append(legend.sign(mark.kind) + (f" {printable(mark.name)}" if mark.name else ""))
    places = sorted({*fighters, *marks})
    entries = {place: [*marks.get(place, ()), *_roll_call(fighters[place], legend)] for place in places}
    *picture, scale = _line_of_battle(board, fighters, marks, legend)
    return [*picture, f"{scale} {metre}", "", *_who_is_where(entries, metre), ""]


def _line_of_battle(
    board: Board, fighters: Mapping[int, list[Piece]], marks: Mapping[int, list[str]], legend: Legend
) -> list[str]:
    places = sorted({board.first, board.last, *fighters})
    width = max(
        4, *(len(str(place)) + 2 for place in places), *(len(legend.piece(one)) + 1 for one in board.pieces)
    )
    slots = _slots(places, max(2, (WIDTH - 2) // width))
    stacks, ground, numbers = [], "", ""
    for slot in range(max(slots) + 1):
        here = slots.get(slot, [])
        crowd = sorted((piece for place in here for piece in fighters.get(place, ())), key=lambda p: p.fallen)
        stack = [legend.piece(piece) for piece in crowd]
        if len(stack) > _TALLEST:
            stack[_TALLEST - 1 :] = [f"+{len(stack) - _TALLEST + 1}"]
        stacks.append(stack)
        ground += next((marks[place][0][0] for place in here if place in marks), "+" if here else ".").ljust(
            width, "."
        )
        numbers += ("~" * (len(here) > 1) + str(here[len(here) // 2]) if here else "").ljust(width)
    rows = ["".join(text.ljust(width) for text in row) for row in zip_longest(*stacks, fillvalue="")]
    return [*reversed(rows), ground.rstrip("."), numbers.rstrip()]


def _slots(places: Sequence[int], count: int) -> dict[int, list[int]]:
    """The places in each column: to scale, but pushed apart while there is a column for each."""
    span = max(1, places[-1] - places[0])
    slots: dict[int, list[int]] = defaultdict(list)
    previous = -1
    for index, place in enumerate(places):
        slot = ((place - places[0]) * (count - 1) * 2 + span) // (2 * span)
        if len(places) <= count:
            slot = previous = min(max(slot, previous + 1), count - len(places) + index)
        slots[slot].append(place)
    return slots


def _roll_call(pieces: Sequence[Piece], legend: Legend) -> list[str]:
    """Each fighter's sign and name, with three or more alike and numbered in a row as one entry."""
    names = legend.names

    def series(numbered: tuple[int, Piece]) -> object:
        index, piece = numbered
        found = re.fullmatch(r"(.* )([0-9]+)", names[piece.who])
        return (found[1], int(found[2]) - index, replace(piece, who="")) if found else piece.who

    entries = []
    for _, group in groupby(enumerate(pieces), series):
        row = [piece for _, piece in group]
        if len(row) < 3:
            entries += [f"{legend.piece(piece)} {names[piece.who]}" for piece in row]
        else:
            first, last = row[0], row[-1]
            entries.append(
                f"{legend.piece(first)}-{legend.piece(last)} {names[first.who]}-{names[last.who].split()[-1]}"
            )
    return entries


def _who_is_where(entries: Mapping[int, list[str]], metre: str) -> list[str]:
    if len(entries) > _MOST_ROWS:
        return wrapped(
            (
                entry if index else f"{place} {metre}: {entry}"
                for place, here in entries.items()
                for index, entry in enumerate(here)
            ),
        )
    digits = max((len(str(place)) for place in entries), default=0)
    rows = []
    for place, here in entries.items():
        heading = f"{place:>{digits}} {metre}: "
        for index, row in enumerate(wrapped(here, WIDTH - len(heading))):
            rows.append((" " * len(heading) if index else heading) + row)
    return rows
