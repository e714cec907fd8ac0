"""A character's named rolls and values, as in `/roll longbow` and `/roll d20+dex`."""

import re
from collections.abc import Mapping

from pbp.dice.comments import COMMENT_MARK
from pbp.dice.limits import MAX_LENGTH, DiceError
from pbp.dice.notation import split_list
from pbp.dice.spelling import DIE, fold, pattern
from pbp.messages import _

_MAX_NESTING = 5
_DIE = pattern(rf"(?<!\w){DIE}")
_SUM = re.compile(r"(?<=.)[-+*/]")


class Names:
    def __init__(self, values: Mapping[str, str]) -> None:
        self._values = {fold(name): value for name, value in values.items()}
        known = "|".join(map(re.escape, sorted(self._values, key=len, reverse=True))) or "(?!)"
        self._operand = re.compile(rf"(?:^|(?P<sign>[-+*/({{;,]|[0-9] ?x(?= ))) *@?(?P<name>{known})(?!\w)")

    def opening(self, text: str) -> str:
        """The name that a roll starts with, as it is written there."""
        found = self._operand.match(fold(text[:MAX_LENGTH]))
        return text[found.start("name") : found.end("name")] if found else ""

    def spelled_out(self, text: str) -> str:
        for _level in range(_MAX_NESTING + 1):
            if len(text) > MAX_LENGTH or (longer := self._replaced(text)) == text:
                return text
            text = longer
        raise DiceError(
            _("A named roll refers to itself, or to too many others in a row. Write it out in dice.")
        )

    def _replaced(self, text: str) -> str:
        folded = fold(text)
        mark = COMMENT_MARK.search(folded)
        for found in reversed(list(self._operand.finditer(folded, 0, mark.start() if mark else len(text)))):
            value, sign, rest = self._values[found["name"]], found["sign"] or "", text[found.end() :]
            if sign in (",", ";") and not _DIE.search(fold(value)):  # "d20, dex save" is a comment.
                continue
            value, *others = split_list(value)  # What follows the name, such as `adv`, is for its first roll.
            if _SUM.search(value) and (sign in ("-", "*", "/") or rest.lstrip()[:1] in ("*", "/")):
                value = f"({value})"
            text = "; ".join([f"{text[: found.end('sign') if sign else 0]}{value}{rest}", *others])
        return text
