"""Numbers in context: part of a name, a count of something, or a place."""

from collections.abc import Collection, Iterator

from pbp.language.lexicon.morphology import NOUNS, is_countable
from pbp.language.lexicon.names import NAME
from pbp.language.lexicon.term import Term
from pbp.language.text.tokens import WORD

NUMBER = "number"
_NOTHING = Term("", 0, 0)
_COUNTED = ("counted", "offtopic")
_MEASURES = ("times", "metres", "ammo")


def with_numbers(terms: list[Term], borne: Collection[tuple[str, str]], text: str) -> list[Term]:
    """Numerals become numbers, `German 2` one name, and a count of rounds or days a mere figure."""
    numbered = {handle for handle, _ in borne}

    def lacks_number(term: Term) -> bool:
        return term.concept == NAME and not numbered.isdisjoint(term.values) and term.start not in named

    named: set[int] = set()
    joined: list[Term] = []
    numerals = list(_numerals(terms))
    for term, following in zip(numerals, [*numerals[1:], _NOTHING], strict=False):
        last = joined[-1] if joined else _NOTHING
        if term.concept == NUMBER and lacks_number(last) and following.concept not in _MEASURES:
            name, number = joined.pop(), term
        elif last.concept == NUMBER and last.form != "cardinal" and lacks_number(term):
            name, number = term, joined.pop()
        else:
            joined.append(term)
            continue
        # In `I shoot the German first` the number may be no part of the name.
        after = text[following.start : following.end].lower()
        counts = following.role == "thing" and (bool(term.form) or is_countable(after))
        doubtful = last.mended or term.mended or (number is term and (term.form == "ordinal" or counts))
        fits = tuple(handle for handle in name.values if (handle, number.values[0].lstrip("-")) in borne)
        joined.append(name._replace(start=last.start, end=term.end, values=fits, mended=doubtful))
        named.add(last.start)
    padded = [_NOTHING, _NOTHING, *joined, _NOTHING, _NOTHING]
    return [
        _settled(*padded[index : index + 5]) if term.concept == NUMBER else term
        for index, term in enumerate(joined)
    ]


def _settled(earlier: Term, before: Term, number: Term, after: Term, next_: Term) -> Term:
    if _counts(number, earlier, before, after):
        return Term("figure", number.start, number.end)
    # `one` and `first` are seldom numbers at all.
    if number.form and number.values == ("1",) and not (before.role or after.role == "thing"):
        return Term("aside", number.start, number.end)
    # In `7, pickup` and `8 or 9` a bare number stands where the move would.
    opens = before is _NOTHING or (before.concept == "colon" and not earlier.role)
    leads = after.concept in ("comma", "line") and (next_.is_head or next_.concept == "label")
    if opens and not number.form and (leads or (after.concept, next_.concept) == ("or", NUMBER)):
        return number._replace(form="opening")
    return number


def _numerals(terms: list[Term]) -> Iterator[Term]:
    last = _NOTHING
    for term in terms:
        form, _, value = term.concept.partition("_")
        if value.isdigit():
            term = term._replace(concept=NUMBER, role="thing", form=form, values=(value,))
        if term.concept == NUMBER and last.concept == "numero":
            term, last = term._replace(start=last.start, form=""), _NOTHING
        if last is not _NOTHING:
            yield last
        last = term
    if last is not _NOTHING:
        yield last


def _counts(number: Term, earlier: Term, before: Term, after: Term) -> bool:
    if after.concept in (*_COUNTED, "times") or before.concept in ("counted", "dice"):
        return True
    if earlier.concept == "counted" and before.concept in (
        "filler",
        "aside",
        "be",
        "was",
        "colon",
        "article",
        "dash",
    ):
        return True
    if before.concept in ("label", "mark") and after.concept in ("stop", "line", "paragraph", "colon"):
        return True
    if after.concept == WORD and (after.form in (*NOUNS, "third") or number.form == "ordinal"):
        return after.form not in ("means", "first", "adverb", "gerund", "infinitive", "past")
    return False
