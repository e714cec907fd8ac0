"""Which terms of one clause are in the shape of an order: not denied, not governed, not merely spoken of."""

from collections.abc import Sequence

from pbp.language.lexicon.morphology import FINITE
from pbp.language.lexicon.term import PEOPLE, Term
from pbp.language.orders.subjects import Subject

_NEGATIONS = ("not", "no", "without", "instead_of")
_BARE = ("base", "gerund")
_LEADS = ("intend", "wish", "do")
_PASSABLE = ("article", "his", "their", "filler", "aside", "it")
_HEAD_LINKS = ("", "to", "in", "with")
_LED_LINKS = ("for", "from", "behind", "at")
"""These may govern a deed only after a verb: `go for the steal`, but not `thanks for the pass`."""


def live_terms(terms: Sequence[Term], subject: Subject) -> tuple[Term, ...]:
    live: list[Term] = []
    counts, denial = True, ""
    for index, term in enumerate(terms):
        following = next((one for one in terms[index + 1 :] if one.concept not in _PASSABLE), None)
        if _denies(term, following):
            if term.concept == "not" and _denies_the_clause(following, live):
                return ()
            counts, denial = False, term.concept
        elif denial in ("without", "instead_of") and term.concept not in _PASSABLE:
            # These two deny only the next word.
            counts, denial = not term.is_head, ""
            continue
        elif term.concept == "was":
            return tuple(live) if subject and any(one.is_head and one.form != "noun" for one in live) else ()
        elif not subject and _is_predicate(term, following, live):
            return ()
        elif term.is_head and _is_attribute(index, terms):
            continue
        elif term.is_head:
            counts = not denial and _is_ordered(index, terms, subject, counts)
        elif term.concept in ("gesture", "say", "await"):
            counts = False
        elif term.concept == "I":
            counts, denial = True, ""
        if counts:
            live.append(term)
    return tuple(live)


def _denies(term: Term, following: Term | None) -> bool:
    if term.concept == "no":
        return following is not None and following.form in _BARE
    is_a_manner = following is not None and following.form == "gerund" and following.is_strange
    return term.concept in _NEGATIONS and not (term.concept == "not" and is_a_manner)


def _denies_the_clause(following: Term | None, live: list[Term]) -> bool:
    """What comes before a denied verb is its object."""
    of_a_verb = not following or following.form in FINITE | {"infinitive"} or following.concept in _LEADS
    return of_a_verb and not any(one.form in FINITE and one.is_head for one in live)


def _is_predicate(term: Term, following: Term | None, live: list[Term]) -> bool:
    """A deed that is the subject of another word is being talked about: `blocks win games`."""
    if not any(one.is_head for one in live) or live[-1].concept in ("me", "someone") or term.link:
        return False
    if term.is_head:
        return term.form == "third" and live[-1].is_head and live[-1].form in ("noun", "base")
    is_a_verdict = term.is_unknown and term.form in ("adjective", "participle") and not following
    return term.concept == "be" or (term.is_strange and term.form in FINITE) or is_a_verdict


def _is_attribute(index: int, terms: Sequence[Term]) -> bool:
    """`The running man`; `быстрым движением бросил`."""
    term = terms[index]
    if term.form == "means" and term.role == "everyday":
        return any(one.is_head and one.form in FINITE for one in terms)
    around = [one.concept for one in terms[max(index - 1, 0) : index + 2] if not one.link or one is term]
    return term.form == "participle" or (len(around) == 3 and around[0] == "article" and around[2] in PEOPLE)


def _is_ordered(index: int, terms: Sequence[Term], subject: Subject, counts: bool) -> bool:
    """`counts` tells whether the words just before it do."""
    head, before = terms[index], terms[:index]
    if head.form == "first":
        return True
    is_a_recap = subject == "I" and any(term.form == "past" for term in terms[: index + 1])
    if is_a_recap or head.form in ("was", "we", "second"):
        return False
    if any(term.concept == "their" for term in before[-2:]):
        return False
    led = any(term.is_head or term.concept in (*_LEADS, "I", "me", "number") for term in before)
    if head.link == "after":
        return (led or head.form == "gerund") and any(
            term.concept == "number" for term in terms[index + 1 : index + 3]
        )
    if head.link not in _HEAD_LINKS and not (led and head.link in _LED_LINKS and head.form != "oblique"):
        return False
    if head.form == "oblique" and not head.link:
        return any(
            term.concept == "intend" or (term.role == "thing" and not term.values) for term in before[-1:]
        )
    if head.form in ("third", "past", "they") and subject == "hero":
        return not any(term.concept in ("article", "his") or term.form == "owner" for term in before[-1:])
    governor = next((term for term in reversed(before) if term.concept not in _PASSABLE), None)
    if governor and (governor.form == "owner" or governor.concept in ("be", "about")):
        return False
    if governor and governor.is_strange and head.form in (*_BARE, "infinitive", "third", "past"):
        return bool(governor.link) and led and counts
    return counts or head.role == "manner"
