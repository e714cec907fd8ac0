"""Unused words that may be the action, the stance, the cover or the move that an order goes without."""

from pbp.games.war.reading_attacks import WEAPONS
from pbp.games.war.reading_deeds import BEHIND
from pbp.games.war.reading_field import Field
from pbp.language.parts import Leftover, Part
from pbp.language.text.tokens import WORD

_ACTIONS = ("shoot", "melee", "strike", "attack", "blow_up", "heal", "heal_self", "dressing")
_STANCES = ("standing", "sitting", "prone", "fall", "rise", "lying")
_MOVES = ("walk", "run", "sprint", "retreat", "advance")


def omits(order: list[Part], leftover: Leftover, field: Field) -> bool:
    if leftover.whose == "other":
        return False
    slots = {part.slot.split()[0] for part in order}
    if not order and _aims(leftover, field) and (leftover.whose == "own" or _names_a_means(leftover)):
        return not leftover.has("await", "say", "gesture")
    if "action" not in slots and _may_be_an_action(leftover, field):
        return True
    carried = leftover.has("body") and any(term.link == "toward" for term in leftover.terms)
    if carried and leftover.has("my", "name") and "move" not in slots:
        # `ноги сами несут меня к двери`
        return True
    if (leftover.whose == "thing" and not leftover.has("body")) or not leftover.beside or leftover.is_told:
        return False
    return (
        ("stance" not in slots and _may_be_a_stance(leftover))
        or ("cover" not in slots and _may_be_cover(leftover))
        or (
            "move" not in slots
            and any(term.concept in _MOVES and term.form != "means" for term in leftover.terms)
        )
    )


def _aims(leftover: Leftover, field: Field) -> bool:
    return any(
        term.form != "nominative" and not field.foes.isdisjoint(term.people) for term in leftover.terms
    )


def _names_a_means(leftover: Leftover) -> bool:
    """`Табуреткой немца по голове`."""
    first = leftover.terms[0]
    return first.concept == WORD and not first.link and first.word.endswith(("ой", "ом", "ем", "ью"))


def _may_be_an_action(leftover: Leftover, field: Field) -> bool:
    if leftover.has(*WEAPONS) and _aims(leftover, field):
        return True
    return leftover.follows and leftover.has(*_ACTIONS, "grenade") and not leftover.has("await", "say")


def _may_be_a_stance(leftover: Leftover) -> bool:
    """`растянулся на камнях`, `колено упёрлось в мостовую`."""
    lowered = leftover.has("ground") and (leftover.whose == "own" or leftover.has("body"))
    return (lowered and not leftover.has("wield")) or leftover.has(*_STANCES)


def _may_be_cover(leftover: Leftover) -> bool:
    behind = (leftover.whose == "own" or leftover.has("dive")) and any(
        term.preposition in BEHIND and term.concept in (WORD, "place", "mount") for term in leftover.terms
    )
    return (
        behind
        or leftover.has("cover")
        or any(term.concept == "shelter" and term.link != "from" for term in leftover.terms)
    )
