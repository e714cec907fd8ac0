"""Attacks in a post, and the aiming, charging and drawing of weapons that lead up to them.

Until its weapon is known an attack's kind is `attack`, or `throw`. Parts in the slot `hint` are no order
by themselves: they lend a target or a weapon to an attack nearby.
"""

from dataclasses import replace

from pbp.games.war.reading_field import Field, misnamed, ordinals
from pbp.language.parts import Deed, Footing, Part, doubtful
from pbp.language.text.tokens import WORD, is_russian

ATTACKS = ("shoot", "melee", "grenade")
WEAPONS = {"firearm": "shoot", "blade": "melee", "grenade": "grenade"}
_MOST_OPTIONS = 8


def weapons(deed: Deed) -> list[str]:
    """The kinds of attack that the deed's weapons make."""
    named = [term.concept for term in deed.find(*WEAPONS)]
    if not named and deed.concept == "throw":
        # `целует гранату и бросает её`
        named = [
            term.thing
            for term in deed.details
            if term.thing in WEAPONS and not term.link and term.word != "его"
        ]
    return list(dict.fromkeys(WEAPONS[concept] for concept in named))


def weapon_hints(deed: Deed) -> list[Part]:
    return [Part("hint", "weapon", note=kind) for kind in weapons(deed)]


def target_hints(deed: Deed, field: Field, kind: str) -> list[Part]:
    """`kind` is `aim` or `charge`."""
    parts = at_targets(deed, field, "melee" if kind == "charge" else "shoot")
    return [replace(part, slot="hint", kind=kind, options=part.candidates) for part in parts]


def attack(deed: Deed, field: Field) -> list[Part]:
    aimed = bool(deed.find("name", "enemy") or ordinals(deed))
    if deed.concept == "throw" and weapons(deed) != ["grenade"]:
        if not aimed:
            return []
        if deed.is_plain and not weapons(deed):
            return at_targets(deed, field, "throw")
        return [doubtful(part, "not_understood") for part in at_targets(deed, field, "attack")]
    if deed.concept == "attack" and not aimed:
        if deed.find("ammo"):
            # `вгоняю патрон`
            return [Part("reload", "reload")]
        if not deed.is_plain and not deed.find("someone", "it"):
            # Most of these verbs have everyday senses as well: `снимаю шляпу`.
            ordered = deed.footing == Footing.FIRM and deed.form in ("first", "base")
            return [Part("action", "", problem="no_target")] if ordered else []
    return at_targets(deed, field, _kind(deed))


def _kind(deed: Deed) -> str:
    kinds = weapons(deed)
    match deed.concept:
        case "blow_up":
            return "grenade"
        case "shoot" | "melee":
            return "attack" if "grenade" in kinds else deed.concept
        case "strike" if "melee" in kinds:
            return "melee"
        case "strike" if kinds == ["shoot"]:
            # `бью из винтовки` is a shot, and `бью винтовкой` may be either.
            return "shoot" if deed.find("firearm")[0].link == "from" else "attack"
        case "strike" if not kinds:
            # So may `бью по зомби`.
            return (
                "attack"
                if any(term.link == "at" and is_russian(term.word) for term in deed.find("name"))
                else "melee"
            )
    return kinds[0] if len(kinds) == 1 else "attack"


def at_targets(deed: Deed, field: Field, kind: str) -> list[Part]:
    kinds = (kind,) if kind in ATTACKS else ("grenade",) if kind == "throw" else ATTACKS

    def options(fits: tuple[str, ...]) -> tuple[Part, ...]:
        return tuple(
            Part("action", each, who, pointed=True) for who in fits[:_MOST_OPTIONS] for each in kinds
        )

    targets = field.targets(deed)
    if not targets:
        foes = tuple(who for who in field.fighters if who in field.foes)
        pointed = bool(deed.find("someone", "enemy")) or any(
            t.link in ("to", "at") for t in deed.find(WORD, "place")
        )
        return [Part("action", kind, problem="no_target", options=options(foes), pointed=pointed)]
    if deed.find("oddity") or _is_another(deed) or _aims_beside(deed):
        return [Part("action", kind, problem="not_understood", options=options(targets[0]), pointed=True)]
    parts = []
    for fits in targets:
        if len(fits) != 1:
            parts.append(misnamed("action", kind, fits, options(fits)))
            continue
        problem = "own_side" if fits[0] not in field.foes else "" if kind in ATTACKS else "no_weapon"
        parts.append(Part("action", kind, fits[0], problem, options(fits) if problem else (), pointed=True))
    return parts


def _is_another(deed: Deed) -> bool:
    """`другого зомби` and `зомби 2`, where there is only one."""
    ends = {name.end + 1 for name in deed.find("name") if not name.number}
    counted = not deed.find("metres") and any(term.start in ends for term in deed.find("number"))
    return counted or (bool(ends) and any(term.word.startswith(("друг", "other")) for term in deed.details))


def _aims_beside(deed: Deed) -> bool:
    """`над головой немца`, `в лошадь немца` and `the German's horse` do not aim at him."""
    names = deed.find("name")
    if any(term.link == "past" for term in deed.find("body")):
        return True
    if any(name.form == "owner" for name in names):
        return not deed.find("body") and not any(
            term.word in ("head", "back", "side") for term in deed.details
        )
    owners = {name.start - 1 for name in names if not name.link}
    return any(
        term.end in owners
        and term.link in ("to", "at")
        and term.form != "adjective"
        and is_russian(term.word)
        for term in deed.find(WORD, "place", "mount")
    )
