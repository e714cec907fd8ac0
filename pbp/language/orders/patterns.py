"""A game's orders as patterns, read from its `vocabulary.toml`. docs/new-game.md gives the notation."""

import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from functools import cache
from typing import NamedTuple

from pbp.language.lexicon.data import table
from pbp.language.lexicon.term import Term

_ELEMENT = re.compile(r"(?P<reach>[~^]?)(?P<name>[^?]+)(?P<optional>\??)")
_CHOICE = re.compile(r"(?:(?P<link>[\w-]+):)?(?P<concept>\w+)(?:\.(?P<form>[\w-]+))?")
FIELD = re.compile(r"\{([^{}]+)\}")
ANY = "*"
_READINGS = ("orders", "likely")


class _Choice(NamedTuple):
    link: str
    concept: str
    form: str


@dataclass(frozen=True)
class Element:
    choices: frozenset[_Choice]
    reach: str
    """Empty within the clause, `~` for the clauses around it too, `^` for anything mentioned before."""

    def fits(self, term: Term) -> bool:
        return any(
            (link, term.concept, form) in self.choices
            for link in (ANY, term.link or "-")
            for form in (ANY, term.form or "-")
        )


@dataclass(frozen=True)
class Pattern:
    required: tuple[Element, ...]
    """The first is the head, by which the others are looked for."""
    optional: tuple[Element, ...]
    parts: tuple[str, ...]
    """Templates of the parts of an order that it may mean, likeliest first. Empty if it means nothing."""
    fields: Mapping[str, Element]
    """What each `{name}` of the templates stands for."""
    problem: str
    """The code of the question that it calls for, if any."""
    is_sure: bool
    rank: int


@dataclass(frozen=True)
class Grammar:
    by_head: Mapping[str, tuple[Pattern, ...]]
    slots: Mapping[str, str]
    """A part's first word, and what it fills. A correction replaces the part in the same slot."""
    conditions: Mapping[str, Element]
    """A part's first word, and what a condition may speak of without being a branch."""
    leftovers: Mapping[str, Element]
    """A question's code, and the terms that call for it when an order does not use them."""
    omissions: Mapping[str, Element]
    """A slot, and the terms that may be an attempt to fill it."""
    headings: frozenset[str]
    """The deeds whose names may head a line of a form, whatever deed follows."""


@cache
def grammar_of(package: str) -> Grammar:
    groups = dict(table(package, "groups"))

    @cache
    def element(written: str) -> Element:
        found = _ELEMENT.fullmatch(written)
        assert found, written
        return Element(frozenset(_choices(found["name"], groups)), found["reach"])

    by_head: dict[str, list[Pattern]] = {}
    tables = [(title, table(package, title)) for title in _READINGS]
    tables += [(code, list(one.items())) for code, one in table(package, "questions")]
    entries = [
        (code, key, wording) for code, listed in tables for key, wordings in listed for wording in wordings
    ]
    for rank, (code, key, wording) in enumerate(entries):
        required = tuple(element(word) for word in wording.split() if not word.endswith("?"))
        optional = tuple(element(word) for word in wording.split() if word.endswith("?"))
        fields = {name: element(name) for name in FIELD.findall(key)}
        parts = tuple(filter(None, key.split(" / ")))
        pattern = Pattern(
            required, optional, parts, fields, "" if code in _READINGS else code, code == "orders", rank
        )
        for concept in {choice.concept for choice in required[0].choices}:
            by_head.setdefault(concept, []).append(pattern)
    return Grammar(
        {concept: tuple(patterns) for concept, patterns in by_head.items()},
        {kind: slot for slot, kinds in table(package, "slots") for kind in kinds.split()},
        {kind: element(written) for kind, written in table(package, "conditions")},
        {code: element(written) for code, written in table(package, "leftovers")},
        {slot: element(written) for slot, written in table(package, "omissions")},
        frozenset(groups.get("heading", "").split("|")),
    )


def _choices(written: str, groups: Mapping[str, str]) -> Iterator[_Choice]:
    """A link or a form written with a group's name holds for each of the group's choices."""
    for choice in written.split("|"):
        found = _CHOICE.fullmatch(choice.strip())
        if not found:
            raise ValueError(f"vocabulary.toml: {choice!r} is not [link:]concept[.form]")
        link, concept, form = found.group("link", "concept", "form")
        inner = _choices(groups[concept], groups) if concept in groups else [_Choice(ANY, concept, ANY)]
        yield from (_Choice(link or one.link, one.concept, form or one.form) for one in inner)
