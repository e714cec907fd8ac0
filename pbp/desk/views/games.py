"""The Games page: what each game is waiting for, the archive and the trash."""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

from flask import abort, current_app, render_template, url_for
from flask.typing import ResponseReturnValue

from pbp.desk.web.forms import answer, chosen, confirmed, form_text, held, served, uploads
from pbp.desk.web.game_pages import game_folder, stamp
from pbp.desk.web.served_games import game_key
from pbp.desk.web.wording import language, tell
from pbp.errors import PbpError, Unconfirmed
from pbp.games.registry import game_names
from pbp.messages import Wordable, _
from pbp.referee import running
from pbp.referee.status import Overview, overview
from pbp.referee.tools import start_practice


@dataclass(frozen=True)
class Card:
    folder: Path
    key: str
    fault: Wordable | None
    view: Overview | None = None
    """None if the game cannot be opened."""
    kind: str = ""
    stamp: str = ""
    polled: bool = False
    lacks_password: bool = False

    @property
    def title(self) -> str:
        return self.view.title if self.view else self.folder.name

    @property
    def archived(self) -> bool:
        return self.view is not None and self.view.step == "archived"

    @cached_property
    def spoilt(self) -> bool:
        with suppress(PbpError):
            return running.is_config_spoilt(self.folder)
        return False

    @property
    def rank(self) -> int:
        if self.fault or self.spoilt or self.lacks_password or not self.view or self.view.needs_gm:
            return 0
        return 2 if self.view.step == "over" else 1


def page() -> ResponseReturnValue:
    return answer(lambda: chosen(_ACTS)(), _draw)


def _draw() -> str:
    cards = sorted((_card(key, folder) for key, folder in served().games().items()), key=lambda one: one.rank)
    deleted = [_card(key, folder) for key, folder in served().deleted().items()]
    return render_template("games.html", cards=cards, deleted=deleted)


def _card(key: str, folder: Path) -> Card:
    try:
        with running.look_at_game(folder, served().clock) as table:
            view = overview(table, language())
            kind = table.writer(table.turn, language=language()).label(table.game.name)
            polled = bool(table.config.forum.thread)
            return Card(folder, key, view.failure, view, kind, stamp(table), polled, table.lacks_password)
    except PbpError as error:
        return Card(folder, key, error)
    # A damaged record or a third party's game can raise anything, and the other games must still show.
    except Exception:
        current_app.logger.exception("Cannot show %s", folder)
        return Card(folder, key, _("Its record may be damaged. Restore it from a backup."))


def practise(game: str) -> str:
    if game not in game_names():
        abort(400)
    folder = served().new_folder(game)
    start_practice(folder, game, language(), served().clock)
    served().add(folder)
    return url_for("turn", key=game_key(folder))


def _restore() -> str:
    if not (sent := held("backup", uploads("backup"))):
        raise PbpError(_("Choose a file first."), field="backup")
    name, data = sent[0]
    folder = served().new_folder(Path(name).stem)
    inherited = running.restore(data, folder, served().clock, [] if confirmed() else served().others(folder))
    served().add(folder)
    tell(
        _("The game is now yours. To let pbp post for you, log in under Settings.")
        if inherited
        else _("The game is restored. Stop any other copy of it.")
    )
    if inherited:
        tell(running.BACK_UP_NOW, "warning")
    return url_for("turn", key=game_key(folder))


def _put_back() -> str:
    folder = game_folder(form_text("game"))
    running.put_back_config(folder)
    served().reschedule(folder)
    tell(_("The last settings that worked are back. The spoilt ones are kept in the game's folder."))
    return url_for("games")


def _delete() -> str:
    folder = game_folder(form_text("game"))
    running.delete_game(folder)
    served().drop(folder)
    tell(_("The game is deleted. You can bring it back from the trash, at the foot of this page."))
    return url_for("games")


def _deleted() -> Path:
    return served().deleted().get(form_text("game")) or abort(404)


def _undelete() -> str:
    folder = running.undelete_game(_deleted())
    served().add(folder)
    tell(_("The game is back."))
    return url_for("games")


def _erase() -> str:
    if not confirmed():
        raise Unconfirmed(
            _("This erases the game for good, with its history and its dice. There is no way back.")
        )
    running.erase_game(_deleted())
    tell(_("The game is erased."))
    return url_for("games")


_ACTS: dict[str, Callable[[], str]] = {
    "practise": lambda: practise(form_text("game")),
    "restore": _restore,
    "put_back": _put_back,
    "delete": _delete,
    "undelete": _undelete,
    "erase": _erase,
}
