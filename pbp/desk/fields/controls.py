"""Settings as a form: each control knows its place in the config, and how its value is typed."""

import re
from collections.abc import Iterable, Mapping, MutableMapping
from contextlib import suppress
from dataclasses import dataclass, replace
from datetime import timedelta
from functools import cache
from typing import Any, Literal
from zoneinfo import available_timezones

from flask import request

from pbp.desk.web.forms import form_text
from pbp.desk.web.labels import CHOICES, HINTS, LABELS
from pbp.desk.web.wording import language
from pbp.errors import PbpError
from pbp.forum.profiles import Profiles
from pbp.games.protocol import AnyGame, Field
from pbp.messages import Wordable, _
from pbp.render.writer import Writer

Kind = Literal["text", "number", "flag", "list", "lines", "vocabulary"]
Path = tuple[str | int, ...]


@dataclass(frozen=True)
class Control:
    path: Path
    label: Wordable | str
    value: str = ""
    kind: Kind = "text"
    hint: Wordable | str = ""
    choices: tuple[tuple[str, Wordable | str], ...] = ()
    """Each value, with its label."""
    suggestions: str = ""
    """The id of the page's list of likely values."""
    placeholder: str = ""

    @property
    def name(self) -> str:
        return ".".join(map(str, self.path))

    @property
    def sent(self) -> str | None:
        """None if the form had no such control. A flag is sent as "false", and again as "true" if ticked."""
        if self.name not in request.form:
            return None
        return request.form.getlist(self.name)[-1] if self.kind == "flag" else form_text(self.name).strip()


def field_control(writer: Writer, field: Field, parent: Path) -> Control:
    hint = ""
    with suppress(PbpError):
        hint = writer.phrase("hints", field.key)
    choices = tuple((choice, writer.label(choice)) for choice in field.choices)
    kind: Kind = field.kind if field.kind == "number" or field.kind == "flag" else "text"
    return Control((*parent, field.key), writer.label(field.key), field.value, kind, hint, choices)


def _control(name: str, kind: Kind = "text", suggestions: str = "") -> Control:
    path: Path = tuple(int(step) if step.isdigit() else step for step in name.split("."))
    key = name if name in LABELS else str(path[-1])
    choices = tuple(CHOICES.get(key, {}).items())
    return Control(path, LABELS[key], "", kind, HINTS.get(key, ""), choices, suggestions)


def game_controls() -> list[Control]:
    return [_control("title"), _control("language")]


def thread_controls() -> list[Control]:
    return [_control("forum.thread"), _control("forum.gm", suggestions="authors")]


def engine_controls(profiles: Profiles) -> list[Control]:
    engine = _control("forum.engine")
    return [
        replace(engine, choices=(*engine.choices, *((name, name) for name in profiles.names()))),
        _control("forum.timezone", suggestions="zones"),
    ]


def forum_controls(profiles: Profiles) -> list[Control]:
    return [
        _control("forum.login"),
        *engine_controls(profiles),
        _control("forum.date_order"),
        _control("forum.max_length", "number"),
        _control("forum.gap", "number"),
        _control("forum.cookies"),
    ]


def order_controls() -> list[Control]:
    return [
        _control("orders.via"),
        _control("orders.tag"),
        _control("orders.unclear"),
        _control("beacon"),
        _control("checker"),
    ]


def schedule_controls() -> list[Control]:
    return [
        _control("schedule.deadline"),
        _control("schedule.timezone", suggestions="zones"),
        *(_control(f"schedule.{key}") for key in ("min_window", "grace", "remind_before", "poll")),
        _control("schedule.close_early", "flag"),
    ]


def unattended_controls() -> list[Control]:
    return [
        _control("orders.read_back", "flag"),
        _control("auto_post", "flag"),
        _control("notify", "lines"),
        _control("relays", "lines"),
    ]


def vocabulary_controls() -> list[Control]:
    return [_control("vocabulary", "vocabulary")]


def option_controls(game: AnyGame, writer: Writer) -> list[Control]:
    return [field_control(writer, field, ("options",)) for field in game.option_fields()]


def account_control(seat: int) -> Control:
    return _control(f"players.{seat}.account", suggestions="authors")


def person_controls(seat: int) -> list[Control]:
    return [
        _control(f"players.{seat}.name"),
        _control(f"players.{seat}.gender"),
        _control(f"players.{seat}.aliases", "list"),
        _control(f"players.{seat}.private_thread"),
    ]


def sheet_controls(game: AnyGame, writer: Writer, seat: int) -> list[Control]:
    return [field_control(writer, field, ("players", seat, "sheet")) for field in game.sheet_fields(seat)]


@cache
def zones() -> list[str]:
    return sorted(zone for zone in available_timezones() if "/" in zone or zone == "UTC")


def filled(controls: Iterable[Control], config: Mapping[str, Any]) -> list[Control]:
    """With the config's values. Where it has none, the default shows only as a hint."""

    def fill(control: Control) -> Control:
        value: Any = config
        for step in control.path:
            value = _child(value, step)
        if value is not None:
            return replace(control, value=_as_typed(value, control.kind))
        if control.kind == "flag" or not control.value:
            return control
        unset = (("", _("by default")),) if control.choices else ()
        return replace(control, value="", placeholder=control.value, choices=unset + control.choices)

    return list(map(fill, controls))


def _child(node: Any, step: str | int) -> Any:
    if isinstance(node, Mapping):
        return next((value for key, value in node.items() if key.lower() == step), None)
    return node[step] if node and isinstance(step, int) and step < len(node) else None


def _as_typed(value: Any, kind: Kind = "text") -> str:
    match value:
        case bool():
            return str(value).lower()
        case timedelta():
            seconds = int(value.total_seconds())
            units = zip((86400, 3600, 60, 1), "дчмс" if language() == "ru" else "dhms", strict=True)
            return next(f"{seconds // size}{unit}" for size, unit in units if seconds % size == 0)
        case Mapping() if kind == "vocabulary":
            return "\n".join(f"{concept}: {_as_typed(words)}" for concept, words in value.items())
        case Mapping():
            return ", ".join(f"{key} {_as_typed(item)}" for key, item in value.items())
        case list() | tuple():
            return ("\n" if kind == "lines" else ", ").join(map(_as_typed, value))
    return str(value)


def write_control(config: MutableMapping[str, Any], control: Control) -> None:
    """Put what was sent into the config. A blank takes the setting out, so that its default applies."""
    *parents, key = control.path
    node: Any = config
    for step in parents:
        if isinstance(step, str) and step not in node:
            if not control.sent:
                return
            node[step] = {}
        node = node[step]
    for written in [one for one in node if one.lower() == key and (one != key or not control.sent)]:
        del node[written]
    if control.sent:
        node[key] = _value(control.sent, control.kind)


def _value(text: str, kind: Kind) -> object:
    match kind:
        case "flag":
            return text == "true"
        case "number" if re.fullmatch(r"-?[0-9]{1,12}", text):
            return int(text)
        case "list":
            return _items(text, ",")
        case "lines":
            return _items(text, "\n")
        case "vocabulary":
            return _vocabulary(text)
    return text


def _items(text: str, between: str) -> list[str]:
    return [item.strip() for item in text.split(between) if item.strip()]


def _vocabulary(text: str) -> dict[str, list[str]]:
    vocabulary: dict[str, list[str]] = {}
    for line in _items(text, "\n"):
        concept, colon, words = line.partition(":")
        if not colon:
            raise PbpError(
                _("“{line}” has no colon. Write each line like this: shoot: yeet, chuck", line=line)
            )
        vocabulary.setdefault(concept.strip(), []).extend(_items(words, ","))
    return vocabulary
