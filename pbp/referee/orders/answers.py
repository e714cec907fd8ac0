"""Short replies to what pbp has sent a player: the number of a reading, or plain agreement."""

import re
from collections.abc import Sequence

from pbp.language.reading import Reading
from pbp.language.text import folded
from pbp.referee.store.journal import Draft
from pbp.referee.store.turn import Turn

_ORDINALS = ("first|перв(?:ый|ое|ая)", "second|втор(?:ой|ое|ая)", "third|трет(?:ий|ье|ья)")
_YES = r"yes|yeah|yep|correct|exactly|да|ага|угу|верно|правильно|именно|👍"
_THANKS = r"ok|okay|thanks|thank|thx|please|good|fine|right|ок|окей|спасибо|спс|благодарю|пожалуйста|хорошо"
_NAMING = r"option|number|reading|answer|вариант|номер|ответ|[#№]"
_GLUE = r"the|one|that|it|is|s|all|you|i|mean|meant|это|все|так|[.,!:;)'’—]"
_WORD = re.compile(r"\w+|\S")
"""Any other sign, such as ? or ❌, counts as a word, since it may be an objection."""


def _words_without(fillers: Sequence[str], text: str) -> list[str]:
    filler = re.compile("|".join(fillers))
    return [word for word in _WORD.findall(folded(text)) if not filler.fullmatch(word)]


def agrees(text: str) -> bool:
    """Nothing but yes and thanks."""
    return not _words_without((_YES, _THANKS, _GLUE), text)


def _number(text: str, choices: int) -> int:
    """0 unless the text is one choice's number and no more."""
    said = " ".join(_words_without((_YES, _THANKS, _NAMING, _GLUE), text))
    said = next((str(place) for place, name in enumerate(_ORDINALS, 1) if re.fullmatch(name, said)), said)
    return next((place for place in range(1, choices + 1) if str(place) == said), 0)


def _says_yes(text: str) -> bool:
    return agrees(text) and bool(_words_without((_THANKS, _GLUE), text))


def chosen(turn: Turn, who: str, text: str, since: int, number: int) -> Reading | None:
    """The reading that version `number` of a post picks, from a question drafted after version `since`.

    If pbp does not know that the question went out, the GM may have sent it, so the reading is likely.
    """
    asked = [
        one
        for one in turn.all(Draft)
        if one.kind == "question" and one.who == who and since <= one.through < number
    ]
    sent = [one for one in asked if turn.went_out(one)]
    for question in (sent or asked)[-1:]:
        if place := _number(text, len(question.choices)):
            return Reading("ok", question.choices[place - 1], spans=((0, len(text)),), sure=bool(sent))
        if len(question.choices) == 1 and _says_yes(text):  # It may be a yes to something else.
            return Reading("ok", question.choices[0], spans=((0, len(text)),), sure=False)
    return None


def in_answering_order(orders: Sequence[str]) -> list[str]:
    """So that "2" means the same as a place in the list and as the number in `move 2`."""
    listed = list(orders)
    for place in range(len(listed)):
        holding = [at for at, order in enumerate(listed) if str(place + 1) in re.findall(r"\d+", order)]
        if len(holding) == 1:
            listed[place], listed[holding[0]] = listed[holding[0]], listed[place]
    return listed
