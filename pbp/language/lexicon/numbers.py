"""Numbers in context: part of a name, a count of something, or a place."""

import re
from collections.abc import Mapping

from pbp.language.lexicon.morphology import NOUNS, russian_form
from pbp.language.lexicon.vocabulary import LINKS
from pbp.language.text.tokens import WORD, Term, is_russian

_NUMERAL = re.compile(r"(cardinal|ordinal)_(\d+)")
_MEASURE = re.compile("раза?|times|м|m|метр.*|(патрон|выстрел)ами|пулями")
_COUNTED = ("counted", "odds")
_NOTHING = Term("", "", 0, 0)


def read_numbers(terms: list[Term], bearers: Mapping[int, set[str]]) -> list[Term]:
    """Numerals become numbers, `German 2` one name, and a count of rounds or days a mere figure."""
    numbered = {handle for handles in bearers.values() for handle in handles}
    read: list[Term] = []
    for place, term in enumerate(terms):
        if term.concept == WORD:
            read.append(term)
            continue
        if term.concept == "ordinal_1" and _means_whoever(terms[place + 1 : place + 4]):
            term.concept = "vague"
        if term.concept[-1:].isdigit() and (numeral := _NUMERAL.fullmatch(term.concept)):
            term.concept, term.form, term.number = "number", numeral[1], int(numeral[2])
        last = read[-1] if read else _NOTHING
        if term.form == "ordinal" and last.word == "до":
            # `до седьмой` is where to, though its ending is that of `на седьмой`.
            term.word = str(term.number)
        if term.concept == "number" and last.concept == "numero":
            term.start, term.form = read.pop().start, "ordinal"
            last = read[-1] if read else _NOTHING
        if (
            term.concept == "number"
            and last.concept == "number"
            and last.form == "cardinal"
            and last.number >= 20
        ):
            last.number, last.end = last.number + term.number, term.end
        elif (
            last.form == "cardinal"
            and term.concept == "number"
            and term.word.endswith(("ки", "ок", "цы", "иц"))
        ):
            # `три десятки`
            last.concept, last.form, last.end = "dice", "", term.end
        elif (
            term.concept == "number"
            and _takes_number(last, numbered)
            and _is_a_label(term, terms[place + 1 : place + 2])
        ):
            _give_number(last, term, bearers)
        elif last.concept == "number" and last.form != "cardinal" and _takes_number(term, numbered):
            _give_number(term, read.pop(), bearers)
            read.append(term)
        else:
            read.append(term)
    for index, term in enumerate(read):
        if term.concept == "number":
            before = [*[_NOTHING] * 2, *read[max(index - 2, 0) : index]][-2:]
            _settle(term, before, read[index + 1] if index + 1 < len(read) else _NOTHING)
    return read


def _settle(number: Term, before: list[Term], after: Term) -> None:
    if number.form == "ordinal" and before[1].word in ("к", "ко"):
        # `к шестой` names the very place.
        before[1].concept, number.word = "to", str(number.number)
    if _counts(number, before, after):
        number.concept = "figure"
    elif before[1].word == "в" and not (number.form or after.role):
        number.form = "hour"


def _means_whoever(following: list[Term]) -> bool:
    """`первого, кто высунется`, `the first German I see`."""
    words = [term.word for term in following if term.concept not in ("name", "comma")]
    named = [term.concept for term in following[:1]] == ["name"]
    return words[:1] == ["кто"] or (
        named and (words[:1] in (["который"], ["who"], ["that"]) or words == ["i", "see"])
    )


def _is_a_label(number: Term, following: list[Term]) -> bool:
    """Of the name before it, unlike `первым`, `одной пулей`, `второй раз` and `2 м`."""
    if any(_MEASURE.fullmatch(term.word) for term in following):
        return False
    return number.word not in ("first", "первой") and not number.word.endswith(("ым", "одной", "одним", "мя"))


def _takes_number(term: Term, numbered: set[str]) -> bool:
    return term.concept == "name" and not term.number and not numbered.isdisjoint(term.people)


def _give_number(name: Term, number: Term, bearers: Mapping[int, set[str]]) -> None:
    """A number that nobody of that name bears leaves a name that fits no one."""
    name.number = abs(number.number)
    name.people = tuple(handle for handle in name.people if handle in bearers.get(name.number, ()))
    name.start, name.end = min(name.start, number.start), max(name.end, number.end)


def _counts(number: Term, before: list[Term], after: Term) -> bool:
    if (
        after.word in ("of", "раз")
        or (number.word in ("одной", "одному") and after.concept == WORD)
        or (after.concept == "body" and number.form == "cardinal")
        or after.concept in _COUNTED
        or before[1].concept in (*_COUNTED, "dice")
    ):
        return True
    if before[1].concept == "to" and re.match("(до|со|по|)счит|count", before[0].word):
        return True
    if before[1].concept == "label" and after.concept in ("stop", "line", "paragraph", "colon"):
        return True
    if before[0].concept in _COUNTED and before[1].concept in ("filler", "be", "was", "colon", "my", "dash"):
        return True
    if after.concept == WORD and is_russian(after.word):
        return russian_form(after.word) in (*NOUNS, "animate") and (
            bool(number.form) or not after.word.endswith("ом")
        )
    if after.concept == WORD and (
        number.form == "ordinal" or number.word == "one" or re.search("[^su]s$", after.word)
    ):
        return True
    # Alone, `one` and `first` are seldom numbers at all.
    named = before[1].concept in (*LINKS, "article") or before[1].role or after.role == "thing"
    return number.word in ("one", "first", "second", "один", "одна") and not (
        named and (number.word != "one" or before[1].concept != "article")
    )
