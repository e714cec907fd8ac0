"""How a post would be read."""

from contextlib import suppress
from pathlib import Path
from typing import Any

from pbp.desk.web.forms import form_text, served
from pbp.desk.web.sections import Section, Tool
from pbp.desk.web.wording import game_labels, language
from pbp.errors import PbpError
from pbp.messages import _
from pbp.referee.running import look_at_game
from pbp.referee.tools import check_in_game, check_with_demo_cast


def _context() -> dict[str, Any]:
    demos = [(name, _("{game}: the demo's cast", game=label)) for name, label in game_labels().items()]
    tables = [(key, _title(folder)) for key, folder in served().games().items()]
    return {"places": [*tables, *demos]}


def _title(folder: Path) -> str:
    with suppress(PbpError), look_at_game(folder, served().clock) as table:
        return table.config.title or game_labels()[table.game.name]
    return folder.name


def _check() -> object:
    if folder := served().games().get(form_text("game")):
        with look_at_game(folder, served().clock) as table:
            return check_in_game(table, form_text("who"), form_text("text"), language())
    return check_with_demo_cast(form_text("game"), form_text("who"), form_text("text"), language())


SECTION = Section[Tool]("tools/check.html", {"check": _check}, _context)
