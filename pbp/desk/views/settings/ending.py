"""Ending a game, the archive, and a rematch. Deleting is the Games page's, since a game may not open."""

from flask import url_for

from pbp.desk.views.games import practise
from pbp.desk.web.forms import confirmed, form_text, served
from pbp.desk.web.game_pages import Act, address_of, require_same_turn
from pbp.desk.web.sections import Section
from pbp.desk.web.served_games import game_key
from pbp.desk.web.wording import tell
from pbp.messages import _
from pbp.referee import running
from pbp.referee.gm import end_game
from pbp.referee.store import Table
from pbp.referee.tools import is_practice


def _end(table: Table) -> str:
    require_same_turn(table)
    end_game(table, form_text("reason"))
    tell(_("The game is ended. Post the notice, so that the players know."))
    return address_of(table, "draft")


def _archive(table: Table) -> str:
    running.archive_game(table, confirmed=confirmed())
    tell(_("The game is in the archive, at the foot of this page."))
    return url_for("games")


def _unarchive(table: Table) -> str:
    running.unarchive_game(table)
    served().reschedule(table.folder)
    tell(_("The game is back."))
    return address_of(table, "turn")


def _rematch(table: Table) -> str:
    if not confirmed():
        running.require_free_thread(table.config.forum.thread, served().others(table.folder))
    if is_practice(table):
        return practise(table.game.name)
    folder = running.rematch(table)
    served().add(folder)
    tell(_("Here is a new game with the same players and settings. Change them if you wish, then post this."))
    return url_for("draft", key=game_key(folder))


_ACTS: dict[str, Act] = {"end": _end, "archive": _archive, "unarchive": _unarchive, "rematch": _rematch}
SECTION = Section[Act]("settings/ending.html", _ACTS)
AFTERWARDS = Section[Act]("settings/afterwards.html", _ACTS)
"""For the Turn page of a game that is over or archived."""
