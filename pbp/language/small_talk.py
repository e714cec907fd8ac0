"""Words that are an order when they stand alone, and otherwise as likely a remark: `Жду!`, `Ого, данк!`.

Taken for an order, such a remark would replace the real one that the player posted before it.
"""

import re

from pbp.language.lexicon.morphology import is_also_past
from pbp.language.parts import Deed, Doubt, Part
from pbp.language.strangers import TERSE_POST
from pbp.language.text.tokens import Term
from pbp.language.voice import Voice

_EVERYDAY = re.compile(
    "жду|подожду|остаюсь|останусь|сижу|бегу|иду|ничего|я пас|nothing|skip|hold|(wait|stay|runn?)(ing)?"
)
_ADMIRING = ("ха", "какой", "какая", "вот это", "nice", "what a")
_BREATH = 2
"""In characters: a comma and a space."""
_OF_THE_GAME = frozenset({"now", "label", "dice", "name", "toward"})
_NO_REMARK = frozenset({"stop", "comma", "colon", "line", "paragraph", "and", "I"})
_PLAIN_FILLERS = ("просто", "пока", "just", "здесь", "тут", "here")


def small_talk(order: list[Part], terms: list[Term], voice: Voice) -> list[Doubt]:
    talk = _is_everyday_talk(order, terms) or _is_a_reaction(order, terms, voice)
    return [Doubt("not_understood", order[0].deed.start, order[-1].deed.end)] if talk else []


def _is_a_reaction(order: list[Part], terms: list[Term], voice: Voice) -> bool:
    """A deed with no `I do` to it, in one breath with a cry of joy or wonder."""
    if len(terms) > TERSE_POST or voice.third_person:
        return False
    cries = [term for term in terms if term.concept == "cheer" or term.word in _ADMIRING]
    return any(
        len(order) == 1 or min(abs(cry.start - part.deed.end), abs(part.deed.start - cry.end)) <= _BREATH
        for part in order
        if not _is_declared(part.deed, voice)
        for cry in cries
    )


def _is_declared(deed: Deed, voice: Voice) -> bool:
    in_english = deed.head is not None and deed.form == "base" and not is_also_past(deed.head.word)
    return deed.form == "first" or (in_english and voice.first_person)


def _is_everyday_talk(order: list[Part], terms: list[Term]) -> bool:
    if not all(_is_everyday(part.deed.head) and not part.target for part in order):
        return False
    rest = [term for term in terms if not _is_everyday(term)]
    if any(term.role in ("action", "thing") or term.concept in _OF_THE_GAME for term in rest):
        return False
    return any(term.concept not in _NO_REMARK and term.word not in _PLAIN_FILLERS for term in rest)


def _is_everyday(term: Term | None) -> bool:
    return term is not None and bool(_EVERYDAY.fullmatch(term.word))
