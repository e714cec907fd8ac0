"""The matches that stand out of a post's other words, as parts of an order."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from itertools import product

from pbp.language.lexicon.term import Term
from pbp.language.orders.matching import Match
from pbp.language.orders.patterns import FIELD
from pbp.language.orders.voice import Voiced


@dataclass(frozen=True)
class Part:
    options: tuple[str, ...]
    """What it may be, likeliest first."""
    problem: str
    """Empty if the first option stands."""
    start: int
    end: int
    clause: int
    is_open: bool = False
    """Any option may be meant. Otherwise all but the first are only what a correction could make of it."""
    is_fragment: bool = False
    """It gives a target but no deed, so that an earlier part may say what is done."""
    is_early: bool = False
    """It comes before the part that is written ahead of it."""
    names: tuple[str, ...] = ()
    """Everyone whom an ambiguous name fits."""

    @property
    def text(self) -> str:
        return self.options[0] if self.options else ""


def kind(part: str) -> str:
    return part.partition(" ")[0]


def part_of(match: Match, voice: Voiced, values: Mapping[str, Sequence[str]]) -> Part:
    terms = [spot.term for spot in match.spots]
    filled = [_filled(template, match, values) for template in match.pattern.parts]
    named = [term.values for term in (*terms, *match.recalled) if len(term.values) > 1]
    ambiguous = bool(named and filled)
    unfilled = bool(filled) and not filled[0]
    return Part(
        tuple(dict.fromkeys(option for options in filled for option in options)),
        "two_names" if ambiguous else match.pattern.problem or ("no_target" if unfilled else ""),
        min(term.start for term in terms),
        max(term.end for term in terms),
        match.clause,
        is_open=bool(ambiguous or match.pattern.problem),
        is_fragment=len(filled) > 1 and not any(term.is_head or term.is_strange for term in terms),
        is_early=(match.head.role == "manner" and not _leads_a_deed(match.head, voice))
        or match.head.link == "after"
        or "first" in voice.clause.openers,
        names=named[0] if ambiguous else (),
    )


def _leads_a_deed(manner: Term, voice: Voiced) -> bool:
    return any(term.is_head and term.start > manner.start for term in voice.live)


def _filled(template: str, match: Match, values: Mapping[str, Sequence[str]]) -> list[str]:
    terms = (*(spot.term for spot in match.spots), *match.recalled)

    def choices(name: str) -> Sequence[str]:
        if name in values:
            return values[name]
        return next(
            (term.values or (term.concept,) for term in terms if match.pattern.fields[name].fits(term)), ("",)
        )

    pieces = FIELD.split(template)
    ways = product(*(choices(piece) if odd % 2 else (piece,) for odd, piece in enumerate(pieces)))
    return [" ".join("".join(way).split()) for way in ways]
