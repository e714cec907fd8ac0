"""The games page: what each game is waiting for."""

from dataclasses import dataclass
from pathlib import Path

from flask import current_app, render_template, url_for
from flask.typing import ResponseReturnValue

from pbp.desk.web.forms import answer, served, uploads
from pbp.desk.web.game_pages import fault
from pbp.desk.web.served_games import game_key
from pbp.desk.web.wording import language, tell
from pbp.errors import PbpError
from pbp.messages import Wordable, _
from pbp.referee.running import BACK_UP_NOW, look_at_game, restore
from pbp.referee.status import Overview, overview


@dataclass(frozen=True)
class Card:
    folder: Path
    key: str
    fault: Wordable | str
    view: Overview | None = None
    """None if the game cannot be opened."""
    kind: str = ""

    @property
    def rank(self) -> int:
        if self.fault or not self.view or self.view.needs_gm:
            return 0
        return 2 if self.view.step == "over" else 1


def page() -> ResponseReturnValue:
    return answer(_restore, _draw)


def _draw() -> str:
    cards = sorted((_card(key, folder) for key, folder in served().games().items()), key=lambda one: one.rank)
    return render_template("games.html", cards=cards, home=served().home)


def _card(key: str, folder: Path) -> Card:
    try:
        with look_at_game(folder, served().clock) as table:
            view = overview(table, language())
            kind = table.writer(table.turn, language=language()).label(table.game.name)
            return Card(folder, key, fault(table, view), view, kind)
    except PbpError as error:
        return Card(folder, key, error)
    # A damaged record or a third party's game can raise anything, and the other games must still show.
    except Exception:
        current_app.logger.exception("Cannot show %s", folder)
        return Card(folder, key, _("Its record may be damaged. Restore it from a backup."))


def _restore() -> str:
    if not (sent := uploads("backup")):
        raise PbpError(_("Choose a file first."))
    name, data = sent[0]
    folder = served().new_folder(Path(name).stem)
    inherited = restore(data, folder, served().clock)
    served().add(folder)
    tell(
        _("The game is now yours. To let pbp post for you, log in under Settings.")
        if inherited
        else _(
            "The game is restored. Stop any other copy of it, and log in again under Settings: a backup "
            "holds no password."
        )
    )
    if inherited:
        tell(BACK_UP_NOW, "warning")
    return url_for("turn", key=game_key(folder))
