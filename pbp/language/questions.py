"""Where a question begins. An order may come before it, and some questions are only unsure orders."""

from pbp.language.sentences import PADDING, Clause, Sentence
from pbp.language.text.tokens import is_russian

_OPENING = frozenset({"ask", "can", "be", "was", "would"})
_AUXILIARIES = ("do", "will")
_TERSE = 6


def question_start(sentence: Sentence, clauses: list[Clause]) -> int:
    """The index of the first clause that asks, or past the last if none does."""
    if sentence.ending != "question":
        titled = clauses[0].said == {"ask"} and any(clause.opens_with("colon") for clause in clauses[1:2])
        if titled or _opens_a_question(sentence):
            return 0
        if not any("ask" in clause.concepts for clause in clauses):
            return len(clauses)
        asking = (
            index for index, clause in enumerate(clauses) if any(term.word == "ли" for term in clause.terms)
        )
        if any(clause.opens_with("and", "then") and _is_own_deed(clause) for clause in clauses):
            # `Смотрю, заряжено ли, и стреляю`
            return len(clauses)
        return next(asking, len(clauses))
    for index, clause in enumerate(clauses):
        if _asks(clause):
            return index
    last = clauses[-1]
    # `Бегу на 7, ок?` gives an order, and `Финт на одну клетку, верно?` checks a rule.
    is_tag = len(clauses) > 1 and len(last.terms) <= 2 and not any(term.is_anchor for term in last.terms)
    goes_on = last.opens_with("dash", "or") or "it" in last.concepts
    return len(clauses) - 1 if is_tag and not (goes_on or _checks(last)) else 0


def _opens_a_question(sentence: Sentence) -> bool:
    first, *rest = (term.word for term in sentence.terms[:2])
    return first in ("does", "can", "is", "how") or (first == "do" and rest in (["i"], ["we"]))


def _is_own_deed(clause: Clause) -> bool:
    return any(term.role and term.form == "first" for term in clause.terms[:1])


def _asks(clause: Clause) -> bool:
    if clause.is_condition or clause.opens_with("that", "where") or clause.concepts & {"ask", "would"}:
        return True
    words = [term for term in clause.terms if term.concept not in PADDING]
    opens = any(term.concept in _OPENING or term.word in _AUXILIARIES for term in words[:1])
    return opens or "can" in clause.concepts


def _checks(clause: Clause) -> bool:
    return "check" in clause.concepts or [term.word for term in clause.terms] == ["right"]


def is_unsure_order(question: list[Clause], *, after_order: bool) -> bool:
    """`Бегу на 7?` and `or to 8?` ask nothing about the rules."""
    if after_order and question[0].opens_with("or"):
        return True
    if any(_asks(clause) or _checks(clause) or clause.concepts & (_OPENING | {"it"}) for clause in question):
        return False
    terms = [term for clause in question for term in clause.terms]
    terse = bool(terms) and len(terms) <= _TERSE and terms[0].role == "action"
    return terse or any(term.role and (term.form == "first" or not is_russian(term.word)) for term in terms)
