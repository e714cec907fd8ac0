"""The Turn page: the board, each post beside its reading, and the GM's rulings."""

from flask.typing import ResponseReturnValue

from pbp.desk.views.settings import ending, login
from pbp.desk.views.turn import (
    board,
    count,
    dice,
    order_help,
    orders,
    past_rulings,
    paste,
    players,
    position,
    step,
    timing,
    tracker,
)
from pbp.desk.web.game_pages import game_page

SECTIONS = [
    login.REQUEST,
    step.SECTION,
    ending.AFTERWARDS,
    board.SECTION,
    count.SECTION,
    players.NICKNAMES,
    orders.SECTION,
    dice.SECTION,
    tracker.SECTION,
    paste.SECTION,
    position.SECTION,
    timing.SECTION,
    players.SECTION,
    past_rulings.SECTION,
    order_help.SECTION,
]


def page(key: str) -> ResponseReturnValue:
    return game_page(key, SECTIONS)
