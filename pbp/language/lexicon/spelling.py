"""Typos: the known spellings that are one slip away from a word that is in no dictionary."""

import re
from collections.abc import Iterable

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


class Speller:
    def __init__(self, spellings: Iterable[str]) -> None:
        known = sorted(spelling for spelling in set(spellings) if len(spelling) >= _SHORTEST)
        self._by_length: dict[int, list[str]] = {}
        self._by_sound: dict[str, list[str]] = {}
        for spelling, sound in zip(known, _sound("\n".join(known)).split("\n"), strict=False):
            self._by_length.setdefault(len(spelling), []).append(spelling)
            self._by_sound.setdefault(sound, []).append(spelling)

    def meant(self, word: str) -> list[str]:
        """Empty for a real word, however near it is to a known one."""
        if not _SHORTEST <= len(word) <= _LONGEST:
            return []
        # Spelling by ear and drawn-out letters (`брасаю`, `бегуууу`) may be several slips at once.
        found = self._by_sound.get(_sound(word)) or [
            known
            for length in range(len(word) - 1, len(word) + 2)
            for known, _, _ in process.extract(
                word, self._by_length.get(length, []), scorer=OSA.distance, score_cutoff=1, limit=None
            )
            if _is_slip(word, known)
        ]
        if not found or is_real(word):
            return []
        return [known for known in found if _is_next_key(word, known) or _is_swap(word, known)] or found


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
