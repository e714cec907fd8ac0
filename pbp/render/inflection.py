"""Russian names and nouns in their cases: by the dictionary where it has the word, else by its ending."""

import re
from functools import lru_cache
from typing import Any, Literal

from pbp.language.lexicon.analyzer import analyzer

Gender = Literal["m", "f", "n"]
CASES = ("nominative", "genitive", "dative", "accusative", "instrumental", "prepositional")
_GRAMMEMES = ("nomn", "gent", "datv", "accs", "ablt", "loct")
_ACCUSATIVE = CASES.index("accusative")
_GENDERS: dict[str, Gender] = {"masc": "m", "femn": "f", "neut": "n"}

_WORD = re.compile(r"(?<![^\W\d_])[а-яё]+(?:['’][а-яё]+)*(?![^\W\d_])", re.I)
_PARTICLES = frozenset({"де", "ди", "да", "ла", "ле", "фон", "ван", "дер", "аль", "эль", "ибн", "мак", "сен"})
_UNDEAD = frozenset({"скелет", "труп", "призрак", "дух", "робот", "голем", "дрон", "остов", "фантом"})
"""Things in a dictionary, but creatures in a game: one hits «скелета», not «скелет»."""

# A pattern for the end of a word, whose it may be, and what replaces it in the five oblique cases.
_ENDINGS = (
    ("(?<=[гкх])ий", "m", "ого ому ого им ом"),
    ("(?<=[жшчщ])ий", "m", "его ему его им ем"),
    ("ый", "m", "ого ому ого ым ом"),
    ("(?<=[сц]к)ая", "f", "ой ой ую ой ой"),
    ("(?<=и)й", "m", "я ю я ем и"),
    ("[йь]", "m", "я ю я ем е"),
    ("(?<=[эе]л)ь", "f", "и и ь ью и"),
    ("(?<=и)я", "mf", "и и ю ей и"),
    ("я", "mf", "и е ю ей е"),
    ("(?<=[гкх])а", "mf", "и е у ой е"),
    ("(?<=[жшчщ])а", "mf", "и е у ей е"),
    ("(?<=ц)а", "mf", "ы е у ей е"),
    ("(?<=[^аеёиоуыэюя])а", "mf", "ы е у ой е"),
    ("(?<=[жшчщц])", "m", "а у а ем е"),
    ("(?<=[бвгдзклмнпрстфх])", "m", "а у а ом е"),
)
_SURNAME_ENDINGS = (
    ("(?<=[оеё]в|[иы]н)", "m", "а у а ым е"),
    ("(?<=[оеё]в|[иы]н)а", "f", "ой ой у ой ой"),
)
_STRESSED_ADJECTIVE_ENDINGS = (
    ("(?<=[гкхжшчщ])ой", "m", "ого ому ого им ом"),
    ("ой", "m", "ого ому ого ым ом"),
)


@lru_cache(maxsize=4096)
def gender_of(name: str) -> Gender:
    """The gender that the first telling word gives; masculine when none does, as for «Саша»."""
    words = [found[0] for found in _WORD.finditer(name)]
    if not words:
        return "f" if re.match(r"\W*[a-z]+a\b", name, re.I) else "m"
    for word in words:
        entry = _entry(word, None)
        if entry is None:
            if word.lower() not in _PARTICLES:
                return "f" if word.lower().endswith(("а", "я", "эль")) else "m"
        elif entry.tag.gender == "neut" and "Fixd" in entry.tag and not word.islower():
            continue  # «Марго» is a wine to the dictionary.
        elif entry.tag.gender and "ms-f" not in entry.tag:
            return _GENDERS[entry.tag.gender]
    return "m"


@lru_cache(maxsize=4096)
def decline(name: str, case: str, gender: Gender | None = None) -> str:
    """`name` in one of `CASES`, spelt and capitalised as given. What is not Russian stays as it is."""
    index = CASES.index(case)
    if index == 0 or not _WORD.search(name):
        return name
    gender = gender or gender_of(name)
    words = _agreeing_words(name, gender)
    head = next((word[0] for word in words if not _is_adjective(_entry(word[0], gender))), "")
    noun = _entry(head, gender) if head else None
    # «Старая Лиса» and «Мёртвая Голова» agree with their noun, whoever bears the name.
    agreement = _GENDERS.get(noun.tag.gender, gender) if noun and "ms-f" not in noun.tag else gender
    animate = not (noun and head.islower() and "inan" in noun.tag and head not in _UNDEAD)
    for word in reversed(words):
        whose = gender if word[0] == head or not _is_adjective(_entry(word[0], agreement)) else agreement
        form = _form(word[0], index, whose, animate, surname=word is not words[0])
        name = name[: word.start()] + _in_letter_case_of(word[0], form) + name[word.end() :]
    return name


def _agreeing_words(name: str, gender: Gender) -> list[re.Match[str]]:
    """The words that change: all of «мёртвый рыцарь» and «Иван Петров», one of «капитан стражи»."""
    words: list[re.Match[str]] = []
    past_noun = False
    for found in _WORD.finditer(name):
        word, after = found[0], name[found.end() : found.end() + 1]
        entry = _entry(word, gender)
        if word.lower() in _PARTICLES and after and not (entry and "Name" in entry.tag and not words):
            continue
        if past_noun and _is_attribute(word, entry):
            break
        is_initial = len(word) == 1 or (word.isupper() and len(word) <= 3 and entry is None)
        is_prefix = after == "-" and _WORD.match(name, found.end() + 1) and not _is_apposition(entry)
        if not is_initial and not is_prefix:
            words.append(found)
            past_noun = past_noun or not _is_adjective(entry)
    return words


def _is_attribute(word: str, entry: Any) -> bool:
    likeliest = analyzer().parse(word)[0]
    if entry is None:
        return word.islower() or (likeliest.is_known and not _is_stressed_adjective(word))
    if likeliest.tag.POS == "PREP":
        return len(word) > 1 or word.islower()
    return likeliest.tag.case == "gent" and (word.islower() or not _is_proper(entry))


def _is_apposition(entry: Any) -> bool:
    """Whether the first half of a hyphenated word changes too, as in «орк-шаман» but not «Жан-Поль»."""
    return entry is not None and "NOUN" in entry.tag and "anim" in entry.tag and not _is_proper(entry)


def _is_adjective(entry: Any) -> bool:
    return entry is not None and entry.tag.POS in ("ADJF", "PRTF")


def _is_proper(entry: Any) -> bool:
    return any(kind in entry.tag for kind in ("Name", "Surn", "Patr"))


def _is_stressed_adjective(word: str) -> bool:
    """«Малой», which the dictionary knows only as a form of «малый»."""
    return word.lower().endswith("ой") and any(
        entry.is_known and _is_adjective(entry) for entry in analyzer().parse(word)
    )


@lru_cache(maxsize=4096)
def _entry(word: str, gender: Gender | None) -> Any:
    """The dictionary's likeliest reading of `word` as a nominative, or None."""
    capital = not word.islower()

    def fitness(entry: Any) -> tuple[bool, ...]:
        tag = entry.tag
        return (
            tag.number == "sing",
            gender is None or "ms-f" in tag or _GENDERS.get(tag.gender) == gender,
            "Name" in tag if capital else not _is_proper(entry),
        )

    entries = [
        entry
        for entry in analyzer().parse(word)
        if entry.is_known
        and entry.tag.case == "nomn"
        and entry.tag.POS in ("NOUN", "ADJF", "PRTF")
        and not any(kind in entry.tag for kind in ("Abbr", "Geox", "Orgn", "Trad"))
        # «Тори» is a name, whatever plural it spells.
        and not (capital and entry.tag.number == "plur" and word.lower().endswith(("и", "а", "я")))
    ]
    return max(entries, key=fitness, default=None)


def _form(word: str, case: int, gender: Gender, animate: bool, surname: bool) -> str:
    entry, lower = _entry(word, gender), word.lower()
    if entry is None:
        rules = _SURNAME_ENDINGS if surname or re.search("...[оеё]ва?$", lower) else ()
        if _is_stressed_adjective(word):
            rules = _STRESSED_ADJECTIVE_ENDINGS
        return _by_ending(lower, case, gender, (*rules, *_ENDINGS))
    tag = entry.tag
    declines_as_a_man = tag.gender == "masc" and not lower.endswith(("а", "я"))
    if gender == "f" and declines_as_a_man and not word.islower() and not _is_adjective(entry):
        return lower
    if gender == "m" and "Fixd" in tag and tag.gender == "femn" and _is_proper(entry):
        return _by_ending(lower, case, gender, _ENDINGS)
    grammeme = _GRAMMEMES[case]
    if case == _ACCUSATIVE and (declines_as_a_man or tag.gender == "neut" or tag.number == "plur"):
        grammeme = "gent" if animate and (tag.gender, tag.number) != ("neut", "sing") else "nomn"
    form = entry.inflect({grammeme})
    if form is None:
        return lower
    # Someone who writes «Леня» does not want «Лёне».
    return str(form.word.replace("ё", "е") if entry.word != lower else form.word)


def _by_ending(word: str, case: int, gender: Gender, rules: tuple[tuple[str, str, str], ...]) -> str:
    for pattern, genders, endings in rules:
        if gender in genders and (found := re.search(f"{pattern}$", word)):
            return word[: found.start()] + endings.split()[case - 1]
    return word


def _in_letter_case_of(word: str, form: str) -> str:
    if word.isupper():
        return form.upper()
    return "".join(
        letter.upper() if word[place : place + 1].isupper() else letter for place, letter in enumerate(form)
    )
