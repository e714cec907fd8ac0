"""Reading a war post. Its words and patterns are in `vocabulary.toml`."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from types import MappingProxyType

from pbp.dice.mentions import dice_spans, without_dice
from pbp.games.war.tables import SHOOTER_STANCE, SPEED
from pbp.language.orders import Rules, read_post
from pbp.language.reading import Cast, Problem, Reading
from pbp.language.text import bare

_WEAPONS = {"melee": "blade", "shoot": "firearm", "grenade": "grenade"}
"""The concept of the weapons that make each attack."""
_MOVE = re.compile(rf"(?:{'|'.join(SPEED)})(?: away| forward| (?:to|away from) (.+))?")
_DISTANCE = re.compile(r"(\w+) (forward|away) (\d+)")
_WORDS_BESIDE_DICE = 6


@dataclass(frozen=True)
class Position:
    at: int
    forward: int
    """1 or -1: the way to the enemy."""


def read(
    text: str,
    who: str,
    cast: Cast,
    *,
    foes: frozenset[str],
    landmarks: tuple[str, ...],
    weapons: Mapping[str, str] = MappingProxyType({}),
    position: Position | None = None,
) -> Reading:
    """`weapons` gives the attack, `melee`, `shoot` or `grenade`, that each of the GM's weapons makes."""
    fighters = [person.handle for person in cast.people]
    arms = [
        (concept, tuple(name for name, made in weapons.items() if made == attack))
        for attack, concept in _WEAPONS.items()
    ]
    rules = Rules(
        "pbp.games.war",
        lambda parts: _order([_at_metres(part, position) for part in parts]),
        foes=foes,
        values={
            "any_foe": [one for one in fighters if one in foes],
            "any_friend": [one for one in fighters if one not in foes],
        },
        is_exact=lambda text: all(_is_exact(part, who, fighters, landmarks) for part in text.split(", ")),
    )
    table = replace(cast, vocabulary=(("place", landmarks), *arms, *cast.vocabulary))
    reading = read_post(text, who, table, rules)
    return _only_dice(text) or reading if reading.status == "none" else reading


def _order(parts: list[str]) -> str | None:
    """B29: one move, one action and one stance. B17, B23: a melee or a grenade may have several targets."""
    moves = [part for part in parts if _kind(part) in SPEED]
    if len(moves) == 2 and sum(" to " in move for move in moves) < 2:
        # `Шагом отхожу назад, к церкви` is one move: the fuller one, at the pace that is named.
        vaguer, fuller = sorted(moves, key=lambda move: (" to " in move, len(move.split())))
        pace = _kind(fuller if _kind(vaguer) == "run" else vaguer)
        joined = pace + fuller.removeprefix(_kind(fuller))
        return _order([joined if part == fuller else part for part in parts if part != vaguer])
    actions = [_kind(part) for part in parts if _kind(part) in (*_WEAPONS, "heal")]
    one_action = len(actions) < 2 or set(actions) in ({"melee"}, {"grenade"})
    stances = [part for part in parts if part in SHOOTER_STANCE]
    sound = all(_MOVE.fullmatch(move) for move in moves) and not any(part in _WEAPONS for part in parts)
    return ", ".join(parts) or None if sound and one_action and len(moves) < 2 and len(stances) < 2 else None


def _kind(part: str) -> str:
    return part.partition(" ")[0]


def _at_metres(part: str, position: Position | None) -> str:
    """`run away 5` as the spot where it ends."""
    found = _DISTANCE.fullmatch(part)
    if not found or not position:
        return part
    way = position.forward if found[2] == "forward" else -position.forward
    return f"{found[1]} to {position.at + way * int(found[3])}"


def _is_exact(part: str, who: str, fighters: Sequence[str], landmarks: Sequence[str]) -> bool:
    kind, _, target = part.partition(" ")
    if kind in _WEAPONS:
        return target in fighters and (kind == "grenade" or target != who)
    if kind == "heal":
        return target in fighters or re.sub(" by [1-9][0-9]{0,4}$", "", target) in fighters
    if found := _MOVE.fullmatch(part):
        return (
            not found[1]
            or found[1] in (*fighters, *landmarks)
            or bool(re.fullmatch(r"-?[0-9]{1,9}", found[1]))
        )
    return part in (*SHOOTER_STANCE, "cover", "reload", "wait")


def _only_dice(text: str) -> Reading | None:
    """Here players roll for their attacks, so dice with hardly a word are an order that is left unsaid."""
    spans = dice_spans(text)
    if not spans or "?" in text or len(bare(without_dice(text)).split()) > _WORDS_BESIDE_DICE:
        return None
    return Reading(
        "unclear", problems=(Problem("only_dice", text[slice(*spans[0])]),), spans=tuple(spans[:1])
    )
