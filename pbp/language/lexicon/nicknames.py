"""The ways to spell one word of a name: cases, pet forms and the other alphabet."""

import re
from collections.abc import Iterator
from itertools import islice, product

from pbp.language.text.tokens import is_russian

# Each row gives the nominative, the dative, then the other cases.
_ENDINGS = (
    ("ия", "ии ию ией"),
    ("ий", "ию ия ием ии ому ему ого его им ом"),
    ("ый", "ому ого ым ом"),
    ("ой", "ому ою оя оем ого ым им"),
    ("ая", "ой ую ей ае аю аи"),
    ("а", "е у ы и ой ей ою"),
    ("я", "е ю и ей ею"),
    ("й", "ю я ем е"),
    ("ь", "ю я ем е и ью"),
)
_PET_ENDINGS = {
    "я": "ька юша юха ечка енька ек чик уся юня ян юта ище юшка юля юнька",
    "а": "ка уля уня енька очка ечка ик ок уха уся утка ище ушка улька унька",
}
_TO_LATIN = """а:a б:b в:v|w г:g|h д:d е:e|ye|yo ж:zh|j з:z|s и:i|y й:y|i|j к:k|c л:l м:m н:n о:o п:p р:r с:s
    т:t|th у:u|oo ф:f|ph х:kh|h ц:ts|z|c ч:ch ш:sh щ:shch|sch ъ: ы:y|i ь: э:e|a ю:yu|iu|ju я:ya|ia|ja|a"""
_TO_CYRILLIC = """sh:ш ch:ч zh:ж kh:х th:т ph:ф ts:ц ck:к oo:у ya:я|ья ia:ия yu:ю yo:е ee:и oe:о oh:о ll:лл|л
    a:а|э b:б c:к|ц d:д e:е|э f:ф g:г h:х|г i:и j:дж|й k:к l:л m:м n:н o:о p:п q:к r:р s:с|з t:т u:у|а v:в
    w:в|у x:кс y:и|й z:з"""
_SOUNDS = dict(pair.split(":") for pair in f"{_TO_CYRILLIC} {_TO_LATIN}".split())
_MOST_SPELLINGS = 64


def cases(word: str) -> Iterator[tuple[str, str]]:
    """Spellings with their case: `nominative`, `dative`, `oblique`, `owner`, or empty if it never changes."""
    if not is_russian(word):
        yield word, ""
        yield word + "'s", "owner"
        return
    for ending, others in _ENDINGS:
        if word.endswith(ending):
            stems, endings = [word.removesuffix(ending)], others.split()
            break
    else:
        if word[-1] in "оеиуыэю":
            yield word, ""
            return
        # The vowel of a last syllable may drop: немец, немца; Санек, Санька.
        stems = [word, *(re.sub("(?<=..)[ео]([цклв])$", drop, word) for drop in (r"\1", r"ь\1", r"й\1"))]
        endings = ["у", "а", "ом", "ем", "ым", "е"]
    yield word, "nominative"
    for stem in stems:
        yield stem + endings[0], "dative"
        yield from ((stem + ending, "oblique") for ending in endings[1:])
    if word[-1] in "ая":
        yield from (
            (f"{word[:-1]}ин{ending}", "owner") for ending in ("", "а", "у", "ы", "ого", "ой", "ым", "ому")
        )


def pet_forms(word: str) -> list[str]:
    if not is_russian(word) or len(word) < 3:
        return []
    if word[-1] in _PET_ENDINGS:
        return [word[:-1] + ending for ending in _PET_ENDINGS[word[-1]].split()]
    return [word.rstrip("ьоий") + ending for ending in ("ик", "чик", "ушка", "ка", "ито", "ище")]


def called(word: str) -> str:
    """The clipped form by which friends call: Маш, Вань."""
    return re.sub("(?<=...)я$", "ь", re.sub("(?<=...)а$", "", word))


def transliterations(word: str) -> list[str]:
    sounds = re.findall("|".join([*_SOUNDS, "."]), word)
    choices = product(*(_SOUNDS.get(sound, sound).split("|") for sound in sounds))
    spellings = ["".join(choice) for choice in islice(choices, _MOST_SPELLINGS)]
    soft = [spelling + "ь" for spelling in spellings if spelling.endswith("ел")]
    return [spelling for spelling in spellings + soft if spelling]


def plurals(word: str) -> list[tuple[str, str]]:
    """For a name that several bear: немцы, Germans."""
    if not is_russian(word):
        return [(word + "s", "")]
    stem = re.sub("(?<=..)ец$", "ц", word).rstrip("аяь")
    oblique = ("ов", "ев", "ей", "ам", "ям", "ами", "ями", "ах")
    return [
        (stem + "ы", "nominative"),
        (stem + "и", "nominative"),
        *((stem + end, "oblique") for end in oblique),
    ]
