"""A backup, the story, and handing the game over."""

from flask.typing import ResponseReturnValue

from pbp.desk.web.forms import form_text, served
from pbp.desk.web.game_pages import Act, address_of, game_folder, require_same_turn
from pbp.desk.web.sections import Section
from pbp.referee.gm import hand_over
from pbp.referee.running import backup, look_at_game
from pbp.referee.store import Table


def backup_file(key: str) -> ResponseReturnValue:
    with look_at_game(game_folder(key), served().clock) as table:
        return backup(table), {"Content-Type": "application/zip", "Content-Disposition": "attachment"}


def _hand_over(table: Table) -> str:
    require_same_turn(table)
    hand_over(table, form_text("heir"))
    return address_of(table, "draft" if table.turn.waiting("handover") else "settings")


SECTION = Section[Act]("settings/keeping.html", {"handover": _hand_over})
