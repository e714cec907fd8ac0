"""Setting up a scene: from the config, from a starter, and when the GM brings in more fighters."""

import math
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from itertools import count, islice

from pbp.errors import PbpError
from pbp.games.protocol import Player, Setup
from pbp.games.war import values
from pbp.games.war.setup.arsenal import PLAIN_ENEMY, built_in, outfitter, starter, stocked
from pbp.games.war.setup.config import EnemyTable, Options, SceneTable, SheetTable
from pbp.games.war.setup.sheets import Outfitter, blaming, find
from pbp.games.war.state import OWN_SCENE, STARTERS, Arsenal, Battle, EnemyType, Fighter, Names, Scene
from pbp.games.war.tables import MAX_FIGHTERS
from pbp.language.people import Person
from pbp.language.text import bare, folded
from pbp.settings import checked


def start(setup: Setup) -> Battle:
    options = read_options(setup)
    seats = {player.person.handle: seat for seat, player in enumerate(setup.players, 1)}
    if not setup.players or len(seats) < len(setup.players):
        raise PbpError(
            "One Day of War needs at least one player, each with a name of their own. Mend [[players]].",
            ru="Для игры нужен хотя бы один игрок, и у каждого своё имя. Исправьте список игроков.",
        )
    with blaming("[options] scenario"):
        key = values.SCENARIO(options.scenario or (OWN_SCENE if options.enemies else STARTERS[0]))
    return configured(setup, key, seats, len(seats))


def read_options(setup: Setup) -> Options:
    return checked(Options, setup.options, "[options]")


def configured(setup: Setup, key: str, seats: Mapping[str, int], headcount: int) -> Battle:
    """Scenario `key` at its first round, with all that the config adds to it."""
    options = read_options(setup)
    own = stocked(options, built_in(setup.language), setup.language)
    players = tuple(_recruit(player, seats[player.person.handle]) for player in setup.players)
    empty = Battle(players, rules=options.rules(), campaign=options.campaign, language=setup.language)
    battle = _opened(replace(empty, own_arsenal=own), key, headcount)
    fitter = outfitter(own, setup.language)
    for player in setup.players:
        where = f"{player.person.name}, sheet"
        entries = checked(SheetTable, player.sheet, where).entries()
        fighter = fitter.fitted(battle.named[player.person.handle], entries, where)
        battle = battle.with_fighter(replace(fighter, behaviour=None) if player.seated else fighter)
    return _staged(battle, options, fitter, headcount)


def next_scenario(battle: Battle, key: str) -> Battle:
    """W1, B34: the same players with new sheets. It uses nothing but the starter, so anyone can repeat it."""
    players = tuple(Fighter(one.who, "players", one.seat, behaviour=one.behaviour) for one in battle.players)
    return _opened(replace(battle, fighters=players, extras=(), round=1), key, len(players))


def reinforced(battle: Battle, entry: EnemyTable, fitter: Outfitter, headcount: int, where: str) -> Battle:
    with blaming(where):
        kind = _enemy_type(entry, fitter)
    model = fitter.fitted(kind.model, entry.all_entries(), where)
    # Under a name of the GM's own, the type's names would only confuse this fighter with others.
    renamed = entry.name and not find([kind], entry.name)
    names = Names(entry.name, entry.ru or entry.name) if renamed else kind.names
    name = entry.name if entry.name and not entry.ru else names.spoken(battle.language)
    aliases = [alias for alias in dict.fromkeys((*names.all, *entry.aliases)) if alias != name]
    number = math.ceil(entry.per_player * headcount) or entry.count
    if len(battle.fighters) + number > MAX_FIGHTERS:
        raise PbpError(
            f"{where}: a scene holds at most {MAX_FIGHTERS} fighters. Bring in fewer.",
            ru=f"{where}: в сцене может быть не больше {MAX_FIGHTERS} бойцов. Уменьшите их число.",
        )
    people = [
        Person(
            bare(name + tail), name + tail, entry.gender or kind.gender, tuple(one + tail for one in aliases)
        )
        for tail in _numbering(name, number, battle.named)
    ]
    groups = model.groups or ((bare(name),) if number > 1 else ())
    fighters = (replace(model, who=person.handle, groups=groups) for person in people)
    return replace(battle, fighters=(*battle.fighters, *fighters), extras=(*battle.extras, *people))


def scene_with(scene: Scene, key: str, text: str) -> Scene:
    if key == "visibility":
        return replace(scene, visibility=values.visibility(text))
    if key == "cover":
        return replace(scene, cover=values.zones(text))
    if key == "rounds":
        return replace(scene, rounds=0 if values.is_nothing(text) else values.number(text, 0, 999))
    return replace(scene, landmarks=values.landmarks(text))


def _recruit(player: Player, seat: int) -> Fighter:
    return Fighter(player.person.handle, "players", seat, behaviour=None if player.seated else "fight")


def _opened(battle: Battle, key: str, headcount: int) -> Battle:
    """Give the players of an empty scene a starter's roles, and put its enemies against them."""
    battle = replace(battle, scene=Scene(key))
    if key == OWN_SCENE:
        return battle
    opening = starter(key, battle.language)
    fitter = outfitter(Arsenal(), battle.language)
    roles = opening.roles
    cast = (fitter.fitted(one, roles[(one.seat - 1) % len(roles)].entries(), key) for one in battle.fighters)
    return _staged(replace(battle, fighters=tuple(cast)), opening, fitter, headcount)


def _staged(battle: Battle, table: SceneTable, fitter: Outfitter, headcount: int) -> Battle:
    scene = replace(battle.scene, title=table.title, briefing=table.briefing)
    for key in ("visibility", "cover", "rounds", "landmarks"):
        if text := getattr(table, key):
            with blaming(f"[options] {key}"):
                scene = scene_with(scene, key, text)
    battle = replace(battle, scene=scene)
    for place, entry in enumerate(table.enemies, 1):
        battle = reinforced(battle, entry, fitter, headcount, f"[[options.enemies]] #{place}")
    return battle


def _enemy_type(entry: EnemyTable, fitter: Outfitter) -> EnemyType:
    if not any(map(str.isalpha, entry.name or entry.type)):
        raise PbpError(
            "an enemy needs a `type`, or a `name` with a letter in it. Add one.",
            ru="противнику нужен тип (`type`) или имя (`name`), в котором есть буквы.",
        )
    if entry.type:
        return fitter.enemy_type(entry.type)
    return find(fitter.arsenal.enemies, entry.name) or EnemyType(Names(entry.name, entry.name), PLAIN_ENEMY)


def _numbering(name: str, number: int, handles: Iterable[str]) -> Sequence[str]:
    """What follows the name of each newcomer: nothing for the only one of their name, else a free number."""
    taken = set(map(folded, handles))
    stem = folded(bare(name))
    if number == 1 and taken.isdisjoint((stem, f"{stem} 1", f"{stem} 2")):
        return [""]
    free = (f" {n}" for n in count(2 if stem in taken else 1) if f"{stem} {n}" not in taken)
    return list(islice(free, number))
