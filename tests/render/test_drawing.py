import random
import re

import pytest
from hypothesis import given
from hypothesis import strategies as st

from pbp.board import Board, Mark, Piece
from pbp.render.drawing import WIDTH, draw
from pbp.render.drawing.initials import signs
from pbp.render.writer import Writer

SIGN = Writer("en", game="war", people=()).sign
FOUR = ("Ваня", "Маша", "Леня", "Петя")


def picture(board, trail=()):
    return draw(board, {piece.who: piece.who for piece in board.pieces}, SIGN, trail=trail)


def court(cells, carrier="", ball=None, last=7, trail=()):
    pieces = tuple(
        Piece(who, at, n // 2, badges=("ball",) * (who == carrier))
        for n, (who, at) in enumerate(cells.items())
    )
    marks = (Mark(1, "hoop"), Mark(last, "hoop"), *([Mark(ball, "ball")] if ball else []))
    return picture(Board("cells", 1, last, pieces, marks, (last // 2,)), trail)


def test_a_whole_court():
    assert court(dict(zip(FOUR, (3, 8, 6, 8), strict=True)), "Маша", last=10, trail=(2, 3, 9, 8)).split(
        "\n"
    ) == [
        "+================+================+",
        "|       В        |       М*       |",
        "| ()             |             () |",
        "|                | Л     П        |",
        "+================+================+",
        "  1  2  3  4  5    6  7  8  9  10",
        "     o......................>",
        "                         <..o",
        "",
        "В Ваня, М Маша",
        "Л Леня, П Петя",
        "* ball, () hoop, o..> the ball's way",
    ]


@pytest.mark.parametrize(
    ("cells", "carrier", "ball", "expected"),
    [
        (
            (1, 3, 5, 6),
            "Маша",
            None,
            ("В     М* |", "()       |          ()", "         |    Л  П", "1  2  3    4  5  6  7"),
        ),
        (
            (6, 3, 5, 5),
            "",
            7,
            ("      М  |       В", "()       |          ()*", "         |    ЛП", "1  2  3    4  5  6  7"),
        ),
        (
            (7, 6, 7, 5),
            "",
            7,
            (
                "         |       М  В",
                "()       |          ()*",
                "         |    П     Л",
                "1  2  3    4  5  6  7",
            ),
        ),
        (
            (2, 2, 2, 2),
            "Ваня",
            None,
            ("   МВ*    |", "()        |          ()", "   ЛП     |", "1  2   3    4  5  6  7"),
        ),
        (
            (1, 2, 6, 7),
            "Ваня",
            None,
            ("В* М     |", "()       |          ()", "         |       Л  П", "1  2  3    4  5  6  7"),
        ),
    ],
)
def test_the_court(cells, carrier, ball, expected):
    rows = court(dict(zip(FOUR, cells, strict=True)), carrier, ball).split("\n")
    assert tuple(row[2:].removesuffix("|").rstrip() for row in (*rows[1:4], rows[5])) == expected


def test_a_ball_that_goes_out_reaches_the_frame():
    assert court({"Ваня": 3}, trail=(3, -2)).split("\n")[5] == "<.......o"


def test_a_board_of_the_first_release_is_still_drawn():
    board = Board(
        "cells", 1, 3, (Piece("Ann", 1, 0, True), Piece("Bob", 3, 1, has_ball=False)), (Mark(3, "hoop"),)
    )
    assert picture(board).split("\n")[1:4] == ["| A*       |", "|       () |", "|       B  |"]


@pytest.mark.parametrize(
    ("names", "expected"),
    [
        ("Маша|Миша|Ваня", "Ма Ми В"),
        ("Маша|Марк", "Мш Мр"),
        ("Max|Маша", "Mx Мш"),
        ("Иван Петров|Иван Сидоров", "Ип Ис"),
        ("немец 1|немец 2|немец 10", "Н1 Н2 Н10"),
        ("немец 1|некромант 1", "Не1 Н1"),
        ("[GM] Ann|42|龍", "G X42 X1"),
    ],
)
def test_signs(names, expected):
    names = names.split("|")
    chosen = signs({name: name for name in names})
    assert [chosen[name] for name in names] == expected.split()


def test_the_legend_tells_alike_initials_apart():
    rows = court({"Маша": 9, "Миша": 10}, last=11).split("\n")
    assert (rows[1], rows[4]) == (
        "|                |          Ма Ми    |",
        "  1  2  3  4  5    6  7  8  9  10 11",
    )
    assert "Ма Маша, Ми Миша" in rows


NAMES = st.sampled_from(["Маша", "Max", "Ма", "М", "M", "немец 1", "немец 2", "🎲", "_", "ßx", "a--b", "İz"])


@given(
    st.dictionaries(NAMES, st.integers(1, 12), min_size=1, max_size=6),
    st.integers(0, 5),
    st.sampled_from([12, 13, 99]),
)
def test_everyone_stands_over_their_own_number(cells, carrier, last):
    text = court(cells, list(cells)[carrier % len(cells)], last=last)
    bands = [band.split("\n") for band in text.split("\n\n")[:-1]]
    drawn = []
    for _, *rows, _, numbers in bands:
        number_at = {found.start(): int(found[0]) for found in re.finditer(r"\d+", numbers)}
        crowds = [crowd for row in rows for crowd in re.finditer(r"\S+", row)]
        drawn += [number_at[crowd.start()] for crowd in crowds for letter in crowd[0] if letter.isupper()]
    assert sorted(drawn) == sorted(cells.values())
    assert sum(row.count("*") for band in bands for row in band) == 1
    assert max(map(len, text.split("\n"))) <= WIDTH == 44


def test_a_line_of_battle():
    pieces = [
        Piece("Гарет", 0, 0, badges=("wounded", "cover")),
        Piece("Моника", 0, 0),
        Piece("Джо", 1, 0, badges=("prone",)),
    ]
    pieces += [Piece(f"немец {n}", 100, 1, fallen=n == 1) for n in range(1, 7)]
    assert picture(Board("metres", 0, 100, tuple(pieces), (Mark(50, "landmark", "сарай"),))).split("\n") == [
        "                                   +3",
        "                                   Н4",
        "М                                  Н3",
        "Г!#  Д_                            Н2",
        "+....+..............^..............+",
        "0    1              50             100 m",
        "",
        "  0 m: Г!# Гарет, М Моника",
        "  1 m: Д_ Джо",
        " 50 m: ^ сарай",
        "100 m: Н2-Н6 немец 2-6, xН1 немец 1",
        "",
        "! wounded, # in cover, _ prone,",
        "x out of the fight",
    ]


@given(
    count=st.integers(2, 200),
    span=st.sampled_from([0, 1, 30, 500, 10**7]),
    spread=st.sampled_from([1, 3, 500]),
    seed=st.integers(0, 999),
)
def test_any_battle_fits_the_width(count, span, spread, seed):
    whim = random.Random(seed)
    places = [whim.randint(-span, span) for _ in range(spread)]
    names = ["мёртвый рыцарь", "немец", "x--" * 20 + "★"]
    pieces = tuple(
        Piece(
            f"{whim.choice(names)} {n}",
            whim.choice(places),
            n % 2,
            fallen=n % 3 == 0,
            badges=("wounded", "prone")[: n % 4],
        )
        for n in range(count)
    )
    text = picture(Board("metres", min(places), max(places), pieces, (Mark(places[0], "landmark", "мост"),)))
    assert max(map(len, text.split("\n"))) <= WIDTH
    assert "--" not in text and "^ мост" in text
    assert all(letter.isascii() or letter.isalpha() for letter in text)
    assert all(f"{piece.at} m:" in text for piece in pieces)
