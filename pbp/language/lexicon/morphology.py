"""The forms of Russian and English words, and which words are real ones."""

import re
from collections.abc import Iterator
from functools import cache, lru_cache
from typing import Any

from pbp.language.lexicon.inflection import analyzer
from pbp.language.text.tokens import is_russian

FORMS = (
    "first",  # бегу, побегу
    "base",  # run
    "noun",  # бросок: nominative or accusative
    "third",  # бежит, runs
    "past",  # побежал, ran
    "was",  # бежал, побежали: background, not a deed of this turn
    "gerund",  # перебегая, running
    "infinitive",
    "we",
    "they",
    "second",  # беги, бежишь
    "means",  # броском
    "oblique",  # броска
    "adjective",
)
"""When one spelling is several forms, the earliest here is taken."""
FINITE = frozenset({"first", "third", "past", "was", "we", "they", "second"})
NOUNS = frozenset({"noun", "means", "oblique"})
_GUESSES = [
    (ending, frozenset(tag.split()))
    for ending, tag in (
        ("[ую](сь)?$", "VERB 1per sing tran"),
        ("[еи]т(ся)?$", "VERB 3per sing tran"),
        ("[аиуя]ла?(с[ья])?$", "VERB past perf sing tran"),
        ("ть(ся)?$", "INFN"),
        ("о$", "ADVB"),
        ("", "NOUN nomn"),
    )
]
_FUTURE_ENDINGS = ("у", "ю", "т", "сь", "тся")
_ENGLISH_ENDINGS = (("ss", "base"), ("s", "third"), ("ed", "past"), ("ing", "gerund"))
_RAREST = 60
"""Below this count the English word list is mostly names and curiosities, such as `blok` and `trow`."""

_IRREGULAR = dict(
    pair.split(":")
    for pair in """run:ran go:went throw:threw take:took give:gave catch:caught steal:stole get:got make:made
    hold:held stand:stood sit:sat kneel:knelt lie:lay hide:hid fly:flew ride:rode drive:drove swing:swung
    strike:struck fight:fought creep:crept flee:fled fall:fell fling:flung sling:slung send:sent feed:fed
    sink:sank bind:bound dive:dove rise:rose come:came keep:kept leap:leapt break:broke slide:slid say:said
    shoot:shot think:thought tell:told see:saw draw:drew stick:stuck spin:spun lay:laid bring:brought
    withdraw:withdrew find:found leave:left speed:sped""".split()  # noqa: SIM905
)


@cache
def _english_words() -> Any:
    from spellchecker import SpellChecker

    return SpellChecker(distance=1).word_frequency.dictionary


@lru_cache(maxsize=20_000)
def is_real(word: str) -> bool:
    return bool(analyzer().word_is_known(word)) if is_russian(word) else _english_words()[word] > _RAREST


@lru_cache(maxsize=20_000)
def _likeliest_tag(word: str) -> frozenset[str]:
    if not is_russian(word):
        return frozenset()
    if not is_real(word):
        # The analyzer's own guess takes a third of a millisecond.
        return next(tag for ending, tag in _GUESSES if re.search(ending, word))
    return frozenset(analyzer().parse(word)[0].tag.grammemes)


def russian_form(word: str) -> str:
    """The likeliest form of any Russian word: one of `FORMS`, `animate` for a living subject, or empty."""
    tag = _likeliest_tag(word)
    return "animate" if {"NOUN", "anim", "nomn"} <= tag else _form(tag)


def is_animate(noun: str) -> bool:
    return "anim" in _likeliest_tag(noun)


def is_transitive(verb: str) -> bool:
    return "tran" in _likeliest_tag(verb)


def is_future(verb: str) -> bool:
    if not verb.endswith(_FUTURE_ENDINGS) or "futr" not in _likeliest_tag(verb):
        return False
    return not any("pres" in parse.tag for parse in analyzer().parse(verb))


def english_form(verb: str) -> str:
    return next((form for ending, form in _ENGLISH_ENDINGS if verb.endswith(ending)), "base")


def is_also_past(word: str) -> bool:
    """`shot` and `lay`, which only a subject before them shows to be past."""
    return word in _IRREGULAR.values()


def dictionary_form(word: str) -> str:
    """A Russian noun in the nominative; any other word as it is."""
    nouns = [parse for parse in analyzer().parse(word) if "NOUN" in parse.tag] if is_russian(word) else []
    nominative = nouns[0].inflect({"nomn"}) if nouns else None
    return str(nominative.word) if nominative else word


@cache
def forms_of(word: str) -> tuple[tuple[str, str], ...]:
    """Every spelling of a word given in its dictionary form, with the form that each is."""
    return tuple(_russian_forms(word) if is_russian(word) else _english_forms(word))


def _russian_forms(word: str) -> Iterator[tuple[str, str]]:
    own = [
        parse
        for parse in analyzer().parse(word)
        if parse.tag.POS in ("INFN", "NOUN", "ADJF", "NUMR") and parse.normal_form.replace("ё", "е") == word
    ]
    if not own or len(word) < 3:
        yield word, russian_form(word).replace("animate", "noun")
        return
    verbs = [parse for parse in own if parse.tag.POS == "INFN"]
    if not word.endswith("овать"):
        # `бежать` is also a rare perfective, whose past would pass for a deed.
        verbs = [parse for parse in verbs if "impf" in parse.tag] or verbs
    if not verbs and re.search("[аяеи]ть(ся)?$", word) and not is_real(word):
        yield from _slang_verb(word)
        return
    if word.endswith("нуть") and not is_real(word):
        yield from ((word[:-4] + spelling[4:], form) for spelling, form in forms_of("толкнуть"))
        return
    for parse in verbs or own[:2]:
        for relative in parse.lexeme:
            if form := _form(relative.tag.grammemes):
                yield relative.word.replace("ё", "е"), form


def _slang_verb(word: str) -> Iterator[tuple[str, str]]:
    """A verb that the dictionary takes for a noun goes like `делать`."""
    reflexive = word.endswith("ся")
    stem = word.removesuffix("ся")[:-2]
    for spelling, form in forms_of("делаться" if reflexive else "делать"):
        yield stem + spelling.removeprefix("дела"), form


@cache
def _form(tag: frozenset[str]) -> str:
    if "VERB" in tag:
        if "past" in tag:
            return "past" if {"perf", "sing"} <= tag and "neut" not in tag else "was"
        if "impr" in tag or "2per" in tag:
            return "we" if "incl" in tag else "second"
        if "1per" in tag:
            return "first" if "sing" in tag else "we"
        return "third" if "sing" in tag else "they"
    if "INFN" in tag:
        return "infinitive"
    if "GRND" in tag:
        return "gerund"
    if "NOUN" in tag:
        return "noun" if tag & {"nomn", "accs"} else "means" if "ablt" in tag else "oblique"
    return "adjective" if tag & {"ADJF", "NUMR"} else ""


def _english_forms(word: str) -> Iterator[tuple[str, str]]:
    yield word, "base"
    if len(word) < 2 or not word.isalpha():
        return
    consonant_y = re.search("[^aeiou]y$", word)
    stem = word[:-1] + "i" if consonant_y else word
    yield stem + ("es" if consonant_y or re.search("(s|x|z|sh|ch|o)$", word) else "s"), "third"
    doubled = word + word[-1] if re.fullmatch("[^aeiou]*[aeiou][^aeiouwxy]", word) else ""
    yield _IRREGULAR.get(word) or (doubled or stem.removesuffix("e")) + "ed", "past"
    yield (doubled or re.sub("(?<=[^e])e$", "", re.sub("ie$", "y", word))) + "ing", "gerund"
