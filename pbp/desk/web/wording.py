"""The desk's language, and the wording of messages in it."""

from datetime import datetime, tzinfo
from typing import Literal

from babel.dates import format_datetime
from flask import Response, flash, g, request

from pbp.desk.web.labels import LABELS
from pbp.games.protocol import AnyGame
from pbp.games.registry import game_names, load_game
from pbp.messages import LANGUAGES, Audience, Message, Wordable, _
from pbp.referee.store import template_folders
from pbp.render.writer import Writer

_COOKIE = "pbp-language"
_YEAR = 365 * 86400


def language() -> str:
    """The GM's choice, or else the browser's."""
    chosen = request.args.get("lang") or request.cookies.get(_COOKIE)
    return chosen if chosen in LANGUAGES else request.accept_languages.best_match(LANGUAGES) or "en"


def remember_language(response: Response) -> Response:
    if request.args.get("lang") in LANGUAGES and response.status_code != 403:
        response.set_cookie(_COOKIE, language(), max_age=_YEAR, httponly=True, samesite="Strict")
    return response


def audience() -> Audience:
    if "audience" not in g:
        g.audience = Audience(language(), at_desk=True, label=_label)
    reader: Audience = g.audience
    return reader


def say(value: object) -> str:
    return audience().say(value)


def translated(english: str, /, **values: object) -> str:
    """`_` in a page. It gives plain text, so that the page escapes the values too."""
    return say(Message(english, values))


def translated_plural(one: str, many: str, count: int, /, **values: object) -> str:
    return say(Message(one, {"count": count, **values}, many, count))


def printable(value: object) -> object:
    """A page may print a message as it would any text."""
    return say(value) if isinstance(value, Wordable) else value


def tell(message: object, kind: Literal["good", "warning"] = "good") -> None:
    """Show it at the top of the next page."""
    flash(say(message), kind)


def show_at(key: str, name: str) -> None:
    """Say that this part of the config was typed into the form under another name."""
    g.setdefault("form_names", {})[key] = name


def form_name(key: str) -> str:
    names: dict[str, str] = g.get("form_names", {})
    part = max((part for part in names if f"{key}.".startswith(f"{part}.")), key=len, default=None)
    return key if part is None else names[part] + key.removeprefix(part)


def _label(key: str) -> str:
    """A game names its own settings. The page that knows the game puts its naming in `g.game_label`."""
    steps = form_name(key).split(".")
    name = next((step for step in reversed(steps) if not step.isdigit()), key)
    of_game = "game_label" in g and {"options", "sheet"} & set(steps[:-1])
    label = g.game_label(name) if of_game else LABELS.get(key) or LABELS.get(name) or name
    if steps[0] == "players" and len(steps) > 2 and steps[1].isdigit():
        label = _("Player {number}: {label}", number=int(steps[1]) + 1, label=label)
    return say(_("“{label}”", label=label))


def short_moment(moment: datetime, zone: tzinfo) -> str:
    return format_datetime(moment, "d MMM, HH:mm", tzinfo=zone, locale=language())


def game_writer(game: AnyGame) -> Writer:
    """For a game's own words, outside any game's folder."""
    return Writer(language(), game=game.name, people=(), folders=template_folders(game))


def game_labels() -> dict[str, str]:
    return {name: game_writer(load_game(name)).label(name) for name in game_names()}
