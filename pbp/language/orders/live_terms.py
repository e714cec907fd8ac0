"""Which terms of one clause are in the shape of an order: not denied, not governed, not merely spoken of."""

from collections.abc import Sequence

from pbp.language.lexicon.morphology import FINITE
from pbp.language.lexicon.term import PEOPLE, Term
from pbp.language.orders.subjects import OWN, Subject

_NEGATIONS = ("not", "no", "without", "instead_of")
_BARE = ("base", "gerund")
_LEADS = ("intend", "wish", "do")
_PLANS = ("mark", "intend")
_PASSABLE = ("article", "his", "their", "filler", "aside", "it")
_HEAD_LINKS = ("", "to", "in", "with")
_LED_LINKS = ("for", "from", "behind", "at")
"""These may govern a deed only after a verb: `go for the steal`, but not `thanks for the pass`."""


def live_terms(terms: Sequence[Term], subject: Subject) -> tuple[Term, ...]:
    live: list[Term] = []
    counts, denial, excepted = True, "", False
    for index, term in enumerate(terms):
        following = next((one for one in terms[index + 1 :] if one.concept not in _PASSABLE), None)
        if _denies(term, following):
            if term.concept == "not" and _denies_the_clause(following, live):
                return ()
            # `Не торопясь перезаряжается` denies only the manner.
            of_a_manner = following and following.form == "gerund" and _has_a_finite_deed(terms[index:])
            counts, denial = False, "without" if of_a_manner else term.concept
        elif denial in ("without", "instead_of") and term.concept not in _PASSABLE:
            # These two deny only the next word.
            excepted = term.form not in ("infinitive", "gerund") or _has_a_finite_deed(terms[index:])
            counts, denial = not term.is_head, ""
            continue
        elif term.concept == "was":
            return tuple(live) if subject and any(one.is_head and one.form != "noun" for one in live) else ()
        elif not subject and _is_predicate(term, following, live):
            return ()
        elif term.is_head and _is_attribute(index, terms):
            continue
        elif term.is_head:
            counts = not denial and _is_ordered(index, terms, subject, counts or excepted)
            excepted = False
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
    return term.concept in _NEGATIONS


def _denies_the_clause(following: Term | None, live: list[Term]) -> bool:
    """What comes before a denied verb is its object."""
    of_a_verb = not following or following.form in FINITE | {"infinitive"} or following.concept in _LEADS
    return of_a_verb and not _has_a_finite_deed(live)


def _has_a_finite_deed(terms: Sequence[Term]) -> bool:
    return any(term.form in FINITE and term.is_head for term in terms)


def _is_predicate(term: Term, following: Term | None, live: list[Term]) -> bool:
    """A deed that is the subject of another word is being talked about: `blocks win games`."""
    if not any(one.is_head for one in live) or live[-1].concept == "me" or term.link:
        return False
    if any(one.concept == "someone" for one in live[-2:]):
        return False  # `Shoot whichever one is closest`.
    if term.is_head:
        return term.form == "third" and live[-1].is_head and live[-1].form in ("noun", "base")
    is_a_verdict = term.is_unknown and term.form in ("adjective", "participle") and not following
    is_a_verdict |= (
        term.is_unknown and term.form == "adverb" and any(one.form == "infinitive" for one in live)
    )
    is_a_verdict |= term.concept in ("intend", "do") and term.form == "past"
    return term.concept == "be" or (term.is_strange and term.form in FINITE) or is_a_verdict


def _is_attribute(index: int, terms: Sequence[Term]) -> bool:
    """`The running man`; `быстрым движением бросил`; `heart pounding`."""
    term = terms[index]
    if term.form == "gerund" and index == 1 and terms[0].concept == "body":
        return True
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
    is_counted = head.form == "third" and any(
        term.form == "cardinal" and not term.link for term in before[-1:]
    )
    if is_counted or any(term.concept == "their" for term in before[-2:]):
        return False
    led = any(term.is_head or term.concept in (*_LEADS, "I", "me", "number") for term in before)
    if head.link == "after":
        return (led or head.form == "gerund") and any(
            term.concept == "number" for term in terms[index + 1 : index + 3]
        )
    is_an_aim = head.link == "for" and subject in OWN and counts
    is_led = led and head.link in _LED_LINKS and head.form != "oblique"
    if head.link not in _HEAD_LINKS and not (is_led or is_an_aim):
        return False
    if head.form == "oblique" and not head.link:
        return any(
            term.concept == "intend" or (term.role == "thing" and not term.values) for term in before[-1:]
        )
    if head.form in ("third", "past", "they") and subject == "hero":
        return not any(term.concept in ("article", "his") or term.form == "owner" for term in before[-1:])
    governor = next((term for term in reversed(before) if term.concept not in _PASSABLE), None)
    if governor and governor.concept == "be":
        return (subject in OWN and head.form == "gerund") or any(one.concept in _PLANS for one in before[-2:])
    # In `he has seen Ann shoot` the deed is Ann's.
    is_seen = (
        governor and governor.concept in ("friend", "foe") and any(term.concept == "be" for term in before)
    )
    if governor and (
        governor.form == "owner" or governor.concept == "about" or (is_seen and head.form in _BARE)
    ):
        return False
    if governor and governor.is_strange and head.form in (*_BARE, "infinitive", "third", "past"):
        leads_up = subject in OWN and governor.concept == "word" and governor.form in ("first", "third")
        if leads_up and (head.form == "infinitive" or head.link == "to"):
            return counts
        return bool(governor.link) and led and counts
    return counts or head.role == "manner"
