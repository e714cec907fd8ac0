"""Typos: the known spellings that are one slip away from a word that is in no dictionary."""

import re
from collections.abc import Iterable
from functools import lru_cache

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
_ROOM_FOR_TWO_SLIPS = 8


class Speller:
    """Finds candidates by table look-ups, so that a long post costs little more than its words."""

    def __init__(self, spellings: Iterable[str]) -> None:
        self._near: dict[str, tuple[str, ...]] = {}
        self._alike: dict[str, tuple[str, ...]] = {}
        self._by_length: dict[int, list[str]] = {}
        for spelling in sorted(spellings):
            self._by_length.setdefault(len(spelling), []).append(spelling)
            if len(spelling) >= _SHORTEST:
                sound = _sound(spelling)
                self._alike[sound] = (*self._alike.get(sound, ()), spelling)
                for key in _shortened(spelling):
                    self._near[key] = (*self._near.get(key, ()), spelling)

    def meant(self, word: str) -> list[str]:
        """Closest first. Empty for a real word, however near it is to a known one."""
        found = self.near(word)
        return [] if not found or is_real(word) else found

    def far(self, word: str) -> list[str]:
        """The spellings two slips away from a long word. Slow, so it is for a few words of a post."""
        if len(word) < _ROOM_FOR_TWO_SLIPS - 1 or is_real(word):
            return []
        found = [
            (distance, known)
            for length in range(max(len(word) - 2, _ROOM_FOR_TWO_SLIPS - 1), len(word) + 3)
            for known, distance, _ in process.extract(
                word, self._by_length.get(length, []), scorer=OSA.distance, score_cutoff=2, limit=None
            )
        ]
        return [known for _, known in sorted(found)]

    def near(self, word: str) -> list[str]:
        """Closest first, even for a real word."""
        if not _SHORTEST <= len(word) <= _LONGEST:
            return []
        # Spelling by ear and drawn-out letters (`брасаю`, `бегуууу`) may be several slips at once.
        found = list(self._alike.get(_sound(word), ()))
        if not found:
            keys = self._near.keys() & _shortened(word)
            found = [known for key in keys for known in self._near[key] if _is_slip(word, known)]
        return sorted(set(found), key=lambda known: (OSA.distance(word, known), known)) if found else found


def is_likely_slip(word: str, known: str) -> bool:
    """It sounds the same, or a finger hit the next key."""
    return _is_next_key(word, known) or _sound(word) == _sound(known)


def _is_next_key(word: str, known: str) -> bool:
    changed = [frozenset(pair) for pair in zip(word, known, strict=False) if pair[0] != pair[1]]
    return len(word) == len(known) and len(changed) == 1 and changed[0] in _NEIGHBOURS


# Each word is tried against the names and then the vocabulary, so the last answer is kept.
@lru_cache(maxsize=1)
def _sound(word: str) -> str:
    return _REPEATS.sub(lambda run: run[1], _GENITIVE.sub("ого", word).translate(_SOUNDS).replace("тс", "ц"))


@lru_cache(maxsize=1)
def _shortened(word: str) -> list[str]:
    return [word] + [word[:cut] + word[cut + 1 :] for cut in range(len(word))]


def _is_slip(word: str, known: str) -> bool:
    """In a short word only swapped or dropped letters, or the next key: anything else fits too many words."""
    if OSA.distance(word, known, score_cutoff=1) > 1:
        return False
    if len(known) > 4 or sorted(word) == sorted(known):
        return True
    return len(known) == 4 != len(word) or _is_next_key(word, known)
