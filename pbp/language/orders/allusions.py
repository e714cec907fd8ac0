"""Posts that give no order but speak of one: to take it back, to give it again, or to leave it open."""

from collections.abc import Sequence
from itertools import pairwise

from pbp.language.orders.clauses import Clause
from pbp.language.orders.voice import Voiced

ALLUDING = frozenset({"withdraw", "retraction", "cancel", "undo", "correction", "old_order", "repeat"})
_ITS_OWN_NAME = frozenset({"mark", "old_order"})
_AN_ORDER = _ITS_OWN_NAME | {"post", "label"}
_TARGETS = frozenset({"friend", "foe", "someone"})
_MOST_STRANGE = 6
"""In a longer post, a `cancel` that names no order is about something else."""


def withdrawal(voices: Sequence[Voiced], after_an_order: bool = False) -> Clause | None:
    in_all = _strange(voices)
    short = after_an_order or in_all <= _MOST_STRANGE
    mentions = any(voice.clause.concepts & _AN_ORDER for voice in voices)
    for voice in voices:
        clause = voice.clause
        if "withdraw" in clause.concepts:
            return clause
        if clause.ending == "question" and not voice.is_personal and not clause.concepts & _ITS_OWN_NAME:
            continue
        if "retraction" in clause.openers and (after_an_order or in_all < 2 or (short and mentions)):
            return clause
        if not after_an_order and _undoes(clause) and (short or clause.concepts & _ITS_OWN_NAME):
            return clause
        if "cancel" in clause.concepts and not voice.is_condition and not _is_denied(clause):
            named = clause.concepts & _AN_ORDER or any(term.is_head for term in clause.terms)
            strange = sum(term.is_strange for term in clause.terms)
            if (named and (short or strange < 2)) or (short and (mentions or not strange)):
                return clause
    return None


def repetition(voices: Sequence[Voiced]) -> Clause | None:
    short = _strange(voices) <= 2
    for voice in voices:
        clause = voice.clause
        is_plain = clause.concepts & _AN_ORDER or short
        if "repeat" in clause.concepts and clause.ending != "question" and is_plain:
            return clause
    return None


def attempt(voices: Sequence[Voiced]) -> Clause | None:
    """In a short post, the author's deed with a target or a manner that is left open."""
    concepts = {concept for voice in voices for concept in voice.clause.concepts}
    if (strange := _strange(voices)) > _MOST_STRANGE or "disclaimer" in concepts:
        return None
    is_left_open = "gm" in concepts or concepts == {"I", "vague"}
    if "vague" in concepts and is_left_open and voices[-1].clause.ending != "question":
        return next(voice.clause for voice in voices if "vague" in voice.clause.concepts)
    for voice in voices:
        acts = any(term.is_head or term.concept == "do" for term in voice.live)
        aimed = any(term.concept in _TARGETS and term.form != "owner" for term in voice.live)
        aimed |= bool(voice.clause.concepts & {"him", "there"}) and not strange
        if acts and (
            (voice.is_personal and aimed) or ("vague" in concepts and (voice.is_personal or strange < 3))
        ):
            return voice.clause
    return None


def _strange(voices: Sequence[Voiced]) -> int:
    return sum(term.is_strange for voice in voices for term in voice.clause.terms)


def _undoes(clause: Clause) -> bool:
    """`Changing my order`, `заявка неверная`: words that take nothing back unless an order is named."""
    names_a_deed = any(
        one.concept == "article" and other.role == "deed" for one, other in pairwise(clause.terms)
    )
    if "undo" in clause.concepts or clause.concepts >= {"old_order", "not"}:
        return names_a_deed or bool(clause.concepts & {*_ITS_OWN_NAME, "post"})
    return "correction" in clause.openers and "mark" in clause.concepts


def _is_denied(clause: Clause) -> bool:
    """`Don't forget`, `how do I cancel`."""
    before = [term.concept for term in clause.terms]
    return "not" in before[: before.index("cancel")] or "ask" in before
