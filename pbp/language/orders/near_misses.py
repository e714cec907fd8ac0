"""Posts in which no order stands out, but one nearly does. A question costs less than a lost order."""

from collections.abc import Sequence
from dataclasses import replace

from pbp.language.orders.matching import Match, matches
from pbp.language.orders.patterns import Grammar
from pbp.language.orders.subjects import names_another
from pbp.language.orders.voice import NOT_AN_ORDER, NOT_NOW, Voiced

_ELSEWHERE = frozenset({"offtopic", "later", "earlier", "disclaimer"})
_LONGEST = 300
"""In a longer post some words fit a pattern by chance."""
_DOUBTS = NOT_NOW | NOT_AN_ORDER | {"not", "be", "was", "let", "praise", "cheer", "await"}


def near_miss(found: Sequence[Match], voices: Sequence[Voiced], grammar: Grammar) -> Sequence[Match]:
    """The matches to ask about: those that were `found` and did not stand out, or those of a second look."""
    terms = [term for voice in voices for term in voice.clause.terms]
    concepts = {term.concept for term in terms}
    is_terse = sum(term.is_strange for term in terms) < 2 and concepts.isdisjoint(_ELSEWHERE)
    for match in found:
        voice = voices[match.clause]
        # Players tell of their character by name only within the game.
        is_narrated = voice.subject == "hero" and "me" in concepts
        if match.says_something and (is_narrated or (is_terse and _may_be_meant(match, voice))):
            return found
    anyhow = matches(_whoever_acts(voices), grammar) if len(terms) <= _LONGEST else []
    return anyhow if any(map(_is_telling, anyhow)) else ()


def _may_be_meant(match: Match, voice: Voiced) -> bool:
    if any(term.form == "past" for term in voice.clause.terms):
        return False
    # An everyday English verb has too many senses: `I stand by my opinion`.
    is_own = voice.is_personal and (match.head.role == "deed" or match.head.form != "base")
    is_next = match.head.role == "deed" and "and" in voice.clause.openers
    return is_own or is_next or len(match.spots) > 1 or match.head.concept == "foe"


def _whoever_acts(voices: Sequence[Voiced]) -> list[Voiced]:
    """A subject is easily mistaken, so every term is live unless its sentence plainly gives no order."""
    barred = {
        voice.clause.sentence
        for voice in voices
        if voice.clause.concepts & _DOUBTS or voice.is_condition or names_another(voice.clause)
    }
    return [replace(one, live=() if one.clause.sentence in barred else one.clause.terms) for one in voices]


def _is_telling(match: Match) -> bool:
    """A whole deed in the present, with its target."""
    targets = [spot.term for spot in match.spots[1:] if spot.term.role]
    return (
        match.head.is_head
        and match.head.form in ("first", "third", "base", "we")
        and any(term.concept == "foe" or term.link == "to" for term in targets)
        and bool(match.pattern.parts and not match.pattern.problem)
    )
