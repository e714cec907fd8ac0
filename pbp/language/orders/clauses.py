"""A post's terms in clauses, without speech and what is marked as out of character."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import groupby

from pbp.language.lexicon.morphology import FINITE
from pbp.language.lexicon.term import Term

LINE_ENDS = frozenset({"line", "paragraph"})
JOINED = frozenset({"and", "then", "before", "or", "that", "purpose", "where"})
"""Openers by which a clause goes on from the one before."""
SUBORDINATE = frozenset({"that", "when", "because"})
_LONGEST = 60
"""A longer run of terms is cut up, since each is weighed against the rest of its clause."""
_TURNS = ("filler", "aside", "greeting", "symbol")
_PAUSES = ("comma", "stop", "exclaim", "question", "colon")
_SENTENCE_ENDS = LINE_ENDS | {"stop", "exclaim", "question", "smile", "mark_open", "mark_close", "order_mark"}
_JOINTS = (
    {"comma", "dash", "colon", "open", "close", "quote", "bullet", "range"}
    | {
        "and",
        "but",
        "then",
        "first",
        "before",
        "or",
        "else",
        "if",
        "when",
        "because",
        "that",
        "purpose",
        "where",
    }
    | {"correction", "retraction", "oops"}
)


@dataclass(frozen=True)
class Clause:
    terms: tuple[Term, ...]
    openers: frozenset[str]
    """The punctuation and conjunctions since the clause before."""
    sentence: int
    ending: str
    """What ends its sentence."""

    @cached_property
    def concepts(self) -> frozenset[str]:
        return frozenset(term.concept for term in self.terms)

    @property
    def is_subordinate(self) -> bool:
        """`пока` is `for now` before a deed, and `while` before another's name."""
        opening = [term.concept for term in self.terms[:2]]
        is_a_while = opening in (["now", "foe"], ["now", "friend"], ["now", "you"])
        return is_a_while or bool(self.openers & {*SUBORDINATE, "if"})

    @property
    def has_verb(self) -> bool:
        return any(term.form in FINITE or term.concept in ("be", "was") for term in self.terms)


def clauses(terms: Sequence[Term]) -> list[Clause]:
    """Conjunctions that nothing follows, as in `or...`, get a clause with no terms."""
    found: list[Clause] = []
    openers: set[str] = set()
    for number, (sentence, ending) in enumerate(_sentences(terms)):
        for is_joint, run in groupby(sentence, key=lambda term: term.concept in _JOINTS):
            if is_joint:
                openers.update(term.concept for term in run)
            else:
                for piece in _pieces(tuple(run), openers):
                    found.append(Clause(piece, frozenset(openers), number, ending))
                    openers = set()
        openers.add(ending)
    if openers & {"or", "correction", "retraction"}:
        found.append(Clause((), frozenset(openers), len(terms), ""))
    return found


def _pieces(terms: tuple[Term, ...], openers: set[str]) -> list[tuple[Term, ...]]:
    """With no comma, the author's deed ends a condition, `if he passes I shoot`, or a run-on remark."""
    dependent = bool(openers & {"if", "when", "because"})
    for index, term in enumerate(terms if len(terms) <= _LONGEST else ()):
        narrates = term.concept == "me" and any(one.form == "third" for one in terms[index + 1 : index + 2])
        if index > 1 and (term.concept == "I" or narrates or (term.form == "first" and term.is_head)):
            turns = terms[index - 1].concept in _TURNS and any(one.is_unknown for one in terms[:index])
            if dependent or (turns and not any(one.concept == "I" for one in terms[:index])):
                return [terms[:index], terms[index:]]
    return [terms[start : start + _LONGEST] for start in range(0, len(terms), _LONGEST)]


def _sentences(terms: Sequence[Term]) -> Iterator[tuple[list[Term], str]]:
    sentence: list[Term] = []
    for term, following in zip(terms, [*terms[1:], None], strict=False):
        if term.concept in _SENTENCE_ENDS:
            yield sentence, term.concept
            sentence = []
        # In a form, `Move: 4` is one clause.
        elif not (term.concept == "colon" and sentence and _is_a_heading(sentence[-1])):
            sentence.append(term)
        elif following and (following.is_head or following.concept in ("dash", "no")):
            sentence[-1] = Term("label", sentence[-1].start, sentence[-1].end)
            sentence.append(term)
    yield sentence, ""


def _is_a_heading(term: Term) -> bool:
    return term.is_head and term.form in ("noun", "base", "oblique")


def lines(terms: Sequence[Term]) -> Iterator[list[Term]]:
    """Each with the term that ends it."""
    line: list[Term] = []
    for term in terms:
        line.append(term)
        if term.concept in LINE_ENDS:
            yield line
            line = []
    if line:
        yield line


def without_speech(terms: Sequence[Term]) -> list[Term]:
    """Words in quotation marks or after a dialogue dash leave only a `speech` term behind."""
    kept = []
    for line in lines(terms):
        exclaims = any(term.concept in ("exclaim", "question") for term in line)
        dialogue = line[0].concept == "dash" or (line[0].concept == "bullet" and exclaims)
        quotes = sum(term.concept == "quote" for term in line) // 2 * 2
        speaking = False
        for before, term in zip([line[0], *line], line, strict=False):
            turns = term.concept in ("dash", "bullet") and (term is before or before.concept in _PAUSES)
            if (dialogue and turns) or (not dialogue and term.concept == "quote" and quotes):
                speaking, quotes = not speaking, quotes - 1
                kept.append(term._replace(concept="stop"))
                if speaking:
                    kept += [term._replace(concept="speech"), term._replace(concept="stop")]
            elif not speaking or term.concept in LINE_ENDS:
                kept.append(term)
    return kept
