"""Whom a deed of a post is aimed at."""

from collections.abc import Sequence
from dataclasses import dataclass

from pbp.language.parts import Deed, Part
from pbp.language.text.tokens import Term

NOT_AT = ("near", "past", "about", "after", "behind", "for")
"""The prepositions of someone who is named but not aimed at."""


@dataclass(frozen=True)
class Field:
    who: str
    fighters: tuple[str, ...]
    foes: frozenset[str]
    landmarks: tuple[str, ...]

    @property
    def friends(self) -> tuple[str, ...]:
        return tuple(who for who in self.fighters if who not in self.foes)

    def foes_in(self, deed: Deed) -> list[Term]:
        return [
            term
            for term in deed.find("name")
            if term.link not in NOT_AT and (not self.foes.isdisjoint(term.people) or _is_nobody(term))
        ]

    def targets(self, deed: Deed) -> list[tuple[str, ...]]:
        """For each target of an attack that the deed names, everyone whom the words fit."""
        names = [term for term in deed.find("name") if term.link not in NOT_AT and term.people != (self.who,)]
        # In `по первому из немцев` the name only says what is counted.
        counted = [term for term in names if term.link == "from"] if ordinals(deed) else []
        targets = [term.people for term in names if term.form != "pronoun" and term not in counted]
        for number in ordinals(deed):
            targets.append(
                tuple(who for who in self.fighters if who in self.foes and who.endswith(f" {number.number}"))
            )
        if targets or deed.find("someone"):
            return list(dict.fromkeys(targets))
        if deed.find("enemy") and len(self.foes) == 1:
            return [tuple(self.foes)]
        pronouns = [*names, *deed.find("it")][:1]
        return [fits for term in pronouns if (fits := tuple(who for who in term.people if who in self.foes))]


def _is_nobody(name: Term) -> bool:
    """`немец 4`, where there are two."""
    return bool(name.number) and not name.people


def ordinals(deed: Deed) -> list[Term]:
    """Numbers that stand for fighters: `во второго`, `German 1 and 2`."""
    measured = {term.start - gap for term in deed.find("metres", "ammo") for gap in (0, 1)}
    listed = any(term.number for term in deed.find("name"))
    return [
        term
        for term in deed.find("number")
        if term.link not in NOT_AT
        and term.end not in measured
        and (listed or term.form == "ordinal" or (term.link in ("to", "at") and term.form in ("", "hour")))
    ]


def misnamed(slot: str, kind: str, fits: tuple[str, ...], options: Sequence[Part]) -> Part:
    """The part for a name that fits several fighters, or none."""
    problem = "two_names" if fits else "unknown_name"
    return Part(slot, kind, problem=problem, options=tuple(options), pointed=True, named=fits)


def unruled() -> Part:
    """A deed for which the rules have nothing."""
    return Part("other", "other", problem="not_understood")
