"""Dice wherever a post names them, asked for or not."""

from collections.abc import Iterator, Mapping
from itertools import islice

from pbp.dice.limits import MAX_REQUESTS
from pbp.dice.requests import COMMAND, TAG_NAME, Request, read_requests, unasked_words
from pbp.dice.spelling import blanked, fold, pattern

_DIE = r"[0-9]{0,3}[dk](?:[0-9]{1,3}|%|(?<=[0-9][dk])f)(?:!|k[hl]?[0-9]+|adv|dis)?"
_SUM = r"[0-9]{1,4}(?: ?[-+] ?[0-9]{1,4})*"
_RESULT = rf"(?: ?(?:[=:→]|=>|->) ?[\[(]?{_SUM}(?:, ?[0-9]{{1,2}})*[\])]?| ?[\[(][0-9][0-9,+ ]{{0,40}}[\])])"
_BARE = rf"(?<![^\W_]){_DIE}(?![^\W_])(?: ?[-+] ?(?:{_DIE}|[0-9]{{1,4}}))*{_RESULT}*"
_ANY = pattern(
    rf"\[{TAG_NAME}\b[^\]\n]{{0,99}}\](?:[^\[]{{0,500}}\[/{TAG_NAME}\])?"
    rf"|{COMMAND}\b(?: *[0-9(][^\s,]*| *{_DIE}[^\s,]*)*(?: *#[^\n]*)?"
    rf"|:{TAG_NAME}[ =_]{_DIE}[^:\n]{{0,99}}:|{_BARE}"
)
_WORD = r"(?:[\w%*/]|!(?!$|\s+[^-+])|[<>]=?)"
_MENTION = pattern(
    rf"(?<![^\W_])(?P<roll>(?:[0-9]*[dk](?:[0-9]|%|(?<=[0-9][dk])f)|(?<=: )s[0-9]){_WORD}{{0,40}}+"
    rf"(?:(?:[-+]| ?[-+] ?(?=[0-9]|[dk][0-9])){_WORD}{{1,40}}+){{0,20}}+)(?P<result>{_RESULT}?)"
)
_NO_DIE = pattern(r"[dk](?!(?:4|6|8|10|12|20|66|100)$)[0-9]+$")
"""Alone, «к5» and "K9" are likelier a cell and a dog."""
_HEADING = pattern(r"(?:^|[.!?;,\n])\W*([^\W\d][\w ]{0,30}?)[*_]*: *[(\[]?$")


def dice_spans(text: str) -> list[tuple[int, int]]:
    """Every tag, command and bare roll, with any result that is reported after it."""
    return [found.span() for found in _ANY.finditer(fold(text))]


def without_dice(text: str) -> str:
    """With spaces in their place, for a reader of orders."""
    return blanked(text, dice_spans(text), " ")


def find_mentions(text: str, names: Mapping[str, str] | None = None) -> tuple[Request, ...]:
    """Rolls such as `Init: 1d20+3`, which are neither asked for nor given with a result."""
    if not _MENTION.search(fold(text)):
        return ()
    return tuple(islice(_mentions(unasked_words(text), names), MAX_REQUESTS))


def _mentions(text: str, names: Mapping[str, str] | None) -> Iterator[Request]:
    for found in _MENTION.finditer(fold(text)):
        if not found["result"] and not _NO_DIE.match(found["roll"]):
            heading = _HEADING.search(text[max(0, found.start() - 40) : found.start()])
            roll = text[found.start() : found.end()] + (f" # {heading[1]}" if heading else "")
            yield from (request for request in read_requests(roll, names) if request.expression)
