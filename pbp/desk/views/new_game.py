"""The New game page: first the thread and the game, then its players, schedule and rules."""

from dataclasses import replace
from itertools import chain
from typing import Any

from flask import g, render_template, request, url_for
from flask.typing import ResponseReturnValue
from tzlocal import get_localzone_name

from pbp.desk.fields import controls
from pbp.desk.fields.controls import Control, filled, write_control
from pbp.desk.web.forms import answer, chosen, form_text, served
from pbp.desk.web.served_games import game_key
from pbp.desk.web.wording import language, tell
from pbp.errors import PbpError
from pbp.forum.profiles import Profiles
from pbp.forum.text import ReadingHints
from pbp.games.protocol import AnyGame
from pbp.games.registry import game_names, load_game
from pbp.messages import _
from pbp.referee.gm import log_in
from pbp.referee.running import create_game, open_game, run
from pbp.referee.setup import MAX_PLAYERS, OrderSettings, ScheduleSettings
from pbp.referee.store import template_folders
from pbp.referee.tools import is_address, one_page
from pbp.render.writer import Writer


def page() -> ResponseReturnValue:
    acts = {"look": _look, "skip": lambda: None, "more": lambda: None, "create": _create}
    return answer(lambda: chosen(acts)(), _draw)


def _writer(game: AnyGame) -> Writer:
    return Writer(language(), game=game.name, people=(), folders=template_folders(game))


def _look() -> None:
    if not (address := form_text("forum.thread").strip()):
        return
    if not is_address(address):
        raise PbpError(_("A thread's address starts with https://. Copy it from the browser's address bar."))
    found = one_page(address, None, ReadingHints())
    g.engine = found.engine
    g.authors = list(dict.fromkeys(post.author for post in found.posts if post.author))


def _draw() -> str:
    if request.method != "POST" or (form_text("form") == "start" and "error" in g):
        games = [(name, _writer(load_game(name)).label(name)) for name in game_names()]
        return render_template("new.html", games=games, thread=controls.thread_controls()[0])
    game = load_game(form_text("game"))
    if form_text("password"):
        tell(_("Your password was not kept: type it again at the bottom."), "warning")
    writer, authors = _writer(game), g.get("authors", request.form.getlist("author"))
    count = request.form.get("seats", len(game.sample(language()).players), type=int)
    seats = range(min(max(count + (form_text("act") == "more"), 1), MAX_PLAYERS))
    return render_template(
        "new_details.html",
        game=game.name,
        game_label=writer.label(game.name),
        engine=g.get("engine", form_text("engine")),
        authors=authors,
        sections=_sections(game, writer, authors),
        players=[_player(game, writer, seat, authors[1:]) for seat in seats],
        zones=controls.zones(),
    )


def _sections(game: AnyGame, writer: Writer, authors: list[str]) -> dict[str, list[Control]]:
    """The thread's first author is most likely the GM."""
    usual = {
        "language": language(),
        "beacon": "none",
        "forum": {
            "thread": form_text("forum.thread").strip(),
            "gm": next(iter(authors), ""),
            "engine": g.get("engine", ""),
        },
        "orders": OrderSettings(via="messages" if game.secret_orders else "public").model_dump(),
        "schedule": ScheduleSettings().model_dump() | {"timezone": get_localzone_name() or "UTC"},
    }
    return {
        "game": filled(
            controls.game_controls() + controls.thread_controls() + controls.engine_controls(Profiles()),
            usual,
        ),
        "schedule": filled(controls.schedule_controls(), usual),
        "orders": filled(controls.order_controls(), usual),
        "options": controls.option_controls(game, writer),
    }


def _player(game: AnyGame, writer: Writer, seat: int, accounts: list[str]) -> tuple[list[Control], ...]:
    """The controls that every GM needs, then the rarer ones."""
    name, *rarer = controls.person_controls(seat)
    account = replace(controls.account_control(seat), value=accounts[seat] if seat < len(accounts) else "")
    return [name, account, *controls.sheet_controls(game, writer, seat)], rarer


def _settings(game: AnyGame) -> dict[str, Any]:
    writer = _writer(game)
    seats = range(min(request.form.get("seats", 0, type=int), MAX_PLAYERS))
    settings: dict[str, Any] = {"game": game.name}
    for section in _sections(game, writer, []).values():
        for control in section:
            write_control(settings, control)
    settings["players"] = [{} for _ in seats]
    for seat in seats:
        for control in chain(*_player(game, writer, seat, [])):
            write_control(settings, control)
    settings["players"] = [
        {"name": player.get("account")} | player
        for player in settings["players"]
        if player.get("name") or player.get("account")
    ]
    if not settings.get("forum", {}).get("gm"):
        raise PbpError(_("Fill in your own forum account."))
    if not any(player.get("account") for player in settings["players"]):
        raise PbpError(_("Fill in the players' forum accounts: pbp knows their posts by them."))
    return settings


def _create() -> str:
    game = load_game(form_text("game"))
    settings = _settings(game)
    folder = served().new_folder(settings.get("title", game.name))
    create_game(folder, settings, seed="rehearsal" if form_text("rehearsal") else "", clock=served().clock)
    tell(_("Game created. It starts once the opening post is in the thread."))
    try:
        # The first look at the thread settles the markup that the opening post is written in.
        with open_game(folder, served().clock) as table:
            if form_text("password"):
                log_in(table, form_text("password"))
            else:
                run(table)
    except PbpError as error:
        tell(error, "warning")
    served().add(folder)
    return url_for("draft", key=game_key(folder))
