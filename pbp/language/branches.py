"""Conditions with no `if`: `высунется — стреляю`, `патроны есть — стреляю, нет — перезаряжаюсь`."""

from itertools import pairwise

from pbp.language.lexicon.morphology import is_future
from pbp.language.sentences import Clause
from pbp.language.text.tokens import WORD, Term

_HEADS = ("action", "loose")
_LONGEST_CASE = 4


def mark_conditions(clauses: list[Clause]) -> None:
    """Gives each such clause the `if` that it lacks."""
    if len(clauses) < 2 or not any(term.role for clause in clauses[1:] for term in clause.terms):
        return
    leading = [
        clause
        for clause, following in pairwise(clauses)
        if clause.terms and following.opens_with("dash") and any(term.role for term in following.terms)
    ]
    cases = {clause for clause in leading if not _gives_or_labels(clause)}
    for clause in leading:
        if _foretells(clause) or (len(cases) > 1 and clause in cases):
            _mark(clause)
    for clause in (*_mirrored(clauses), *_awaited(clauses), *_foretold_first(clauses)):
        _mark(clause)
    for clause, following in pairwise(clauses):
        if len(cases) > 1 and clause in cases and clause.said == {"no"}:
            following.openers = (*following.openers, "else")


def _mark(clause: Clause) -> None:
    if not clause.is_condition:
        clause.openers = (*clause.openers, "if")


def _foretold_first(clauses: list[Clause]) -> list[Clause]:
    """`Зомби подойдёт, рублю его`. With `поэтому` or `а я` it would be a forecast."""
    if clauses[1].openers != ("comma",) or len(clauses[0].terms) > _LONGEST_CASE:
        return []
    acts = any(term.form == "first" and term.role for term in clauses[1].terms[:2])
    foretold = acts and any(
        term.concept != "name" and term.word.endswith(("т", "тся")) and is_future(term.word)
        for term in clauses[0].terms
    )
    if not foretold or clauses[0].concepts & {"let", "refuse", "without"}:
        return []
    # `Перезарядка подождёт`
    return [] if clauses[0].terms[0].form == "noun" and clauses[0].terms[0].role == "action" else clauses[:1]


def _awaited(clauses: list[Clause]) -> list[Clause]:
    """`Жду, пока высунется, и стреляю`."""
    return [
        clause
        for waiting, clause, deed in zip(clauses, clauses[1:], clauses[2:], strict=False)
        if clause.opens_with("because") and deed.opens_with("and", "then")
        if any(term.word.startswith(("жд", "подожд", "выжид", "wait")) for term in waiting.terms)
    ]


def _gives_or_labels(clause: Clause) -> bool:
    """`Действие — пас` and `бегу на 7 — ловить` state no case."""
    if clause.said <= {"label", "mark", "my", "name", "I"}:
        return True
    terms = clause.terms
    return all(term.role or term.link for term in terms) or any(
        term.role in _HEADS and term.form not in ("third", "they", "was") for term in terms
    )


def _foretells(clause: Clause) -> bool:
    """One's own future is a plan, unless it is denied or out of one's hands: `не попаду`, `получу пас`."""
    for term in clause.terms:
        if term.concept != "name" and is_future(
            verb := term.word.split()[-1 if term.word[:3] == "не " else 0]
        ):
            own = verb.endswith(("у", "ю", "усь", "юсь"))
            return not own or "not" in clause.concepts or term.role not in _HEADS or term.concept == "receive"
    return False


def _mirrored(clauses: list[Clause]) -> list[Clause]:
    """`Высунется, стреляю, не высунется, жду`: a verb that comes again with `не`."""
    denied = {
        word.word
        for clause in clauses
        if "not" in clause.concepts
        for denial, word in pairwise(clause.terms)
        if denial.concept == "not" and _is_an_event(word)
    }
    if not denied:
        return []
    holding = [clause for clause in clauses if any(term.word in denied for term in clause.terms)]
    return holding if any("not" not in clause.concepts for clause in holding) else []


def _is_an_event(term: Term) -> bool:
    return term.concept == WORD or is_future(term.word)
