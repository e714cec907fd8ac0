"""One spelling to match against, whatever the alphabet, letter case or kind of dash."""

import re
import string
import unicodedata
from collections.abc import Iterable
from typing import cast

from pbp.dice.limits import MAX_NUMBER, DiceError
from pbp.messages import _

_RUSSIAN = "абвгдеёжзийклмнопрстуфхцчшщъыьэюя"
_LATIN_TWINS = str.maketrans("асеёорхукдф", "aceeopxykdf")
_LETTERS = string.ascii_lowercase + _RUSSIAN
_FOLD = {
    **str.maketrans(_LETTERS + _LETTERS.upper(), _LETTERS.translate(_LATIN_TWINS) * 2),
    **str.maketrans("‐‑‒–—―−×✕·⋅∗÷＋", "-------*****/+"),
}
_ODD = re.compile(r"[^\n -~а-яА-Я]")
_SIGNS = {"≥": ">=", "≤": "<=", "≠": "!=", "⩾": ">=", "⩽": "<="}

DIE = r"(?:[0-9]*[dk](?:[0-9]+|%|f(?![^\W\d]))|(?:[0-9]*s|sw ?[dk]?)[0-9]+)"
"""How a die starts, in folded text."""
ROLL_START = rf"(?:(?:[0-9]+(?: ?[x*] ?|#| ?[-+] ?)|[0-9]+ (?=[dk][0-9]))?[({{]{{0,10}}{DIE})"


def tidy(text: str) -> str:
    """With plain spaces and line ends, and nothing invisible."""
    return _ODD.sub(_plain, unicodedata.normalize("NFC", "\n".join(text.splitlines())))


def _plain(odd: re.Match[str]) -> str:
    if odd[0].isspace():
        return " "
    return "" if unicodedata.category(odd[0]) in ("Cc", "Cf", "Cs") else _SIGNS.get(odd[0], odd[0])


def fold(text: str) -> str:
    """Lower case, with к, д, ф and look-alike letters in Latin. Every character keeps its place."""
    return text.translate(_FOLD)


class _OnFirstUse:
    """Compiling all the dice patterns would cost a short command a tenth of its time, and few need any."""

    def __init__(self, source: str) -> None:
        self._source = source

    def __getattr__(self, name: str) -> object:
        value = getattr(re.compile(self._source), name)
        setattr(self, name, value)
        return value


def pattern(source: str) -> re.Pattern[str]:
    """A pattern for folded text, in which Russian words can be written as they are."""
    return cast("re.Pattern[str]", _OnFirstUse(source.translate(_LATIN_TWINS)))


def blanked(text: str, spans: Iterable[tuple[int, int]], filler: str) -> str:
    """With `filler` in place of the spans, which come in order. Nothing moves."""
    pieces, done = [], 0
    for start, end in spans:
        pieces += [text[done:start], filler * (end - max(start, done))]
        done = max(end, done)
    return "".join(pieces) + text[done:]


def in_brackets(before: str) -> bool:
    return before.count("(") + before.count("{") > before.count(")") + before.count("}")


def number(digits: str) -> int:
    if abs(value := int(digits)) > MAX_NUMBER:
        raise DiceError(_("A number is too large: the limit is {most}. Use a smaller one.", most=MAX_NUMBER))
    return value


class Scanner:
    """A place in a roll's folded text."""

    def __init__(self, written: str) -> None:
        self.written = written
        self.text = fold(written)
        self.at = 0

    def peek(self, token: re.Pattern[str]) -> re.Match[str] | None:
        return token.match(self.text, self.at)

    def take(self, token: re.Pattern[str]) -> re.Match[str] | None:
        if found := self.peek(token):
            self.at = found.end()
        return found

    def stuck(self) -> DiceError:
        place = len(self.text) - len(self.text[self.at :].lstrip()) + 1
        if place > len(self.text):
            return DiceError(_("The roll is unfinished. Write it like 2d6+1, and close every bracket."))
        if re.match(r"[-+*/] ?[^\W\d]{2,}(?!\w)", self.text[place - 1 :]):
            return DiceError(
                _(
                    "The roll adds a word that has no value. Write the number, or at a role-playing table "
                    "first give the word one, like /set dex 3."
                )
            )
        return DiceError(
            _(
                "The roll is not understood from character {place} on. Write it like 2d6+1, and put any "
                "comment after #.",
                place=place,
            )
        )
