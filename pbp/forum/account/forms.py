"""Filling in a forum's form as a browser would."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass

from bs4 import Tag

from pbp.forum.http.exchange import joined
from pbp.forum.pages.account_page import AccountPage, attribute, within
from pbp.forum.profiles.account_profile import Account

_NOT_VALUES = ("submit", "button", "image", "reset", "file")


@dataclass(frozen=True)
class Submission:
    url: str
    fields: list[tuple[str, str]]
    headers: Mapping[str, str]


def filled(
    page: AccountPage, form: Tag, account: Account, typed: Mapping[str, str], button: str
) -> Submission:
    """What is sent after `typed` is entered and `button` pressed."""
    offered = {
        attribute(one, "name"): attribute(one, "value", "on")
        for one in within(form, "input[name], button[name]")
    }
    ticked = {name: offered[name] for name in account.tick if name in offered}
    pressed = {button: offered[button]} if button in offered else {}
    chosen = {**ticked, **typed, **pressed}
    kept = [(name, value) for name, value in _values(form) if name not in (*chosen, *account.untick)]
    return Submission(
        joined(page.url, attribute(form, "action")), [*kept, *chosen.items()], {"Referer": page.url}
    )


def longest(form: Tag, field: str) -> int | None:
    """A browser stops typing at the field's length; the forum would refuse more."""
    limits = (attribute(one, "maxlength") for one in within(form, "input") if one.get("name") == field)
    return next((int(limit) for limit in limits if limit.isdecimal()), None)


def _values(form: Tag) -> Iterator[tuple[str, str]]:
    for field in within(form, ":is(input, select, textarea)[name]:not([disabled])"):
        name, kind = attribute(field, "name"), attribute(field, "type").lower()
        if field.name == "textarea":
            yield name, field.get_text()
        elif field.name == "select":
            default = [] if field.has_attr("multiple") else within(field, "option")[:1]
            for option in within(field, "option[selected]") or default:
                yield name, attribute(option, "value", option.get_text().strip())
        elif kind in ("checkbox", "radio"):
            if field.has_attr("checked"):
                yield name, attribute(field, "value", "on")
        elif kind not in _NOT_VALUES:
            yield name, attribute(field, "value")
