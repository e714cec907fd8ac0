"""The parts of a post that its author has marked: as the order, or as out of character."""

from collections.abc import Sequence
from itertools import takewhile

from pbp.language.lexicon.term import Term
from pbp.language.orders.clauses import LINE_ENDS, lines
from pbp.language.text.tokens import PUNCTUATION

_QUALIFIERS = ("if", "or", "else", "maybe", "and", "then", "when")
_BESIDE_A_MARK = ("to", "for", "article", "filler", "now", "aside", "counted", "figure", "me", "gm")


def with_marks(terms: Sequence[Term]) -> list[Term]:
    """`Order:` and `Order for round 3:` become one `order_mark` term, and the word in brackets a tag."""
    marked: list[Term] = []
    index, last = 0, max((at for at, term in enumerate(terms) if term.concept == "mark"), default=0)
    while index < len(terms):
        term = terms[index]
        index += 1
        shape = [one.concept for one in terms[index - 1 : index + 3]]
        if shape == ["open", "comma", "mark", "close"]:
            term, index = term._replace(concept="mark_close", end=terms[index + 2].end), index + 3
        elif shape[:3] == ["open", "mark", "close"]:
            closed = index < last
            term, index = term._replace(concept="mark_open" if closed else "order_mark"), index + 2
        elif term.concept == "mark" and not term.link:
            about = list(takewhile(lambda one: one.concept in _BESIDE_A_MARK, terms[index : index + 5]))
            after = next((one.concept for one in terms[index + len(about) : index + len(about) + 1]), "")
            before = next(
                (one.concept for one in marked[:-4:-1] if one.concept not in _BESIDE_A_MARK), "line"
            )
            heads_a_line = before in PUNCTUATION and (after == "dash" or (after in LINE_ENDS and not about))
            if heads_a_line or (after == "colon" and before not in ("earlier", "suppose", "old_order")):
                term = term._replace(concept="order_mark")
                index += len(about)
        marked.append(term)
    return marked


def marked_span(terms: Sequence[Term]) -> tuple[int, int] | None:
    """From the first mark to the end of the last marked order: its closing tag, or the end of its lines."""
    marks = [index for index, term in enumerate(terms) if term.concept in ("order_mark", "mark_open")]
    if not marks:
        return None
    closer = "mark_close" if terms[marks[-1]].concept == "mark_open" else "paragraph"
    begun = False
    for index in range(marks[-1] + 1, len(terms)):
        concept = terms[index].concept
        if begun and (
            concept == closer or ((closer, concept) == ("paragraph", "line") and not _goes_on(terms[index:]))
        ):
            return marks[0], index
        begun = begun or terms[index].concept not in PUNCTUATION
    return marks[0], len(terms)


def _goes_on(rest: Sequence[Term]) -> bool:
    """The rest of a paragraph may bear on the order above it."""
    paragraph = takewhile(lambda term: term.concept != "paragraph", rest)
    return any(term.role not in ("", "link") or term.concept in _QUALIFIERS for term in paragraph)


def form_lines(terms: Sequence[Term]) -> list[Term]:
    """The lines that open with a heading, as `Move: 4` and `Action: shoot` do."""
    return [
        term
        for line in lines(terms)
        if len(line) > 2 and line[1].concept == "colon" and (line[0].concept == "label" or line[0].is_head)
        for term in line
    ]


def in_character(terms: Sequence[Term]) -> list[Term]:
    """`OOC` covers its brackets or the rest of its line. Alone, or at the end, it covers the whole post."""
    if not any(term.concept == "ooc" for term in terms):
        return list(terms)
    words = [term for term in terms if term.concept not in PUNCTUATION]
    opening = [term for term in next(lines(terms)) if term.concept not in PUNCTUATION]
    closed = sum(term.concept == "ooc" for term in words) > 1
    whole = not closed and (words[-1].concept == "ooc" or [term.concept for term in opening] == ["ooc"])
    kept, outside, bracketed = [], whole, False
    for before, term, after in zip([None, *terms], terms, [*terms[1:], None], strict=False):
        if term.concept == "ooc":
            bracketed = bool(before and after and before.concept == "open" and after.concept != "close")
            outside = True
            kept.append(term)
        elif term.concept == "in_character" or (
            not whole and (term.concept in LINE_ENDS or (bracketed and term.concept in ("close", "smile")))
        ):
            outside = False
        if not outside:
            kept.append(term)
    return kept
