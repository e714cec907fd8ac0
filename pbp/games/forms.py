"""The lines of a game's facts. Each is stated once, as a form that both writes and reads it."""

import re
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from functools import cached_property
from typing import Any

from pbp.errors import PbpError
from pbp.games.protocol import Facts
from pbp.messages import _

_SLOT = re.compile(r"\{(\w+):?([^}]*)\}")
_OPTIONAL = re.compile(r"\[(.*?)\]")


@dataclass(frozen=True)
class _Kind:
    pattern: str
    read: Callable[[str], Any] = str
    write: Callable[[Any], str] = str


_KINDS = {
    "": _Kind("[0-9]{1,9}", int),
    "-": _Kind("-?[0-9]{1,9}", int),
    "+": _Kind("[-+][0-9]{1,9}", int, "{:+}".format),
    "text": _Kind("[^,]+"),
}


def _kind(spec: str) -> _Kind:
    return _KINDS.get(spec) or (_Kind(spec) if "|" in spec else _Kind(spec, bool, lambda _flag: spec))


class Form:
    """Such as `at {at:-}[, {stance:sitting|prone}][, {immune:crit immune}]`.

    A slot holds a count, another of `_KINDS`, one of several words, or the words of a flag.
    A part in brackets is left out where a value in it is None, False, or its dataclass's default.
    """

    def __init__(self, form: str) -> None:
        self._form = form
        self._kinds = {name: _kind(spec) for name, spec in _SLOT.findall(form)}

    def write(self, source: object = None, /, **given: object) -> str:
        """What is not given is an attribute of `source`."""
        values = {name: given[name] if name in given else getattr(source, name) for name in self._kinds}
        blank = {name for name, value in values.items() if value is None or value is False}
        blank |= {name for name in values.keys() - given if values[name] == getattr(type(source), name, None)}
        form = _OPTIONAL.sub(
            lambda part: part[1] * blank.isdisjoint(dict(_SLOT.findall(part[1]))), self._form
        )
        return _SLOT.sub(lambda slot: self._kinds[slot[1]].write(values[slot[1]]), form)

    def write_each(self, rows: Iterable[Iterable[object]]) -> str:
        """A list, from each item's values in the order of the slots."""
        return ", ".join(self.write(**dict(zip(self._kinds, row, strict=True))) for row in rows)

    def read(self, line: str) -> dict[str, Any] | None:
        found = self._pattern.fullmatch(line)
        return found and {
            name: self._kinds[name].read(text) for name, text in found.groupdict().items() if text
        }

    @cached_property
    def _pattern(self) -> re.Pattern[str]:
        form = _SLOT.sub(r"{\1}", self._form)
        form = _OPTIONAL.sub(r"(?:\1)?", re.sub(r"[()+.]", r"\\\g<0>", form))
        return re.compile(
            form.format(**{name: f"(?P<{name}>{kind.pattern})" for name, kind in self._kinds.items()})
        )


def read_line(facts: Facts, key: str, form: Form) -> dict[str, Any]:
    values = form.read(facts.get(key, ""))
    require(values is not None, key)
    return values or {}


def read_list(facts: Facts, key: str, form: Form) -> list[tuple[Any, ...]]:
    """The inverse of `write_each`. A list with no items has no line."""
    items = facts[key].split(", ") if key in facts else []
    return [tuple(read_line({key: item}, key, form).values()) for item in items]


def require_same(facts: Facts, published_again: Facts) -> None:
    """Whatever does not come back word for word was not written by the game."""
    for key in (*published_again, *facts):
        require(facts.get(key) == published_again.get(key), key)


def require(condition: object, key: str) -> None:
    if not condition:
        raise PbpError(
            _('The proof\'s "{key}" line is missing, damaged or impossible in this game.', key=key)
        )
