"""Which clauses tell what their author does this turn. All else is talk."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import groupby, pairwise

from pbp.language.lexicon.term import Term
from pbp.language.orders.clauses import JOINED, SUBORDINATE, Clause
from pbp.language.orders.live_terms import live_terms
from pbp.language.orders.subjects import OWN, Subject, is_called, subjects

_NOT_NOW = frozenset({"earlier", "later", "general", "suppose", "would", "can", "ask", "disclaimer"})
"""These hold for the rest of a sentence, until the author speaks afresh."""
_NOT_AN_ORDER = frozenset({"refuse", "cancel", "joke", "offtopic"})
"""These hold for their own clause."""
_VERBS = ("intend", "do", "be", "was")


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
        return self.subject in OWN


def voiced(clauses: Sequence[Clause]) -> list[Voiced]:
    sentences = [list(group) for _, group in groupby(clauses, key=lambda clause: clause.sentence)]
    return [voice for pair in zip(sentences, subjects(sentences), strict=True) for voice in _sentence(*pair)]


def _sentence(sentence: list[Clause], whose: list[tuple[Subject, bool]]) -> Iterator[Voiced]:
    talk = condition = told = refused = False
    asked, remark = _question_start(sentence), _is_a_remark(sentence)
    for index, (clause, (subject, stated)) in enumerate(zip(sentence, whose, strict=True)):
        joined = bool(clause.openers & JOINED)
        afresh = stated and subject in OWN and told and not joined and "he" not in clause.concepts
        if afresh or "but" in clause.openers or "now" in clause.concepts:
            talk = False
        condition = "if" in clause.openers or (
            condition and bool(clause.openers & {"and", "or"}) and not stated
        )
        reported = (
            index > 0 and "colon" in clause.openers and _reports(sentence[index - 1], whose[index - 1][0])
        )
        talk = talk or reported or index >= asked or (not condition and _is_not_now(clause))
        told = told or any(term.role or term.is_strange or term.concept in _VERBS for term in clause.terms)
        refused = "refuse" in clause.concepts or (refused and "and" in clause.openers and not stated)
        silent = bool(
            talk
            or refused
            or subject == "other"
            or clause.concepts & _NOT_AN_ORDER
            or clause.openers & (SUBORDINATE if index else {"when", "because"})
            or (
                "wish" in clause.concepts
                and any("but" in one.openers for one in sentence[index + 1 : index + 2])
            )
            or (remark and subject not in OWN and not any(term.form == "third" for term in clause.terms))
        )
        told = told and not reported
        live = () if silent or condition else live_terms(clause.terms, subject)
        yield Voiced(clause, subject, live, silent, condition)


def _reports(clause: Clause, subject: Subject) -> bool:
    return subject == "other" and bool(clause.concepts & {"say", "suppose"})


def _is_not_now(clause: Clause) -> bool:
    able = any(one.concept == "maybe" and other.form == "infinitive" for one, other in pairwise(clause.terms))
    urged = "let" in clause.concepts and clause.concepts.isdisjoint(("me", "I"))
    # `As in the last round` only compares.
    return bool(clause.concepts & _NOT_NOW or able or urged) and not clause.openers & {"that", "because"}


def _question_start(sentence: list[Clause]) -> int:
    """The first clause that is asked. A statement may come before a question word."""
    if sentence[0].ending != "question":
        return len(sentence)
    return next((index for index, clause in enumerate(sentence) if "ask" in clause.concepts), 0)


def _is_a_remark(sentence: list[Clause]) -> bool:
    """With no subject, deeds may be praised, defined after a dash, or urged on someone who is called."""
    last = sentence[-1]
    praised = any(one.concepts & {"praise", "cheer"} and "you" not in one.concepts for one in sentence)
    defined = any("dash" in one.openers and not any(term.role for term in one.terms) for one in sentence[1:])
    calls = "comma" in last.openers and is_called(last) and "foe" not in last.concepts
    urged = calls and any(term.is_head and term.form == "base" for one in sentence for term in one.terms)
    return praised or defined or urged
