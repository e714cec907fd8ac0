"""Which words of a post tell what its author does this turn.

A deed counts only in the shape of an order: the author is its subject or it has none, and its verb is in a
form that an order can take. All else is talk.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import groupby
from typing import Literal

from pbp.language.lexicon.morphology import FINITE
from pbp.language.lexicon.term import PEOPLE, Term
from pbp.language.orders.clauses import LINE_ENDS, Clause
from pbp.language.text.tokens import WORD

Subject = Literal["", "I", "hero", "other"]
"""`hero` is the author's character in the third person."""

_NOT_NOW = frozenset({"earlier", "later", "general", "suppose", "would", "can", "ask", "disclaimer"})
_NOT_AN_ORDER = frozenset({"refuse", "cancel", "joke", "offtopic"})
_REMARKS = frozenset({"praise", "cheer"})
_NEGATIONS = ("not", "no", "without", "instead_of")
_BARE = ("base", "gerund")
_OTHERS = frozenset({"friend", "foe", "you", "they", "we"})
_STRANGE = (WORD, "stranger", "gesture", "say", "await")
_QUALITIES = ("adjective", "participle", "adverb")
_LEADS = ("intend", "do")
_VERBS = (*_LEADS, "be", "was")
_PASSABLE = ("article", "his", "their", "filler", "aside", "it")
_JOINED = frozenset({"and", "then", "before", "or", "that", "purpose", "where"})
_SUBORDINATE = frozenset({"that", "when", "because"})
_HEAD_LINKS = ("", "to", "in", "with")
_LED_LINKS = ("for", "from", "behind", "at")


@dataclass(frozen=True)
class Voiced:
    clause: Clause
    subject: Subject
    live: tuple[Term, ...]
    """The terms that may be part of the order."""
    is_talk: bool
    is_condition: bool

    @property
    def is_personal(self) -> bool:
        return self.subject in ("I", "hero")


def voiced(clauses: Sequence[Clause]) -> list[Voiced]:
    found: list[Voiced] = []
    protagonist: Subject = ""
    for _, group in groupby(clauses, key=lambda clause: clause.sentence):
        sentence = list(group)
        if sentence[0].openers & LINE_ENDS and protagonist == "other":
            protagonist = ""
        if any(voice.subject == "I" and voice.live for voice in found[-3:]):
            protagonist = "other"
        found += _sentence(sentence, protagonist)
        for clause in sentence:
            name = _subject_term(clause)
            if (
                name
                and name.concept in PEOPLE
                and len(clause.terms) > 1
                and not clause.openers & {"that", "where"}
            ):
                protagonist = "hero" if name.concept == "me" else "other"
    return found


def is_strange(term: Term) -> bool:
    """A word that the game does not know. An adjective or an adverb changes no order."""
    return term.concept in (*_STRANGE, "figure", "offtopic") and term.form not in _QUALITIES


def _sentence(sentence: list[Clause], protagonist: Subject) -> Iterator[Voiced]:
    subject: Subject = ""
    main: Subject = ""
    talk = condition = told = called = False
    asked = _question_start(sentence)
    remark = _is_a_remark(sentence)
    for index, clause in enumerate(sentence):
        if "he" in clause.concepts and index and subject != "hero" and sentence[index - 1].concepts & _OTHERS:
            protagonist = "other"
        if index and sentence[index - 1].openers & _SUBORDINATE and "comma" in clause.openers:
            subject = main
        own = _subject(clause, subject, protagonist)
        joined = bool(clause.openers & _JOINED)
        fresh = own in ("I", "hero") and told and not joined
        if fresh or "but" in clause.openers or "now" in clause.concepts:
            talk = False
        if own or not (joined or called or subject != "other" or _has_verb(clause)):
            subject = own
        main = main if clause.openers & _SUBORDINATE else subject
        condition = "if" in clause.openers or (condition and bool(clause.openers & {"and", "or"}) and not own)
        talk = talk or (not condition and _is_not_now(clause)) or index >= asked
        called = called or _is_called(clause)
        told = told or any(term.role or is_strange(term) or term.concept in _VERBS for term in clause.terms)
        aside = (
            clause.concepts & _NOT_AN_ORDER
            or clause.openers & (_SUBORDINATE if index else {"when", "because"})
            or (
                remark
                and subject not in ("I", "hero")
                and "third" not in {term.form for term in clause.terms}
            )
        )
        silent = bool(talk or aside or subject == "other")
        yield Voiced(
            clause, subject, () if silent or condition else _live(clause, subject), silent, condition
        )


def _is_not_now(clause: Clause) -> bool:
    """`as in the last round` only compares."""
    pairs = zip(clause.terms, clause.terms[1:], strict=False)
    able = any(one.concept == "maybe" and other.form == "infinitive" for one, other in pairs)
    urged = "let" in clause.concepts and "me" not in clause.concepts
    return bool(clause.concepts & _NOT_NOW or able or urged) and not clause.openers & {"that", "because"}


def _has_verb(clause: Clause) -> bool:
    return any(term.form in FINITE or term.concept in ("be", "was") for term in clause.terms)


def _question_start(sentence: list[Clause]) -> int:
    """The first clause that is asked. A statement may come before a question word."""
    if sentence[0].ending != "question":
        return len(sentence)
    return next((index for index, clause in enumerate(sentence) if "ask" in clause.concepts), 0)


def _is_a_remark(sentence: list[Clause]) -> bool:
    """With no subject, deeds may be praised, defined after a dash, or urged on someone who is called."""
    last = sentence[-1]
    defined = any(
        "dash" in clause.openers and not any(term.role for term in clause.terms) for clause in sentence[1:]
    )
    urged = (
        len(sentence) > 1
        and "comma" in last.openers
        and _is_called(last)
        and "foe" not in last.concepts
        and any(term.form == "base" for clause in sentence for term in clause.terms if term.is_head)
    )
    return (
        defined
        or urged
        or any(clause.concepts & _REMARKS and "you" not in clause.concepts for clause in sentence)
    )


def _is_called(clause: Clause) -> bool:
    named = [term for term in clause.terms if term.concept not in ("filler", "aside", "let")]
    return len(named) == 1 and named[0].concept in _OTHERS | {"stranger"} and _may_be_subject(named[0])


def _may_be_subject(term: Term) -> bool:
    return not term.link and term.form in ("", "nominative", "noun")


def _subject_term(clause: Clause) -> Term | None:
    """The last name or pronoun before the first verb or deed."""
    found = None
    for term in clause.terms:
        if term.is_head or term.form in FINITE or term.concept in _LEADS:
            break
        if term.concept in _OTHERS | {"I", "me", "he", "stranger"} and _may_be_subject(term):
            found = term
    return found


def _subject(clause: Clause, carried: Subject, protagonist: Subject) -> Subject:
    """Empty if the clause does not say."""
    verb = next((term for term in clause.terms if term.form in FINITE), None)
    if any(term.form == "first" for term in clause.terms if term is verb or term.is_head):
        return "I"
    if named := _subject_term(clause):
        if named.concept == "friend" and len(clause.terms) == 1 and "correction" in clause.openers:
            return ""
        if named.concept == "he":
            return protagonist or "hero"
        if named.concept == "foe" and not _has_verb(clause) and not _is_before_a_deed(named, clause):
            return ""
        return "I" if named.concept == "I" else "hero" if named.concept == "me" else "other"
    if not verb:
        return ""
    if verb.form in ("second", "we"):
        return "other"
    before = clause.terms[: clause.terms.index(verb)]
    if any(not term.link and term.form in ("noun", "base") and not term.is_head for term in before):
        return "other"
    if any(term.is_head and term.form in ("noun", "base", "gerund") and not term.link for term in before):
        return ""
    if any(term.concept == "me" and term.form == "nominative" for term in clause.terms):
        return "hero"
    return protagonist if not carried and verb.form in ("third", "past") else ""


def _is_before_a_deed(name: Term, clause: Clause) -> bool:
    return any(
        term.start > name.start and ((term.is_head and term.form in _BARE) or term.concept == "number")
        for term in clause.terms
    )


def _live(clause: Clause, subject: Subject) -> tuple[Term, ...]:
    terms = clause.terms
    live: list[Term] = []
    counts, denial = True, ""
    for index, term in enumerate(terms):
        following = next((one for one in terms[index + 1 :] if one.concept not in _PASSABLE), None)
        if term.concept in _NEGATIONS and (term.concept != "no" or (following and following.form in _BARE)):
            # What comes before a denied verb is its object.
            of_a_verb = (
                not following or following.form in FINITE | {"infinitive"} or following.concept in _LEADS
            )
            if following and following.form == "gerund" and following.concept in _STRANGE:
                continue
            if (
                of_a_verb
                and term.concept == "not"
                and not any(one.form in FINITE and one.is_head for one in live)
            ):
                return ()
            counts, denial = False, term.concept
        elif term.concept == "was":
            return tuple(live) if subject and any(one.is_head and one.form != "noun" for one in live) else ()
        elif not subject and _is_predicate(term, live, following):
            return ()
        elif term.is_head and _is_attribute(index, terms):
            continue
        elif term.is_head:
            counts = not denial and _is_ordered(index, terms, subject, counts)
            if denial == "instead_of":
                counts, denial = True, ""
                continue
        elif term.concept in ("gesture", "say", "await"):
            counts = False
        elif term.concept == "I":
            counts, denial = True, ""
        if counts:
            live.append(term)
    return tuple(live)


def _is_predicate(term: Term, live: list[Term], following: Term | None) -> bool:
    """A deed that is the subject of another verb is being talked about."""
    is_verb = term.concept == "be" or (is_strange(term) and term.form in FINITE and not term.link)
    is_verb |= (
        term.concept in _STRANGE and term.form in ("adjective", "participle") and not (following or term.link)
    )
    is_verb |= (
        term.is_head
        and term.form == "third"
        and any(one.is_head and one.form in ("noun", "base") for one in live[-1:])
    )
    has_own_subject = bool(live) and live[-1].concept == "me"
    return is_verb and not has_own_subject and any(one.is_head for one in live)


def _is_attribute(index: int, terms: tuple[Term, ...]) -> bool:
    """`The running man`."""
    if terms[index].form == "participle":
        return True
    around = [
        term.concept for term in terms[max(index - 1, 0) : index + 2] if not term.link or term is terms[index]
    ]
    return len(around) == 3 and around[0] == "article" and around[2] in PEOPLE


def _is_ordered(index: int, terms: tuple[Term, ...], subject: Subject, counts: bool) -> bool:
    head, before = terms[index], terms[:index]
    if head.form == "first":
        return True
    if head.form in ("was", "we", "second") or (head.form == "past" and subject == "I"):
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
    governor = next((term for term in reversed(before) if term.concept not in _PASSABLE), None)
    if head.form in ("third", "past", "they") and subject == "hero":
        return not any(term.concept in ("article", "his") or term.form == "owner" for term in before[-1:])
    if governor and (governor.form == "owner" or governor.concept in ("be", "about")):
        return False
    if head.form in (*_BARE, "infinitive", "third", "past") and governor and is_strange(governor):
        return bool(governor.link) and led and counts
    return counts or head.role == "manner"
