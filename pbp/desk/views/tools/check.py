"""How a post would be read."""

from typing import Any

from pbp.desk.web.forms import form_text, served
from pbp.desk.web.sections import Section, Tool
from pbp.desk.web.wording import language
from pbp.games.registry import game_names
from pbp.referee.running import look_at_game
from pbp.referee.tools import check_in_game, check_with_demo_cast


def _context() -> dict[str, Any]:
    return {"tables": [(key, folder.name) for key, folder in served().games().items()], "games": game_names()}


def _check() -> object:
    if folder := served().games().get(form_text("game")):
        with look_at_game(folder, served().clock) as table:
            return check_in_game(table, form_text("who"), form_text("text"), language())
    return check_with_demo_cast(form_text("game"), form_text("who"), form_text("text"), language())


SECTION = Section[Tool]("tools/check.html", {"check": _check}, _context)
