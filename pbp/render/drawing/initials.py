"""A short sign for each name on a board: its initial, with more only where two would look alike."""

import re
from collections import Counter
from collections.abc import Iterator, Mapping
from itertools import count
from unicodedata import east_asian_width

_LOOK_ALIKES = str.maketrans("АВЕЁКМНОРСТУХІаеёорсухкі", "ABEEKMHOPCTYXIaeeopcyxki")


def signs(names: Mapping[str, str]) -> dict[str, str]:
    """By handle. Each begins with its only capital, so several can stand together with no gap."""
    sharing = Counter(_look(_letters(name)[0].upper()) for name in names.values())
    chosen: dict[str, str] = {}
    taken: set[str] = set()
    # Numbered names choose first, so that each keeps its own number.
    for who in sorted(names, key=lambda who: (not _number(names[who]), who)):
        initial = _letters(names[who])[0].upper()
        if sharing[_look(initial)] == 1:
            chosen[who] = initial
            continue
        rivals = [name for other, name in names.items() if other != who]
        options = (initial + extra for extra in _extras(names[who], rivals))
        chosen[who] = next(sign for sign in options if _look(sign) not in taken)
        taken.add(_look(chosen[who]))
    return chosen


def _extras(name: str, rivals: list[str]) -> Iterator[str]:
    letters = _letters(name)
    if number := _number(name):
        yield number
        yield from (letter + number for letter in letters[1:])
    alike = [other for other in map(_letters, rivals) if _look(other[0].upper()) == _look(letters[0].upper())]
    yield from (word[0].lower() for word in name.split()[1:] if word[0].lower() in letters)
    for place, letter in enumerate(letters[1:], 1):
        if all(_look(other[place : place + 1]) != _look(letter) for other in alike):
            yield letter
    yield from letters[1:]
    yield from map(str, count(1))


def _letters(name: str) -> str:
    """Those that have a capital and fill one column; `x` for a name with none."""
    return (
        "".join(
            letter
            for letter in name.lower()
            if letter.isalpha()
            and letter.upper() != letter
            and len(letter.upper()) == 1
            and east_asian_width(letter) not in "WF"
        )
        or "x"
    )


def _number(name: str) -> str:
    found = re.search(r"(?<![0-9])[0-9]{1,3}$", name)
    return found[0] if found else ""


def _look(sign: str) -> str:
    return sign.translate(_LOOK_ALIKES)
