"""The Settings page: the players, the config as forms, the login, and keeping or ending the game."""

from flask.typing import ResponseReturnValue

from pbp.desk.views.settings import config_forms, config_text, ending, keeping, login, players
from pbp.desk.web.game_pages import game_page

SECTIONS = [
    config_text.SECTION,
    players.SECTION,
    config_forms.SECTION,
    login.SECTION,
    keeping.SECTION,
    ending.SECTION,
]


def page(key: str) -> ResponseReturnValue:
    return game_page(key, SECTIONS)
