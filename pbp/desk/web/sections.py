"""A page is a list of sections. Each has its own template, and the acts that its buttons stand for."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, Generic, TypeVar

from flask import render_template
from markupsafe import Markup

Action = TypeVar("Action")
Tool = Callable[[], object]
"""An act of the Tools page. The template gets its name as `tool`, and what it returned as `result`."""


@dataclass(frozen=True)
class Section(Generic[Action]):
    template: str
    """Under `pages/`. It is given the page's context, and the macros of `form.html` as `f`."""
    acts: Mapping[str, Action] = field(default_factory=dict)
    context: Callable[..., Mapping[str, Any]] = lambda *page: {}
    """What else the template needs. On a game's page it is called with the table and its overview."""


def acts_of(sections: Sequence[Section[Action]]) -> dict[str, Action]:
    return {name: act for section in sections for name, act in section.acts.items()}


def drawn(sections: Sequence[Section[Action]], shared: Mapping[str, Any], *page: object) -> Markup:
    return Markup().join(
        Markup(render_template("section.html", section=one.template, **{**shared, **one.context(*page)}))
        for one in sections
    )
