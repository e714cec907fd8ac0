"""The games page: what each game is waiting for."""

from dataclasses import dataclass
from pathlib import Path

from flask import current_app, flash, render_template, url_for
from flask.typing import ResponseReturnValue

from pbp.desk.forms import answer, shelf, uploads
from pbp.desk.game_pages import fault
from pbp.desk.shelf import game_key
from pbp.desk.wording import language, refusal, say
from pbp.errors import PbpError
from pbp.messages import Audience
from pbp.referee.running import look_at_game, restore
from pbp.referee.status import Overview, overview


@dataclass(frozen=True)
class Card:
    folder: Path
    key: str
    fault: str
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
    cards = sorted((_card(key, folder) for key, folder in shelf().games().items()), key=lambda one: one.rank)
    return render_template("games.html", cards=cards, home=shelf().home)


def _card(key: str, folder: Path) -> Card:
    try:
        with look_at_game(folder, shelf().clock) as table:
            view = overview(table, language())
            kind = table.writer(table.turn, language=language()).label(table.game.name)
            return Card(folder, key, fault(table, view), view, kind)
    except PbpError as error:
        return Card(folder, key, error.worded(Audience(language(), at_desk=True)))
    # A damaged record or a third party's game can raise anything, and the other games must still show.
    except Exception:
        current_app.logger.exception("Cannot show %s", folder)
        return Card(folder, key, say("games.damaged"))


def _restore() -> str:
    if not (sent := uploads("backup")):
        raise refusal("no_file")
    name, data = sent[0]
    folder = shelf().vacancy(Path(name).stem)
    inherited = restore(data, folder, shelf().clock)
    shelf().add(folder)
    flash(say("done.inherited" if inherited else "done.restored"))
    return url_for("turn", key=game_key(folder))
