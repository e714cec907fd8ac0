"""The desk's addresses, and its pages for errors."""

from flask import Flask, g, render_template, request
from flask.typing import ResponseReturnValue
from jinja2 import StrictUndefined
from werkzeug.exceptions import HTTPException

from pbp.desk import draft, forms, game_pages, games, history, new_game, settings, tools, turn
from pbp.desk.guard import guard
from pbp.desk.shelf import Shelf
from pbp.desk.wording import language, remember_language, say, say_or
from pbp.errors import PbpError
from pbp.messages import Audience
from pbp.render.dialects import dialect

MAX_UPLOAD = 64 * 2**20
_FORM = ["GET", "POST"]


def create_app(shelf: Shelf, token: str, port: int) -> Flask:
    app = Flask(__name__, template_folder="pages")
    app.jinja_options = {"undefined": StrictUndefined, "trim_blocks": True, "lstrip_blocks": True}
    app.config.update(MAX_CONTENT_LENGTH=MAX_UPLOAD, MAX_FORM_MEMORY_SIZE=MAX_UPLOAD)
    app.extensions["shelf"] = shelf
    guard(app, token, port)
    app.after_request(remember_language)
    app.jinja_env.globals.update(
        dialect=dialect,
        say=say,
        say_or=say_or,
        language=language,
        was_sent=forms.was_sent,
        kept=forms.kept,
        error_of=forms.error_of,
        stranded=forms.stranded,
    )
    app.jinja_env.filters["twice"] = lambda values: [(value, value) for value in values]
    app.add_url_rule("/", "games", games.page, methods=_FORM)
    app.add_url_rule("/new", "new", new_game.page, methods=_FORM)
    app.add_url_rule("/tools", "tools", tools.page, methods=_FORM)
    app.add_url_rule("/game/<key>/turn", "turn", turn.page, methods=_FORM)
    app.add_url_rule("/game/<key>/draft", "draft", draft.page, methods=_FORM)
    app.add_url_rule("/game/<key>/history", "history", history.page, methods=_FORM)
    app.add_url_rule("/game/<key>/settings", "settings", settings.page, methods=_FORM)
    app.add_url_rule("/game/<key>/story.html", "story", history.story)
    app.add_url_rule("/game/<key>/backup.zip", "backup", settings.backup_file)
    app.add_url_rule("/game/<key>/pulse", "pulse", game_pages.pulse_page)
    app.register_error_handler(HTTPException, _http_error)
    app.register_error_handler(PbpError, _game_error)
    return app


def _http_error(error: HTTPException) -> ResponseReturnValue:
    status = error.code or 500
    message = say_or(f"http.{status}", say("http.400"), limit=MAX_UPLOAD // 2**20)
    if status == 403:
        # Plain text: a stranger gets neither the desk's markup nor its form token.
        return message, status, {"Content-Type": "text/plain; charset=utf-8"}
    return render_template("error.html", message=message, rescue=status == 500), status


def _game_error(error: PbpError) -> ResponseReturnValue:
    g.pop("error", None)
    return render_template(
        "error.html", message=error.worded(Audience(language(), at_desk=True)), rescue=bool(request.form)
    ), 409
