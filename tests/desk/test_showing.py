import itertools

from hypothesis import given
from hypothesis import strategies as st

from pbp.board import Board, Mark, Piece, Sign
from pbp.desk.display.board_picture import TOKEN, pictures
from pbp.desk.display.player_posts import difference
from tests.desk.visitor import Visitor


@st.composite
def boards(draw):
    scale = draw(st.sampled_from(["cells", "metres"]))
    first = 1 if scale == "cells" else draw(st.integers(-500, 500))
    last = first + draw(st.integers(3, 30) if scale == "cells" else st.integers(0, 3000))
    spots = st.sampled_from([first, last]) | st.integers(first, last)
    names = st.text("Жa ", min_size=1, max_size=40)
    pieces = st.builds(Piece, names, spots, st.integers(0, 1), st.booleans(), st.booleans())
    marks = st.builds(Mark, spots, st.sampled_from(["hoop", "ball", "landmark"]), names)
    return Board(scale, first, last, tuple(draw(st.lists(pieces, max_size=40))), (draw(marks),))


@given(boards())
def test_everyone_is_in_the_picture_and_nobody_covers_another(board):
    for picture in pictures(board, {}, lambda key: Sign(key, "*", key)):
        assert all(any(piece.who in token.title for token in picture.tokens) for piece in board.pieces)
        for token in picture.tokens:
            assert 0 <= token.x <= picture.width - token.width
            assert 0 <= token.y <= picture.height - TOKEN
        for one, other in itertools.combinations(picture.tokens, 2):
            apart = one.x + one.width <= other.x or other.x + other.width <= one.x
            assert apart or abs(one.y - other.y) >= TOKEN


@given(*[st.text("ab я,\n", max_size=30)] * 2)
def test_a_difference_holds_both_texts(before, after):
    runs = difference(before, after)
    assert "".join(run.text for run in runs if run.kind != "added") == before
    assert "".join(run.text for run in runs if run.kind != "removed") == after


def test_a_value_in_a_message_stays_text(desk):
    page = desk.open("turn?lang=ru").submit("paste", text="<b>{Гость}</b>: привет\nВаня: на 3")
    assert not page.tree.cssselect("main b")


def drawn(board):
    return pictures(board, {}, lambda key: Sign(key, "*", key))[0]


def test_one_far_enemy_does_not_squeeze_the_rest():
    pieces = tuple(Piece(str(at), at, 0) for at in (-5, 0, 20, 35, 900))
    picture = drawn(Board("metres", -5, 900, pieces))
    spots = {token.at: x for x, token in picture.stems}
    assert spots[35] - spots[-5] > picture.width / 2
    assert (len(picture.breaks), picture.places[-1].at) == (1, 900)


def test_long_names_that_begin_alike_differ_on_the_court():
    names = ["Александр Петров", "Александр Пушкин", "Александра", "Александрина"]
    picture = drawn(Board("cells", 1, 10, tuple(Piece(name, 5, 0, True) for name in names)))
    assert len({token.text for token in picture.tokens}) == 4


def test_history_shows_the_words_beside_the_order_in_the_correction_form_too(desk, club):
    club.say("Ваня", "Ну, бегу на 3!")
    page = desk.open(f"history?turn={club.play().turn.number - 1}")
    assert page.texts("#turn-2 section .plays tr")[1] == "Ваня Ну, бегу на 3! move to 3"
    assert page.texts("form .plays tr")[1] == "Ваня Ну, бегу на 3! move to 3"


def test_history_shows_what_a_roll_was_for(new_club):
    club = new_club(game="freeform").begin()
    club.say("Ваня", "Лезу на стену.\n/roll d20 за удачу")
    page = Visitor(club.play().folder, club.clock).open("history")
    assert "за удачу" in page.texts("#turn-1 dt")[0]


def test_a_shared_beginning_gives_way_on_the_court(new_club):
    names = ["Константин Великий", "Константин Малый", "Константиновна", "Константинополь"]
    club = new_club(players=[{"name": name, "account": name} for name in names]).begin()
    shown = Visitor(club.folder, club.clock).open("turn").texts(".court .token > text")
    assert sorted(shown) == ["К.Великий", "К.Малый", "…нтиновна", "…тинополь"]
