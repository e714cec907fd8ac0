"""Which clauses tell what their author does this turn. All else is talk."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import groupby, takewhile

from pbp.language.lexicon.term import Term
from pbp.language.orders.clauses import JOINED, SUBORDINATE, Clause
from pbp.language.orders.live_terms import live_terms
from pbp.language.orders.subjects import AUXILIARIES, OWN, Subject, is_called, subjects

NOT_NOW = frozenset(
    {"earlier", "old_order", "later", "general", "suppose", "would", "can", "ask", "disclaimer"}
)
"""These hold for the rest of a sentence, until the author speaks afresh."""
NOT_AN_ORDER = frozenset({"refuse", "cancel", "joke", "offtopic"})
"""These hold for their own clause."""
_MODAL = frozenset({"can", "would", "ask"})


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
        present = any(term.is_head and term.form in ("first", "third") for term in clause.terms)
        if afresh or "but" in clause.openers or "now" in clause.concepts:
            talk = False
        condition = "if" in clause.openers or (
            condition and bool(clause.openers & {"and", "or"}) and not stated
        )
        reported = (
            index > 0 and "colon" in clause.openers and _reports(sentence[index - 1], whose[index - 1][0])
        )
        talk = talk or reported or index >= asked or (not condition and _is_not_now(clause))
        told = told or any(
            term.role or term.is_strange or term.concept in AUXILIARIES for term in clause.terms
        )
        goes_on = "and" in clause.openers and not stated and not clause.has_verb
        refused = "refuse" in clause.concepts or (refused and goes_on)
        # `The crowd gasps as Vanya shoots` tells the deed in its second half.
        meanwhile = index and "because" in clause.openers and stated and subject == "hero" and present
        silent = bool(
            talk
            or refused
            or subject == "other"
            or clause.concepts & NOT_AN_ORDER
            or (clause.openers & (SUBORDINATE if index else {"when", "because"}) and not meanwhile)
            or (
                "wish" in clause.concepts
                and any("but" in one.openers for one in sentence[index + 1 : index + 2])
            )
            or (remark and subject not in OWN)
        )
        live = () if silent or condition else live_terms(clause.terms, subject)
        yield Voiced(clause, subject, live, silent, condition)


def _reports(clause: Clause, subject: Subject) -> bool:
    return subject == "other" and bool(clause.concepts & {"say", "suppose"})


def _is_not_now(clause: Clause) -> bool:
    meant = any(term.concept in ("await", "intend") and term.form == "was" for term in clause.terms)
    urged = "let" in clause.concepts and clause.concepts.isdisjoint(("me", "I", "not"))
    # After a deed in the present, a modal word belongs to something else: `runs as far as he can`.
    opening = takewhile(lambda term: not (term.is_head and term.form in ("first", "third")), clause.terms)
    concepts = (clause.concepts - _MODAL).union(term.concept for term in opening)
    # `As in the last round` only compares.
    return bool(concepts & NOT_NOW or urged or meant) and not clause.openers & {"that", "because"}


def _question_start(sentence: list[Clause]) -> int:
    """The first clause that is asked. A statement may come before a question word."""
    if sentence[0].ending != "question":
        return len(sentence)
    # So it may before a tag: `стреляю в зомби, да?`
    told = any(term.is_head and term.form == "first" for clause in sentence for term in clause.terms)
    tag = len(sentence) - 1 if told and sentence[-1].concepts <= {"aside", "filler"} else 0
    return next((index for index, clause in enumerate(sentence) if "ask" in clause.concepts), tag)


def _is_a_remark(sentence: list[Clause]) -> bool:
    """With no subject, deeds may be praised, defined after a dash, or urged on someone who is called."""
    last = sentence[-1]
    main = [one for one in sentence if "if" not in one.openers and "you" not in one.concepts]
    praised = any(one.concepts & {"praise", "cheer"} for one in main)
    defined = any("dash" in one.openers and not any(term.role for term in one.terms) for one in sentence[1:])
    calls = "comma" in last.openers and is_called(last) and "foe" not in last.concepts
    urged = calls and any(term.is_head and term.form == "base" for one in sentence for term in one.terms)
    return praised or defined or urged
