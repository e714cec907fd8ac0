"""The dictionary forms of Russian and English words, and which words are real ones.

A post's few words are looked up, since that is far less work than inflecting a whole vocabulary.
"""

import re
from collections.abc import Iterator
from functools import cache, lru_cache
from typing import Any, NamedTuple

from pbp.language.lexicon.analyzer import analyzer
from pbp.language.text.tokens import is_russian

FORMS = (
    "first",  # бегу, побегу
    "base",  # run
    "noun",  # бросок: nominative or accusative
    "third",  # бежит, runs
    "was",  # бежал, побежали: background, not a deed of this turn
    "past",  # побежал, ran
    "gerund",  # перебегая, running
    "infinitive",
    "we",
    "they",
    "second",  # беги, бежишь
    "means",  # броском
    "oblique",  # броска
    "adjective",
    "participle",
    "adverb",
    "",
)
"""When one spelling is several forms of a known word, the earliest here is taken."""
FINITE = frozenset({"first", "third", "past", "was", "we", "they", "second"})
NOUNS = frozenset({"noun", "means", "oblique"})
_LIKELIEST = ("adverb", "adjective", "participle", "", *FORMS)
"""The same for a word that no vocabulary holds."""

# For slang that is in no dictionary: an ending, those that its dictionary form may have, and the form.
_SLANG = (
    ("ую", "овать", "first"),
    ("ует", "овать", "third"),
    ("ну", "нуть", "first"),
    ("нет", "нуть", "third"),
    ("ю", "ть ить", "first"),
    ("у", "ить", "first"),
    ("ет", "ть", "third"),
    ("ит", "ить", "third"),
    ("л", "ть", "past"),
    ("ла", "ть", "past"),
    ("ть", "ть", "infinitive"),
    ("ом", "-", "means"),
    ("ем", "ь й -", "means"),
    ("ой", "а", "means"),
    ("у", "а -", "noun"),
    *((ending, "- а ь", "oblique") for ending in "аеиыя"),
)
_ENGLISH = (
    ("ies", "y", "third"),
    ("es", "- e", "third"),
    ("s", "-", "third"),
    ("ied", "y", "past"),
    ("ed", "- e", "past"),
    ("ying", "ie y", "gerund"),
    ("ing", "- e", "gerund"),
    ("ly", "", "adverb"),
)
_IRREGULAR = dict(
    pair.split(":")
    for pair in """ran:run went:go threw:throw took:take gave:give caught:catch stole:steal got:get
    made:make held:hold stood:stand sat:sit knelt:kneel hid:hide flew:fly rode:ride drove:drive
    swung:swing struck:strike fought:fight crept:creep fled:flee fell:fall flung:fling slung:sling
    sent:send fed:feed sank:sink bound:bind dove:dive rose:rise came:come kept:keep leapt:leap broke:break
    slid:slide said:say shot:shoot thought:think told:tell saw:see drew:draw stuck:stick spun:spin
    laid:lay brought:bring withdrew:withdraw found:find sped:speed""".split()  # noqa: SIM905
)
_RAREST = 60
"""Below this count the English word list is mostly names and curiosities, such as `blok` and `trow`."""


class Parse(NamedTuple):
    lemma: str
    form: str


@lru_cache(maxsize=20_000)
def parses(word: str) -> tuple[Parse, ...]:
    """All that a spelling may be, in the order of `FORMS`."""
    found = set(_russian(word) if is_russian(word) else _english(word))
    return tuple(sorted(found, key=lambda parse: (FORMS.index(parse.form), parse.lemma)))


def likeliest_form(word: str) -> str:
    forms = [parse.form for parse in parses(word)]
    if is_russian(word) and is_real(word):
        return min(forms, key=_LIKELIEST.index)
    return next((form for form in forms if form not in ("base", "noun")), forms[0])


def is_real(word: str) -> bool:
    return bool(_entries(word)) if is_russian(word) else _english_words()[word] > _RAREST


def is_countable(word: str) -> bool:
    """It is in a form that can follow a count: `2 пулями`, `2 гранаты`, but not `2 ножом`."""
    if not is_russian(word):
        return word.endswith("s")
    tags = [analyzer().dictionary.build_tag_info(*entry[1:]).grammemes for entry in _entries(word)]
    return not tags or any(tag & {"plur", "gent"} for tag in tags)


def dictionary_form(word: str) -> str:
    """A Russian noun in the nominative; any other word as it is."""
    return next((parse.lemma for parse in parses(word) if parse.form in NOUNS), word)


def spellings(lemma: str) -> set[str]:
    """The commoner forms of a word, to which a typo can be compared."""
    if not is_russian(lemma):
        stem = lemma.removesuffix("e")
        return {lemma, lemma + ("es" if lemma.endswith(("s", "sh", "ch")) else "s"), stem + "ing"}
    found, book = {lemma}, analyzer().dictionary
    for spelling, paradigm, index in _entries(lemma):
        if index == 0:
            stem = book.build_stem(book.paradigms[paradigm], 0, spelling)
            found.update((stem + ending).replace("ё", "е") for ending in _endings(paradigm))
    return found


@cache
def _endings(paradigm: int) -> frozenset[str]:
    forms = analyzer().dictionary.build_paradigm_info(paradigm)[:14]
    return frozenset(ending for _, tag, ending in forms if _form(tag) not in ("we", "they", "second", "was"))


@cache
def _english_words() -> Any:
    from spellchecker import SpellChecker

    return SpellChecker(distance=1).word_frequency.dictionary


@lru_cache(maxsize=20_000)
def _entries(word: str) -> tuple[tuple[str, int, int], ...]:
    """Spelling, paradigm and place in it. The analyzer's `parse` would also rank them and guess at slang."""
    found = analyzer().dictionary.words.similar_items(word, analyzer().char_substitutes)
    return tuple((spelling, *entry) for spelling, entries in found for entry in entries)


def _russian(word: str) -> Iterator[Parse]:
    book = analyzer().dictionary
    for spelling, paradigm, index in _entries(word):
        lemma = book.build_normal_form(paradigm, index, spelling).replace("ё", "е")
        yield Parse(lemma, _form(book.build_tag_info(paradigm, index)))
    if not _entries(word):
        plain = re.sub("с[ья]$", "", word)
        if not word.endswith("ться"):
            yield Parse(word, "noun")
        for lemma, form in _by_ending(plain, _SLANG):
            yield Parse(lemma if plain == word else lemma + "ся", form)


def _english(word: str) -> Iterator[Parse]:
    yield Parse(word, "base")
    if word in _IRREGULAR:
        yield Parse(_IRREGULAR[word], "past")
    if len(word) > 3 and not word.endswith("ss"):
        for lemma, form in _by_ending(word, _ENGLISH):
            yield Parse(lemma, form)
            if form != "third" and lemma[-2:-1] == lemma[-1:]:
                yield Parse(lemma[:-1], form)


def _by_ending(word: str, rules: tuple[tuple[str, str, str], ...]) -> Iterator[Parse]:
    for ending, others, form in rules:
        if word.endswith(ending):
            for other in others.split() or [ending]:
                yield Parse(word.removesuffix(ending) + other.strip("-"), form)


@cache
def _form(tagged: Any) -> str:
    tag = tagged.grammemes
    if "VERB" in tag:
        if "past" in tag:
            return "past" if {"perf", "sing"} <= tag and "neut" not in tag else "was"
        if "impr" in tag or "2per" in tag:
            return "we" if "incl" in tag else "second"
        if "1per" in tag:
            return "first" if "sing" in tag else "we"
        return "third" if "sing" in tag else "they"
    if "NOUN" in tag:
        return "noun" if tag & {"nomn", "accs"} else "means" if "ablt" in tag else "oblique"
    if tag & {"ADJF", "NUMR"}:
        return "adjective"
    if tag & {"PRTF", "PRTS"}:
        return "participle"
    return {"INFN": "infinitive", "GRND": "gerund", "ADVB": "adverb", "COMP": "adverb"}.get(
        str(tagged.POS), ""
    )
