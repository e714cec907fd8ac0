"""The New game page: first the thread and the game, then its players, schedule and rules."""

from dataclasses import dataclass, replace
from typing import Any

from flask import g, render_template, request, url_for
from flask.typing import ResponseReturnValue
from tzlocal import get_localzone_name

from pbp.desk.fields import controls
from pbp.desk.fields.config_values import filled, write_control
from pbp.desk.fields.controls import Control
from pbp.desk.fields.option_forms import GameForm, game_forms, write_lists
from pbp.desk.fields.sheets import sheet_defaults
from pbp.desk.web.forms import answer, chosen, confirmed, form_text, held, served
from pbp.desk.web.served_games import game_key
from pbp.desk.web.wording import game_writer, language, show_at, tell
from pbp.errors import PbpError
from pbp.forum.profiles import Profiles
from pbp.forum.text import ReadingHints
from pbp.games.protocol import AnyGame
from pbp.games.registry import load_game
from pbp.messages import _
from pbp.referee.running import launch_game, require_free_thread
from pbp.referee.setup import MAX_PLAYERS, OrderSettings, ScheduleSettings
from pbp.referee.tools import is_address, one_page
from pbp.render.writer import Writer


@dataclass(frozen=True)
class Seat:
    name: Control
    account: Control
    sheet: list[Control]
    rarer: list[Control]

    @property
    def is_blank(self) -> bool:
        typed_in = any(control.changed for control in (*self.sheet, *self.rarer))
        return not (self.name.sent or self.account.sent or typed_in)


@dataclass(frozen=True)
class Details:
    game: AnyGame
    authors: list[str]
    sections: dict[str, list[Control]]
    game_forms: list[GameForm]
    seats: list[Seat]


def page() -> ResponseReturnValue:
    acts = {"look": _look, "skip": lambda: None, "create": _create}
    return answer(lambda: chosen(acts)(), _draw)


def _look() -> None:
    if not (address := form_text("forum.thread").strip()):
        return
    try:
        if not is_address(address):
            raise PbpError(
                _("A thread's address starts with https://. Copy it from the browser's address bar.")
            )
        found = one_page(address, None, ReadingHints())
    except PbpError as error:
        error.field = "forum.thread"
        raise
    g.engine = found.engine
    g.authors = list(dict.fromkeys(post.author for post in found.posts if post.author))


def _draw() -> str:
    if request.method != "POST" or (form_text("form") == "start" and ("error" in g or form_text("redraw"))):
        return render_template("new.html", thread=controls.thread_controls()[0])
    if "error" in g and g.error.field == "password":
        g.pop("held", None)
    else:
        held("password", form_text("password"))
    return render_template(
        "new_details.html", details=_details(), engine=g.get("engine", form_text("engine"))
    )


def _details() -> Details:
    game = load_game(form_text("game"))
    writer, authors = game_writer(game), g.get("authors", request.form.getlist("author"))
    g.game_label = writer.label
    forms = game_forms(game, writer)
    count = request.form.get("seats", len(game.sample(language()).players), type=int)
    count = min(max(count + (form_text("redraw") == "players"), 1), MAX_PLAYERS)
    choices = {
        str(one.path[-1]): one.shown for form in forms for one in form.controls if one.choices and one.shown
    }
    defaults = sheet_defaults(game, choices, count, form_text("language") or language())
    seats = []
    # The thread's first author is most likely the GM, and the next ones the players.
    for seat, account in enumerate([*authors[1:], *[""] * count][:count]):
        name, *rarer = controls.person_controls(seat)
        sheet = [
            replace(one, value=defaults[seat].get(str(one.path[-1]), one.value))
            for one in controls.sheet_controls(game, writer, seat)
        ]
        seats.append(Seat(name, replace(controls.account_control(seat), value=account), sheet, rarer))
    return Details(game, authors, _sections(game, writer, authors), forms, seats)


def _sections(game: AnyGame, writer: Writer, authors: list[str]) -> dict[str, list[Control]]:
    usual = {
        "language": language(),
        "beacon": "none",
        "forum": {
            "thread": form_text("forum.thread").strip(),
            "gm": next(iter(authors), ""),
            "engine": g.get("engine", form_text("engine")),
        },
        "orders": OrderSettings(via="messages" if game.secret_orders else "public").model_dump(),
        "schedule": ScheduleSettings().model_dump() | {"timezone": get_localzone_name() or "UTC"},
    }
    general = controls.game_controls() + controls.thread_controls() + controls.engine_controls(Profiles())
    return {
        "game": filled(general, usual),
        "schedule": filled(controls.schedule_controls(), usual),
        "orders": filled(controls.order_controls(), usual),
        "options": controls.option_controls(game, writer),
    }


def _settings(details: Details) -> dict[str, Any]:
    settings: dict[str, Any] = {"game": details.game.name}
    for section in (*details.sections.values(), *(form.controls for form in details.game_forms)):
        for control in section:
            write_control(settings, control)
    for form in details.game_forms:
        write_lists(settings, form)
    if not settings.get("forum", {}).get("gm"):
        raise PbpError(_("Fill in your own forum account."), field="forum.gm")
    taken = [row for row, seat in enumerate(details.seats) if not seat.is_blank]
    settings["players"] = [_player(details.seats, row, place) for place, row in enumerate(taken)]
    if not any(player.get("account") for player in settings["players"]):
        raise PbpError(
            _("Fill in the players' forum accounts: pbp knows their posts by them."),
            field="players.0.account",
        )
    return settings


def _player(seats: list[Seat], row: int, place: int) -> dict[str, Any]:
    """`row` is where the player stands in the form, and `place` where in the game."""
    seat = seats[row]
    if not (seat.name.sent or seat.account.sent):
        raise PbpError(_("Give the character a name."), field=seat.name.name)
    show_at(f"players.{place}", f"players.{row}")
    if not seat.name.sent:
        show_at(f"players.{place}.name", seat.account.name)
    player: dict[str, Any] = {}
    # A sheet's defaults go by the place, so a player who moves up takes the one that was shown along.
    sheet = [
        one
        for one, there in zip(seat.sheet, seats[place].sheet, strict=True)
        if one.changed or one.value != there.value
    ]
    for control in (seat.name, seat.account, *seat.rarer, *sheet):
        write_control({"players": {row: player}}, control)
    return {"name": player.get("account")} | player


def _create() -> str:
    details = _details()
    settings = _settings(details)
    folder = served().new_folder(settings.get("title", settings["game"]))
    if not confirmed():
        require_free_thread(settings["forum"].get("thread", ""), served().others(folder))
    password, seed = held("password", form_text("password")), "rehearsal" if form_text("rehearsal") else ""
    password = password if settings["forum"].get("thread") else ""
    launch_game(folder, settings, password=password, seed=seed, clock=served().clock, authors=details.authors)
    served().add(folder)
    tell(_("Game created. It starts once the opening post is in the thread."))
    return url_for("draft", key=game_key(folder))
