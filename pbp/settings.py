"""Checking what a GM wrote in TOML against a pydantic model, with errors in the GM's terms."""

import typing
from collections.abc import Mapping, Sequence
from typing import Any, Literal, TypeVar

from pydantic import BaseModel, ConfigDict, ValidationError, model_validator

from pbp.errors import PbpError, suggest
from pbp.messages import ByFrontEnd, Joined, Setting, Wordable, _


class Invalid(PbpError, ValueError):
    """What a validator raises. Its `field`, if it has one, is a key within the table being checked."""


class SettingsError(PbpError):
    """Every fault of a table, each with its own `field`."""

    def __init__(self, where: Wordable | str, faults: "Sequence[_Fault]") -> None:
        super().__init__(
            ByFrontEnd(terminal=Joined((where, ":"), "")), *map(_named, faults[:5]), field=faults[0].field
        )
        self.faults = faults


class Settings(BaseModel):
    """A table of settings: no unknown keys, and any letter case in keys and fixed choices."""

    model_config = ConfigDict(extra="forbid", frozen=True, defer_build=True, str_strip_whitespace=True)

    @model_validator(mode="before")
    @classmethod
    def _forgive_case(cls, table: Any) -> Any:
        if not isinstance(table, Mapping):
            return table
        known = list(cls.model_fields)
        clean = {}
        for written, value in table.items():
            key = str(written).strip().lower()
            if key not in known:
                raise Invalid(_('unknown key "{key}".', key=written), suggest(key, known))
            if key in clean:
                raise Invalid(_('"{key}" is set twice, in different letter case. Keep one.', key=key))
            if isinstance(value, str) and _is_choice(cls.model_fields[key].annotation):
                value = value.strip().lower()
            clean[key] = value
        return clean


def _is_choice(annotation: Any) -> bool:
    return typing.get_origin(annotation) is Literal or (
        type(None) in (members := typing.get_args(annotation)) and any(map(_is_choice, members))
    )


Model = TypeVar("Model", bound=BaseModel)


def checked(model: type[Model], table: object, where: Wordable | str, under: str = "") -> Model:
    """`table` as a `model`. `where` names it in the terminal, such as `config.toml [options]`.

    `under` is its key in the config, such as `options` or `players.0.sheet`. Lists count from 0.
    """
    try:
        return model.model_validate(table)
    except ValidationError as error:
        raise SettingsError(where, [_Fault(one, under) for one in error.errors(include_url=False)]) from None


class _Fault(PbpError):
    def __init__(self, fault: Mapping[str, Any], under: str) -> None:
        cause = fault.get("ctx", {}).get("error")
        steps = fault["loc"]
        inner = cause.field if isinstance(cause, Invalid) else ""
        path = (under, *map(str, steps), inner)
        super().__init__(_complaint(fault), field=".".join(filter(None, path)))
        self.key = "".join(f" #{step + 1}" if isinstance(step, int) else f".{step}" for step in steps).lstrip(
            ". "
        )
        self.missing = fault["type"] == "missing"


def _named(fault: _Fault) -> Wordable:
    key = ByFrontEnd(terminal=fault.key, desk=Setting(fault.field))
    if fault.missing:
        return ByFrontEnd(_("{key} is missing. Add it.", key=key), Joined((key, _("fill this in.")), ": "))
    return Joined((key, fault), ": ") if fault.key else fault


def _complaint(fault: Mapping[str, Any]) -> Wordable | str:
    """pydantic's verdict in our words."""
    facts = fault.get("ctx", {})
    match fault["type"].split("_"):
        case ["value", "error"]:
            return (
                facts["error"]
                if isinstance(facts["error"], Wordable)
                else f"{facts['error']}".rstrip(".") + "."
            )
        case ["missing"]:
            return _("should be filled in.")
        case ["string", "too", "short"] | ["too", "short"] if facts["min_length"] == 1:
            return _("should not be empty.")
        case [*_rest, "too", "short"]:
            return _("should be at least {limit} long.", limit=facts["min_length"])
        case ["string", "too", "long"]:
            return _("should have at most {limit} characters.", limit=facts["max_length"])
        case ["too", "long"]:
            return _("should have at most {limit} items.", limit=facts["max_length"])
        case ["literal", "error"] | ["enum"]:
            choices = facts["expected"].replace(" or ", ", ")
            return _("should be one of {choices}.", choices=choices)
        case ["greater", "than", "equal"]:
            return _("should be at least {limit}.", limit=facts["ge"])
        case ["greater", "than"]:
            return _("should be more than {limit}.", limit=facts["gt"])
        case ["less", "than", "equal"]:
            return _("should be at most {limit}.", limit=facts["le"])
        case ["less", "than"]:
            return _("should be less than {limit}.", limit=facts["lt"])
        case ["int", *_rest]:
            return _("should be a whole number.")
        case ["float" | "finite", *_rest]:
            return _("should be a number.")
        case ["bool", *_rest]:
            return _("should be true or false.")
        case ["string", "type"]:
            return _('should be text in "quotes".')
        case ["list" | "tuple" | "set" | "frozen", *_rest]:
            return _("should be a list in [square brackets].")
        case ["dict" | "model" | "mapping" | "dataclass", *_rest]:
            return _("should be a table of keys and their values.")
    return _("is not a value that can stand here.")
