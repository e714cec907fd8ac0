"""Setting up a scene: from the config, from a starter, and when the GM brings in more fighters."""

import math
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from itertools import count, islice

from pbp.errors import PbpError
from pbp.games.blame import Where
from pbp.games.protocol import Player, Setup
from pbp.games.war import values
from pbp.games.war.setup.arsenal import PLAIN_ENEMY, built_in, outfitter, starter, stocked
from pbp.games.war.setup.config import EnemyTable, Options, SceneTable, SheetTable
from pbp.games.war.setup.sheets import Outfitter, find
from pbp.games.war.state import OWN_SCENE, STARTERS, Arsenal, Battle, EnemyType, Fighter, Names, Scene
from pbp.games.war.tables import MAX_FIGHTERS
from pbp.language.people import Person
from pbp.language.text import bare, folded
from pbp.messages import ByFrontEnd, _
from pbp.settings import checked


def start(setup: Setup) -> Battle:
    options = read_options(setup)
    seats = {player.person.handle: seat for seat, player in enumerate(setup.players, 1)}
    if not setup.players or len(seats) < len(setup.players):
        raise PbpError(
            _("One Day of War needs at least one player, each with a name of their own."),
            ByFrontEnd(terminal=_("Mend [[players]].")),
            field="players",
        )
    with Where.option("scenario").blamed():
        key = values.SCENARIO(options.scenario or (OWN_SCENE if options.enemies else STARTERS[0]))
    return configured(setup, key, seats, len(seats))


def read_options(setup: Setup) -> Options:
    return checked(Options, setup.options, "[options]", "options")


def configured(setup: Setup, key: str, seats: Mapping[str, int], headcount: int) -> Battle:
    """Scenario `key` at its first round, with all that the config adds to it."""
    options = read_options(setup)
    own = stocked(options, built_in(setup.language), setup.language)
    players = tuple(_recruit(player, seats[player.person.handle]) for player in setup.players)
    empty = Battle(players, rules=options.rules(), campaign=options.campaign, language=setup.language)
    battle = _opened(replace(empty, own_arsenal=own), key, headcount)
    fitter = outfitter(own, setup.language)
    for index, player in enumerate(setup.players):
        where = Where(f"{player.person.name}, sheet", f"players.{index}.sheet")
        entries = checked(SheetTable, player.sheet, where.written, where.field).entries()
        fighter = fitter.fitted(battle.named[player.person.handle], entries, where)
        battle = battle.with_fighter(replace(fighter, behaviour=None) if player.seated else fighter)
    return _staged(battle, options, fitter, headcount)


def next_scenario(battle: Battle, key: str) -> Battle:
    """W1, B34: the same players with new sheets. It uses nothing but the starter, so anyone can repeat it."""
    players = tuple(Fighter(one.who, "players", one.seat, behaviour=one.behaviour) for one in battle.players)
    return _opened(replace(battle, fighters=players, extras=(), round=1), key, len(players))


def reinforced(battle: Battle, entry: EnemyTable, fitter: Outfitter, headcount: int, where: Where) -> Battle:
    kind = _enemy_type(entry, fitter, where)
    model = fitter.fitted(kind.model, entry.all_entries(), where)
    # Under a name of the GM's own, the type's names would only confuse this fighter with others.
    renamed = entry.name and not find([kind], entry.name)
    names = Names(entry.name, entry.ru or entry.name) if renamed else kind.names
    name = entry.name if entry.name and not entry.ru else names.spoken(battle.language)
    aliases = [alias for alias in dict.fromkeys((*names.all, *entry.aliases)) if alias != name]
    number = math.ceil(entry.per_player * headcount) or entry.count
    if len(battle.fighters) + number > MAX_FIGHTERS:
        raise where.error(_("a scene holds at most {most} fighters. Bring in fewer.", most=MAX_FIGHTERS))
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
    cast = (
        fitter.fitted(one, roles[(one.seat - 1) % len(roles)].entries(), Where(key))
        for one in battle.fighters
    )
    return _staged(replace(battle, fighters=tuple(cast)), opening, fitter, headcount)


def _staged(battle: Battle, table: SceneTable, fitter: Outfitter, headcount: int) -> Battle:
    scene = replace(battle.scene, title=table.title, briefing=table.briefing)
    for key in ("visibility", "cover", "rounds", "landmarks"):
        if text := getattr(table, key):
            with Where.option(key).blamed():
                scene = scene_with(scene, key, text)
    battle = replace(battle, scene=scene)
    for index, entry in enumerate(table.enemies):
        where = Where(f"[[options.enemies]] #{index + 1}", f"options.enemies.{index}")
        battle = reinforced(battle, entry, fitter, headcount, where)
    return battle


def _enemy_type(entry: EnemyTable, fitter: Outfitter, where: Where) -> EnemyType:
    if not any(map(str.isalpha, entry.name or entry.type)):
        raise where.at("name").error(_("an enemy needs a type, or a name with a letter in it. Add one."))
    if entry.type:
        with where.at("type").blamed():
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
