"""Posts that give no order but speak of one: to take it back, to give it again, or to leave it open."""

from collections.abc import Sequence

from pbp.language.orders.clauses import Clause
from pbp.language.orders.voice import Voiced

ALLUDING = frozenset({"withdraw", "retraction", "cancel", "repeat"})
_AN_ORDER = frozenset({"mark", "post", "label"})
_TARGETS = frozenset({"friend", "foe", "someone"})
_MOST_STRANGE = 6
"""In a longer post, a `cancel` that names no order is about something else."""


def withdrawal(voices: Sequence[Voiced], after_an_order: bool = False) -> Clause | None:
    short = after_an_order or _strange(voices) <= _MOST_STRANGE
    mentions = any(voice.clause.concepts & _AN_ORDER for voice in voices)
    for voice in voices:
        clause = voice.clause
        if "withdraw" in clause.concepts:
            return clause
        if clause.ending == "question" and not voice.is_personal:
            continue
        if "retraction" in clause.openers and (
            after_an_order or _strange(voices) < 2 or (short and mentions)
        ):
            return clause if clause.terms else voices[0].clause
        if "cancel" in clause.concepts and not voice.is_condition and not _is_denied(clause):
            named = clause.concepts & _AN_ORDER or any(term.is_head for term in clause.terms)
            strange = sum(term.is_strange for term in clause.terms)
            if (named and (short or strange < 2)) or (short and not strange):
                return clause
    return None


def repetition(voices: Sequence[Voiced]) -> Clause | None:
    for voice in voices:
        clause = voice.clause
        if "repeat" in clause.concepts and clause.ending != "question" and voice.subject != "other":
            named = clause.concepts & _AN_ORDER
            if named or _strange(voices) <= 1:
                return clause
    return None


def attempt(voices: Sequence[Voiced]) -> Clause | None:
    """In a short post, the author's deed with a target or a manner that is left open."""
    concepts = {concept for voice in voices for concept in voice.clause.concepts}
    if _strange(voices) > _MOST_STRANGE or "disclaimer" in concepts:
        return None
    if "vague" in concepts and "gm" in concepts and voices[-1].clause.ending != "question":
        return next(voice.clause for voice in voices if "vague" in voice.clause.concepts)
    for voice in voices:
        acts = any(term.is_head or term.concept == "do" for term in voice.live)
        aimed = any(term.concept in _TARGETS and term.form != "owner" for term in voice.live)
        aimed |= bool(voice.clause.concepts & {"him", "there"}) and not _strange(voices)
        if acts and (
            (voice.is_personal and aimed)
            or ("vague" in concepts and (voice.is_personal or _strange(voices) < 3))
        ):
            return voice.clause
    return None


def _strange(voices: Sequence[Voiced]) -> int:
    return sum(term.is_strange for voice in voices for term in voice.clause.terms)


def _is_denied(clause: Clause) -> bool:
    """`Don't forget`, `how do I cancel`."""
    before = [term.concept for term in clause.terms]
    return "not" in before[: before.index("cancel")] or "ask" in before
