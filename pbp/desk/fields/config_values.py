"""Between a config and its controls: a value as it is typed, and what was typed as a value."""

import re
from collections.abc import Iterable, Mapping, MutableMapping
from contextlib import suppress
from dataclasses import replace
from datetime import timedelta
from typing import Any

from pbp.desk.fields.controls import Control, Kind
from pbp.desk.web.wording import language
from pbp.errors import PbpError
from pbp.messages import _
from pbp.referee.setup import read_zone, zone_name

_WHOLE = r"[+-]?[0-9]{1,12}"


def filled(
    controls: Iterable[Control], config: Mapping[str, Any], *, fixed_defaults: bool = True
) -> list[Control]:
    """With the config's values. Where it has none, the default shows only as a hint.

    A default choice is named only with `fixed_defaults`: a scenario's goes by the other options.
    """

    def fill(control: Control) -> Control:
        value: Any = config
        for step in control.path:
            value = child(value, step)
        if value is not None:
            return with_value(control, value)
        if control.kind == "flag" or not control.value:
            return control
        usual = dict(control.choices).get(control.value)
        label = _("{choice} (by default)", choice=usual) if fixed_defaults else _("by default")
        unset = (("", label),) if usual else ()
        return replace(control, value="", placeholder=control.value, choices=unset + control.choices)

    return list(map(fill, controls))


def with_value(control: Control, value: object) -> Control:
    text = _as_typed(value, control.kind)
    return replace(control, value="" if text == control.blank else text)


def child(node: Any, step: str | int) -> Any:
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
            return next(f"{seconds // size}{unit}" for size, unit in units if (seconds or 60) % size == 0)
        case Mapping():
            return ", ".join(f"{key} {_as_typed(item)}" for key, item in value.items())
        case list() | tuple():
            return ("\n" if kind == "lines" else ", ").join(map(_as_typed, value))
    return zone_name(value, language()) if kind == "zone" else str(value)


def write_changes(config: MutableMapping[str, Any], controls: Iterable[Control]) -> None:
    """Only what the GM changed, so that the file keeps its spelling of the rest, and another tab's work."""
    for control in controls:
        if control.changed:
            require_unchanged(control)
            write_control(config, control)


def require_unchanged(control: Control) -> None:
    if control.value.strip() not in (control.was, control.sent):
        raise PbpError(
            _(
                "Since this page was shown, this was changed elsewhere to “{value}”, so nothing was saved. "
                "Save again to put yours in its place.",
                value=dict(control.choices).get(control.value, control.value),
            ),
            field=control.name,
        )


def write_control(config: MutableMapping[str, Any], control: Control) -> None:
    """Put what was sent into the config. A blank takes the setting out, so that its default applies."""
    *parents, key = control.path
    text = control.sent or control.blank
    node: Any = config
    for step in parents:
        if isinstance(step, str) and step not in node:
            if not text:
                return
            node[step] = {}
        node = node[step]
    for written in [one for one in node if one.lower() == key and (one != key or not text)]:
        del node[written]
    if text:
        node[key] = _value(text, control)


def _value(text: str, control: Control) -> object:
    match control.kind:
        case "flag":
            return text == "true"
        case "number" | "counter" if re.fullmatch(_WHOLE, text):
            if not (control.kind == "counter" and text[0] in "+-"):
                return int(text)
            # With no plain number to add it to, the game adds it to its default.
            return int(control.was) + int(text) if control.was.isdecimal() else text
        case "list":
            return _items(text, ",")
        case "lines":
            return _items(text, "\n")
        case "zone":
            with suppress(PbpError):  # The config's own check then says what is wrong.
                return read_zone(text).key
    return text


def _items(text: str, between: str) -> list[str]:
    return [item.strip() for item in text.split(between) if item.strip()]
