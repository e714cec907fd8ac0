"""Who is meant by one typed name: `quill feather fox`, `Quill`, `QFF`, `QuilFetherFox`, «Машу»."""

import re
import unicodedata
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass
from enum import IntEnum
from functools import cached_property

from rapidfuzz.distance import OSA, LCSseq, Prefix

from pbp.language.lexicon import nicknames
from pbp.language.text import folded

MAX_LENGTH = 100
_WORD = re.compile(r"[A-ZА-ЯЁ]+(?![a-zа-яё])|[A-ZА-ЯЁ]?[^\W\d_A-ZА-ЯЁ]+|\d+")
_RUSSIAN = re.compile("[а-я]")
_LOOK_ALIKE = str.maketrans("аевкмнорстух01", "aebkmhopctyxol")


class Fit(IntEnum):
    """Only the closest fits count, so a name that is exact for one person is no prefix of another."""

    EXACT = 0
    RESPELLED = 1
    """Other letter case, spacing or punctuation."""
    INFLECTED = 2
    """Another Russian case, or the other alphabet."""
    PART = 3
    """Its beginning, some of its words, or its initials."""
    SLIP = 4
    """One typo, a contraction, or letters from its middle."""
    LOOSE = 5


@dataclass(frozen=True)
class Match:
    fit: Fit
    people: tuple[str, ...]


@dataclass(frozen=True)
class _Spelling:
    words: tuple[str, ...]

    @cached_property
    def letters(self) -> str:
        return "".join(self.words)

    @cached_property
    def tails(self) -> list[str]:
        """The name from each of its words on."""
        return ["".join(self.words[start:]) for start in range(len(self.words))]


class NameList:
    """`names` gives each person's names: their own, and any others that they answer to."""

    def __init__(self, names: Mapping[str, Iterable[str]]) -> None:
        self._written = [(who, name) for who, known in names.items() for name in known]
        self._spelled = [
            (who, _spelling(one)) for who, name in self._written for one in (name, _in_letters(name))
        ]
        self._matches: dict[str, Match | None] = {}

    def match(self, typed: str) -> Match | None:
        """Everyone whom `typed` fits most closely."""
        if typed not in self._matches:
            self._matches[typed] = self._closest(typed) if len(typed) <= MAX_LENGTH else None
        return self._matches[typed]

    def _closest(self, typed: str) -> Match | None:
        if exact := [who for who, name in self._written if name == typed]:
            return Match(Fit.EXACT, tuple(dict.fromkeys(exact)))
        spelling = _spelling(typed)
        for fit, test in _TESTS if spelling.words else ():
            if people := [who for who, name in self._spelled if name.words and test(spelling, name)]:
                return Match(fit, tuple(dict.fromkeys(people)))
        return None


def _spelling(name: str) -> _Spelling:
    return _Spelling(tuple(map(folded, _WORD.findall("".join(map(_without_accent, name))))))


def _in_letters(name: str) -> str:
    """`d3adp00l` as it is said. Digits at the end of a name are a number."""
    return re.sub(r"\d+(?=[A-Za-z])", lambda run: run[0].translate(str.maketrans("013457", "oieast")), name)


def _without_accent(letter: str) -> str:
    base = unicodedata.normalize("NFKD", letter)[0]
    return base if base.isascii() else letter


def _respelled(typed: _Spelling, name: _Spelling) -> bool:
    return typed.letters.translate(_LOOK_ALIKE) == name.letters.translate(_LOOK_ALIKE)


def _inflected(typed: _Spelling, name: _Spelling) -> bool:
    return _is_form_of(typed.letters, name.letters) or (
        len(typed.words) == len(name.words) > 1 and all(map(_is_form_of, typed.words, name.words))
    )


def _is_form_of(typed: str, word: str) -> bool:
    russian = bool(_RUSSIAN.search(typed))
    bases = [word] if russian == bool(_RUSSIAN.search(word)) else nicknames.transliterations(word)
    return typed in bases or (
        russian and any(typed == form for one in bases for form, _ in nicknames.cases(one))
    )


def _part(typed: _Spelling, name: _Spelling) -> bool:
    letters = typed.letters
    if name.letters.startswith(letters) or any(_is_form_of(letters, word) for word in name.words):
        return True
    if len(letters) > 2 and any(tail.startswith(letters) for tail in name.tails):
        return True
    initials = "".join(word[0] for word in name.words if word.isalpha())
    numbers = "".join(word for word in name.words if word.isdigit())
    return len(letters) > 1 and letters in (initials, initials + numbers)


def _slip(typed: _Spelling, name: _Spelling) -> bool:
    letters = typed.letters
    wholes = (name.letters, name.letters.rstrip("0123456789"))
    return (
        (len(letters) > 2 and letters in name.letters)
        or (len(letters) > 3 and any(OSA.distance(letters, whole) < 2 for whole in wholes))
        or (len(letters) > 1 and _contracts(letters, name.words))
    )


def _contracts(letters: str, words: tuple[str, ...]) -> bool:
    """The beginnings of some of the words, in order: `qfox`, `QuillFF`."""
    reached = {0}
    for word in words:
        reached |= {at + n for at in reached for n in range(1, Prefix.similarity(letters[at:], word) + 1)}
    return len(letters) in reached


def _loose(typed: _Spelling, name: _Spelling) -> bool:
    letters, whole = typed.letters, name.letters
    shared, slips = Prefix.similarity(letters, whole), (len(letters) + 1) // 4
    # Where the name does not show its words, initials and contractions are just some of its letters.
    thinned = shared and len(letters) > 1 and LCSseq.similarity(letters, whole) == len(letters)
    pieces = (tail[: len(letters) + more] for tail in name.tails for more in (-1, 0, 1))
    return bool(
        thinned
        or (len(letters) > 2 and OSA.distance(letters, whole) <= slips - (not shared))
        or (len(letters) > 4 and any(OSA.distance(letters, piece) < 2 for piece in pieces))
        or (shared >= min(len(whole), 5) > 2 and len(letters) - shared <= 3)
    )


_TESTS: tuple[tuple[Fit, Callable[[_Spelling, _Spelling], bool]], ...] = (
    (Fit.RESPELLED, _respelled),
    (Fit.INFLECTED, _inflected),
    (Fit.PART, _part),
    (Fit.SLIP, _slip),
    (Fit.LOOSE, _loose),
)
