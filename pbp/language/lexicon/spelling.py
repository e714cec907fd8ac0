"""Typos: the known spellings that are one slip away from a word that is in no dictionary."""

import re
from collections.abc import Callable, Iterable
from typing import NamedTuple

from rapidfuzz import process
from rapidfuzz.distance import OSA

from pbp.language.lexicon.morphology import is_real

_SHORTEST, _LONGEST = 3, 24
_REPEATS = re.compile(r"(.)\1+")
_GENITIVE = re.compile("[оа]в[оа]$")
_SOUNDS = str.maketrans("оеяэыбвгдзжщ", "аиииипфктсшш", "ьъ")
_KEYBOARDS = (("йцукенгшщзхъ", "фывапролджэ", "ячсмитьбю"), ("qwertyuiop", "asdfghjkl", "zxcvbnm"))
_NEIGHBOURS = frozenset(
    frozenset((key, other))
    for rows in _KEYBOARDS
    for row, below in zip(rows, (*rows[1:], ""), strict=True)
    for place, key in enumerate(row)
    for other in row[place + 1 : place + 2] + below[max(place - 1, 0) : place + 1]
)


class _Index(NamedTuple):
    spellings: list[str]
    by_sound: dict[str, list[str]]


class Speller:
    """A typo keeps its first sound in the first or second place, so few words are ever inflected."""

    def __init__(
        self, words: Iterable[str], spell: Callable[[str], Iterable[str]] = lambda word: (word,)
    ) -> None:
        self._spell = spell
        self._words: dict[str, list[str]] = {}
        for word in words:
            self._words.setdefault(_sound(word.removeprefix("=")[0]), []).append(word)
        self._indexes: dict[str, _Index] = {}

    def meant(self, word: str) -> list[str]:
        """Empty for a real word, however near it is to a known one."""
        if not _SHORTEST <= len(word) <= _LONGEST:
            return []
        sound, initials = _sound(word), dict.fromkeys(map(_sound, word[:2]))
        # Spelling by ear and drawn-out letters (`брасаю`, `бегуууу`) may be several slips at once.
        found = self._starting(sound[:1]).by_sound.get(sound) or [
            known
            for initial in initials
            for known, _, _ in process.extract(
                word, self._starting(initial).spellings, scorer=OSA.distance, score_cutoff=1, limit=None
            )
            if _is_slip(word, known)
        ]
        if not found or is_real(word):
            return []
        return [known for known in found if _is_next_key(word, known) or _is_swap(word, known)] or found

    def _starting(self, initial: str) -> _Index:
        if initial not in self._indexes:
            known = {spelling for word in self._words.get(initial, ()) for spelling in self._spell(word)}
            index = _Index(sorted(one for one in known if len(one) >= _SHORTEST), {})
            for spelling in index.spellings:
                index.by_sound.setdefault(_sound(spelling), []).append(spelling)
            self._indexes[initial] = index
        return self._indexes[initial]


def _sound(word: str) -> str:
    return _REPEATS.sub(lambda run: run[1], _GENITIVE.sub("ого", word).translate(_SOUNDS).replace("тс", "ц"))


def _is_swap(word: str, known: str) -> bool:
    return sorted(word) == sorted(known)


def _is_next_key(word: str, known: str) -> bool:
    changed = [frozenset(pair) for pair in zip(word, known, strict=False) if pair[0] != pair[1]]
    return len(word) == len(known) and len(changed) == 1 and changed[0] in _NEIGHBOURS


def _is_slip(word: str, known: str) -> bool:
    """In a short word only swapped or dropped letters, or the next key: anything else fits too many words."""
    return (
        len(known) > 4 or len(known) == 4 != len(word) or _is_swap(word, known) or _is_next_key(word, known)
    )
