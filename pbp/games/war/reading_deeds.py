"""What one deed of a post means on the field of battle."""

from dataclasses import replace

from pbp.games.war.reading_attacks import WEAPONS, at_targets, attack, target_hints, weapon_hints, weapons
from pbp.games.war.reading_field import Field, misnamed, ordinals, unruled
from pbp.games.war.reading_moves import move
from pbp.language.parts import Deed, Footing, Part, doubtful
from pbp.language.text.tokens import WORD, is_russian

BEHIND = ("за", "behind")
_CREEPING_IN = ("забир", "забер", "забра", "залез", "заполз")
"""With `под грузовик` or `за бочку` these go no further than the cover."""
_STANCE_OF = {"fall": "prone", "lying": "prone", "rise": "standing", "seated": "sitting"}


def parts(deed: Deed, field: Field) -> list[Part]:
    found = _meaning(deed, field)
    aimed = any(part.slot in ("action", "hint", "move") and part.kind != "weapon" for part in found)
    targeted = any(term.link in ("to", "at") or term.form == "dative" for term in field.foes_in(deed))
    if deed.head and not aimed and targeted:
        # `ложусь в немца 1 из винтовки`: the target belongs to no word here.
        kind = next(iter(weapons(deed)), "attack")
        found += [doubtful(part, "not_understood") for part in at_targets(deed, field, kind)]
    return found


def _meaning(deed: Deed, field: Field) -> list[Part]:
    match deed.concept:
        case "shoot" | "melee" | "strike" | "attack" | "blow_up" | "throw":
            return attack(deed, field)
        case "aim" | "wield":
            return _readying(deed, field)
        case "charge":
            return _charge(deed, field)
        case "heal" | "heal_self":
            return _heal(deed, field)
        case "reload" if deed.find("blade") or (field.foes_in(deed) and deed.find("body")):
            # `заряжаю немцу кулаком`
            return at_targets(deed, field, "melee" if deed.find("blade") else "attack")
        case "reload":
            return [Part("reload", "reload")]
        case "cover":
            return shelter_of(deed) or [Part("cover", "cover")]
        case "standing" | "sitting" | "prone" | "standing_pose" | "sitting_pose" | "prone_pose":
            mounts = deed.concept == "sitting" and deed.find("mount")
            return (
                [unruled()]
                if mounts or _moves_another(deed, field)
                else [Part("stance", deed.concept.removesuffix("_pose")), *shelter_of(deed)]
            )
        case "fall" | "rise" | "lying" | "seated":
            return _posture(deed)
        case "dive":
            return _dive(deed)
        case "idle" | "wait":
            waits = deed.is_plain and not deed.find("name") and deed.footing == Footing.FIRM
            return [Part("wait", "wait")] if waits or deed.concept == "idle" else []
        case "attend":
            # `склоняюсь над Гаретом` lends its name to a healing nearby.
            return [Part("hint", "patient", who) for name in deed.find("name") for who in name.people]
        case "help":
            return _helping(deed)
        case "handle":
            return [replace(unruled(), pointed=True)] if deed.find("name", "someone") else weapon_hints(deed)
        case "unruled":
            return [unruled()] if deed.footing >= Footing.TOLD else []
        case "":
            return _guesses(deed, field) if deed.unknown_verb else _fragment(deed, field)
    return _moving(deed, field)


def _moving(deed: Deed, field: Field) -> list[Part]:
    concept, word = deed.concept, deed.head.word if deed.head else ""
    if word.endswith("лечу") and not any(term.link for term in deed.details[:1]):
        return _heal(deed, field)
    if concept == "fly" and deed.find(*WEAPONS):
        return _guesses(deed, field)
    if deed.heading and not deed.details:
        return []
    if deed.find("ground") and _moves_another(deed, field):
        return [unruled()]
    if (concept == "go" or word.startswith(_CREEPING_IN)) and (shelter := shelter_of(deed)):
        return shelter
    part = move(deed, field)
    if deed.form == "means" and not (part.target or part.problem):
        # `привычным движением`, `рывком`
        return []
    if any(term.link == "for" and not field.foes.isdisjoint(term.people) for term in deed.find("name")):
        # To `go for` someone is as likely to attack him.
        return [doubtful(part, "not_understood")]
    foes = field.foes_in(deed)
    if (
        concept != "charge"
        and foes
        and (deed.find("blade") or (foes[0].link == "to" and is_russian(foes[0].word)))
    ):
        # `бегу на немца` is a charge, and may well mean a blow.
        return [part, *target_hints(deed, field, "charge")]
    if deed.find("shelter"):
        # `ухожу в укрытие` goes no further than the cover.
        goes = part.target and (part.target != "away" or concept == "retreat" or deed.find("away"))
        return [part, *shelter_of(deed)] if goes or not shelter_of(deed) else shelter_of(deed)
    if part.problem or part.pointed:
        return [part, *weapon_hints(deed)]
    if deed.head and deed.head.role == "loose":
        # `иду` is a move when it is all that is said, or leads somewhere; `идёт бой` and `get real` are not.
        alone = concept == "step" and deed.is_plain and not deed.leads
        walks = concept == "step" and any(term.link == "toward" for term in deed.details)
        # `пришёл к выводу`, `перешёл к делу`
        walks &= not word.startswith(("при", "пере"))
        sure = deed.footing == Footing.FIRM or walks or part.target[:2] != "to"
        return [part] if (part.target or alone) and sure else []
    if not part.target and (
        word in ("move", "движение") or (deed.footing == Footing.TOLD and not deed.is_plain)
    ):
        return [doubtful(part, "no_target")]
    return [part, *weapon_hints(deed)]


def _moves_another(deed: Deed, field: Field) -> bool:
    """`I sit Garet down`, `валю его на землю`."""
    return any(
        not term.link and term.form != "nominative" and term.people != (field.who,)
        for term in deed.find("name")
        if deed.head and term.start > deed.head.start
    )


def shelter_of(deed: Deed) -> list[Part]:
    """`за телегу`, `в укрытие`."""
    behind = any(term.link == "behind" for term in deed.find(WORD, "place", "mount"))
    inside = any(term.link != "from" for term in deed.find("shelter"))
    return [Part("cover", "cover", pointed=True)] if behind or inside else []


def _posture(deed: Deed) -> list[Part]:
    """Verbs that give a stance only when they have no other object: `падаю`, but not `падаю духом`."""
    stance = Part("stance", _STANCE_OF[deed.concept])
    if shelter := shelter_of(deed):
        return [stance, *shelter] if stance.kind == "prone" else shelter
    describes = deed.concept in ("lying", "seated") and deed.footing != Footing.FIRM
    has_object = deed.find("name", *WEAPONS) or not (deed.is_plain or deed.find("ground"))
    return [] if describes or has_object else [stance]


def _dive(deed: Deed) -> list[Part]:
    if shelter := shelter_of(deed):
        return shelter
    if deed.find("ground"):
        return [Part("stance", "prone")]
    aimed = deed.find("name", "place") or any(term.link == "to" for term in deed.find(WORD))
    return [doubtful(Part("cover", "cover"), "not_understood")] if aimed else []


def _readying(deed: Deed, field: Field) -> list[Part]:
    if field.foes_in(deed) or ordinals(deed):
        return target_hints(deed, field, "aim") + weapon_hints(deed)
    # `хватаю Зарю`
    seizes = deed.concept == "wield" and any(
        not t.link and t.form in ("oblique", "") for t in deed.find("name")
    )
    return [unruled()] if seizes else weapon_hints(deed)


def _charge(deed: Deed, field: Field) -> list[Part]:
    """B29: a melee includes the run at its target."""
    aimed = field.foes_in(deed) or ordinals(deed)
    if not aimed and deed.find("ground"):
        return [Part("stance", "prone")]
    if aimed and any(term.form == "means" for term in deed.find("grenade")):
        # `кидаюсь гранатой`
        return at_targets(deed, field, "grenade")
    if not aimed or any(term.link == "toward" for term in deed.find("name")):
        return _moving(deed, field)
    return (
        at_targets(deed, field, "melee") if "melee" in weapons(deed) else target_hints(deed, field, "charge")
    )


def _helping(deed: Deed) -> list[Part]:
    """`Прикрываю Монику` says why, and leaves it to other words to say how."""
    meant = deed.find("name", "someone") or deed.form == "first"
    return [Part("action", "attack", problem="no_target", note="why")] if meant else []


def _heal(deed: Deed, field: Field) -> list[Part]:
    names = [
        term
        for term in deed.find("name")
        if term.form == "owner" or term.link not in ("near", "behind", "from", "past")
    ]
    named = [term.people for term in names if term.form != "pronoun"]
    own_body = any(
        not own.link and own.start < part.start for own in deed.find("my") for part in deed.find("body")[:1]
    )
    if not named and (deed.concept == "heal_self" or deed.find("self") or own_body):
        named = [(field.who,)]
    named = named or [
        fits for term in names[:1] if (fits := tuple(w for w in term.people if w not in field.foes))
    ]
    if not named:
        options = tuple(Part("action", "heal", who) for who in field.friends)
        return [
            Part("action", "heal", problem="no_target", options=options, pointed=bool(deed.find("someone")))
        ]
    amounts = [term.number for term in deed.find("number") if term.link in ("near", "to", "for")]
    amount = f" by {amounts[0]}" if amounts and 0 < amounts[0] < 100_000 else ""
    found = []
    for fits in named:
        options = tuple(Part("action", "heal", who + amount, pointed=True) for who in fits)
        if len(fits) != 1:
            found.append(misnamed("action", "heal", fits, options))
        else:
            found.append(doubtful(options[0], "not_understood") if fits[0] in field.foes else options[0])
    return found


def _guesses(deed: Deed, field: Field) -> list[Part]:
    """What an unknown verb may have meant, to judge by its target."""
    if any(term.link != "toward" for term in field.foes_in(deed)):
        kind = next(iter(weapons(deed)), "attack")
        options = tuple(option for part in at_targets(deed, field, kind) for option in part.candidates)
        return [Part("action", "", problem="no_target", options=options, pointed=True)]
    goes = bool(deed.find("place", "shelter")) or any(
        term.link == "toward" or (term.link == "to" and term.concept == "name" and not term.form)
        for term in deed.find(WORD, "name")
    )
    touches = any(
        term.form == "oblique" and not term.link and term.people != (field.who,) for term in deed.find("name")
    )
    options = move(deed, field).candidates if goes else ()
    return [Part("move" if goes else "action", "", problem="no_target", options=options, pointed=True)] * (
        goes or touches
    )


def _fragment(deed: Deed, field: Field) -> list[Part]:
    """A target with no verb: `гранату во второго`, `Bayonet the zombie!`, `к Монике`, `в укрытие`."""
    if shelters := deed.find("shelter"):
        if deed.find("name") and not shelters[0].link:
            # `I cover Monica`
            return _helping(deed)
        if shelters[0].word == "укрытии":
            # It says where someone is, and not where to go.
            return []
        if deed.is_plain and not deed.find("name"):
            return shelter_of(deed)
    aims = [*field.foes_in(deed), *ordinals(deed)]
    if weapons(deed) and (aims or any(term.link == "about" for term in deed.find("name"))):
        return attack(deed, field)
    if "comma" in deed.openers and all(term.preposition in BEHIND for term in deed.details):
        # `в укрытие, за фонтан`
        return shelter_of(deed)
    if deed.footing != Footing.FIRM:
        return []
    if any(term.link == "toward" or (term.link == "to" and term.concept == "place") for term in deed.details):
        return [move(deed, field)]
    if deed.find("away"):
        return [doubtful(move(deed, field), "no_target")]
    if any(term.link in ("to", "at") for term in deed.find("ground")):
        return [doubtful(Part("stance", "prone"), "no_target")]
    if any(term.link in ("to", "at") or term.form in ("dative", "oblique") for term in aims):
        return [replace(part, slot="hint") for part in attack(deed, field)]
    return weapon_hints(deed)
