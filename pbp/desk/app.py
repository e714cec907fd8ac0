"""The desk's addresses, and its pages for errors."""

from flask import Flask, g, render_template, request
from flask.typing import ResponseReturnValue
from jinja2 import StrictUndefined
from werkzeug.exceptions import HTTPException

from pbp.desk.display import names
from pbp.desk.fields import schedule_picker
from pbp.desk.views import draft, games, history, new_game, settings, tools, turn, unattended
from pbp.desk.views.settings import keeping
from pbp.desk.views.tools import verify
from pbp.desk.web import forms, game_pages, labels, wording
from pbp.desk.web.guard import guard
from pbp.desk.web.served_games import ServedGames
from pbp.errors import PbpError
from pbp.messages import _
from pbp.render.dialects import dialect

MAX_UPLOAD = 64 * 2**20
_FORM = ["GET", "POST"]


def create_app(served: ServedGames, token: str, port: int) -> Flask:
    app = Flask(__name__, template_folder="pages")
    app.jinja_options = {
        "undefined": StrictUndefined,
        "trim_blocks": True,
        "lstrip_blocks": True,
        "finalize": wording.printable,
    }
    app.config.update(MAX_CONTENT_LENGTH=MAX_UPLOAD, MAX_FORM_MEMORY_SIZE=MAX_UPLOAD)
    app.extensions["served"] = served
    guard(app, token, port)
    app.after_request(wording.remember_language)
    app.jinja_env.globals.update(
        dialect=dialect,
        _=wording.translated,
        ngettext=wording.translated_plural,
        language=wording.language,
        names=names,
        labels=labels,
        error_at=forms.error_at,
        was_sent=forms.was_sent,
        was_restored=forms.was_restored,
        awaits_yes=forms.awaits_yes,
        kept=forms.kept,
        game_labels=wording.game_labels,
        picker=schedule_picker.picker,
        zones=schedule_picker.zones,
        error_of=forms.error_of,
        unplaced=forms.unplaced,
    )
    app.jinja_env.filters.update(say=wording.say, moment=wording.short_moment)
    app.jinja_env.filters["twice"] = lambda values: [(value, value) for value in values]
    app.add_url_rule("/", "games", games.page, methods=_FORM)
    app.add_url_rule("/new", "new", new_game.page, methods=_FORM)
    app.add_url_rule("/unattended", "unattended", unattended.page, methods=_FORM)
    app.add_url_rule("/tools", "tools", tools.page, methods=_FORM)
    app.add_url_rule("/checker.html", "checker", verify.checker)
    app.add_url_rule("/game/<key>/turn", "turn", turn.page, methods=_FORM)
    app.add_url_rule("/game/<key>/draft", "draft", draft.page, methods=_FORM)
    app.add_url_rule("/game/<key>/history", "history", history.page, methods=_FORM)
    app.add_url_rule("/game/<key>/settings", "settings", settings.page, methods=_FORM)
    app.add_url_rule("/game/<key>/story.html", "story", history.story)
    app.add_url_rule("/game/<key>/backup.zip", "backup", keeping.backup_file)
    app.add_url_rule("/game/<key>/pulse", "pulse", game_pages.pulse_page)
    app.add_url_rule("/game/<key>/unsaved/<page>", "unsaved", game_pages.unsaved_page, methods=["POST"])
    app.register_error_handler(HTTPException, _http_error)
    app.register_error_handler(PbpError, _game_error)
    return app


def _http_error(error: HTTPException) -> ResponseReturnValue:
    status = error.code or 500
    message = {
        403: _(
            "This desk is private. Open the whole address that its window shows; it is new on every start."
        ),
        404: _("There is no such page or game here."),
        413: _("That is over the limit of {limit} MB. Send less at a time.", limit=MAX_UPLOAD // 2**20),
        500: _(
            "pbp has hit a fault of its own. What was recorded is safe; the details are in the window "
            "where the desk was started."
        ),
    }.get(status, _("The desk did not understand that. Open the page again."))
    if status == 403:
        # Plain text: a stranger gets neither the desk's markup nor its form token.
        return wording.say(message), status, {"Content-Type": "text/plain; charset=utf-8"}
    return render_template("error.html", message=message, rescue=status == 500), status


def _game_error(error: PbpError) -> ResponseReturnValue:
    g.pop("error", None)
    return render_template("error.html", message=error, rescue=bool(request.form)), 409
