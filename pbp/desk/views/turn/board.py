"""The position as a picture, and in words."""

from typing import Any

from pbp.desk.display.board_picture import pictures
from pbp.desk.display.position_text import caption
from pbp.desk.web.game_pages import (
    Act,
)
from pbp.desk.web.sections import Section
from pbp.desk.web.wording import language
from pbp.referee.status import Overview
from pbp.referee.store import Table


def _context(table: Table, view: Overview) -> dict[str, Any]:
    turn, game = table.turn, table.game
    writer = table.writer(turn, language=language())
    names = {person.handle: person.name for person in table.people(turn)}
    return {
        "pictures": pictures(game.board(turn.state), names, writer.sign),
        "caption": caption(writer, game, turn.state),
    }


SECTION = Section[Act]("turn/board.html", {}, _context)
