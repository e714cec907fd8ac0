"""The Draft page: what waits to be posted."""

from flask.typing import ResponseReturnValue

from pbp.desk.views.draft import marks, prose, readings, waiting
from pbp.desk.web.game_pages import game_page

SECTIONS = [
    marks.SECTION,
    readings.SECTION,
    waiting.SECTION,
    prose.SECTION,
]


def page(key: str) -> ResponseReturnValue:
    return game_page(key, SECTIONS)
