"""Starters, the config, and what the GM changes."""

import re
from dataclasses import replace
from pathlib import Path
from random import Random

import pytest
import tomlkit

from pbp.errors import PbpError
from pbp.games.protocol import Player, Setup
from pbp.games.war import GAME
from pbp.games.war.state import STARTERS
from pbp.language.people import Person
from pbp.messages import Audience
from pbp.referee.store.journal import Ruling
from tests.games.war.playing import duel, play, summary, table, turns, writer


@pytest.mark.parametrize("key", STARTERS)
@pytest.mark.parametrize(("language", "players"), [("en", 7), ("ru", 3), ("en", 1)])
def test_a_starter_plays_to_an_end(key, language, players):
    setup = table(players, language, scenario=key)
    state = GAME.start(setup)
    intro = writer(setup, state).plain("war/intro.j2", state=state, board=GAME.board(state))
    assert ("are pbp's own" if language == "en" else "взяты из pbp") in intro
    assert {actor.run_by for actor in GAME.actors(state)} == {"player", "itself"}
    *_, last = turns(state, players)
    assert writer(setup).phrase("outcomes", last.state.outcome) in summary(setup, last)


def test_a_campaign_runs_the_six_in_order_with_new_sheets():
    setup = table(3, sheets=[{"hp": 99}], campaign=True)
    steps = [turn for turn in turns(GAME.start(setup), 4) if turn.before.between_scenarios]
    assert [turn.state.scene.key for turn in steps] == list(STARTERS[1:])
    for turn in steps:
        assert not any(actor.expected for actor in GAME.actors(turn.before))
        assert turn.state.round == 1
        assert all(one.hp == one.sheet.hp < 99 and one.sheet.role for one in turn.state.players)
        assert "are pbp's own" in summary(setup, turn)


@pytest.mark.parametrize(
    ("language", "enemies", "alias"),
    [
        ("ru", ["немец 1", "немец 2", "зомби"], "German 1"),
        ("en", ["German 1", "German 2", "zombie"], "немец 1"),
    ],
)
def test_the_sample_is_plain_toml_and_a_short_fight(language, enemies, alias):
    setup = GAME.sample(language)
    assert tomlkit.parse(tomlkit.dumps(setup.options)).unwrap() == setup.options
    state = GAME.start(setup)
    assert [person.handle for person in GAME.extras(state)] == enemies
    assert alias in GAME.extras(state)[0].aliases
    assert all(len(list(turns(state, seed))) <= 8 for seed in range(10))


def test_a_player_may_bear_an_enemy_s_name():
    state = GAME.start(Setup((Player(Person("zombie", "zombie")),)))
    assert list(state.named) == ["zombie", "German", "zombie 2"]


def test_the_gm_s_own_weapons_armour_and_enemies():
    state = GAME.start(
        table(
            sheets=[{"gun": "Harpoon", "armour": ["carapace", "шлем"]}],
            weapons={"harpoon": {"kind": "shoot", "power": 4, "reload": 2, "ammo": 2}},
            armour={"carapace": {"protects": {"torso": 4, "head": 1}}},
            enemy_types={"crab": {"hp": 50, "armour": "carapace", "group": "crabs", "behaviour": "charge"}},
            enemies=[{"type": "crab", "count": 2, "at": 30}, {"type": "crab", "name": "King", "armour": []}],
        )
    )
    assert (state.named["Ann"].ammo, state.named["Ann"].sheet.armour) == (2, (0, 0, 4, 4, 3))
    assert [(one.who, one.hp, any(one.sheet.armour)) for one in state.standing("enemy")] == [
        ("crab 1", 50, True),
        ("crab 2", 50, True),
        ("King", 50, False),
    ]
    assert GAME.actors(state)[-1].groups[:2] == ("crabs", "enemies")
    assert "crab 3" in GAME.change(state, "", "reinforcements", "crab at 5").named


def test_reloading_takes_its_rounds_and_ammunition_runs_out():
    state, miss = duel({"gun": "cannon", "ammo": 2}), {"Ann shot": [1, 1, 1]}
    seen = []
    for order, faces in [
        ("shoot Orc", miss),
        ("shoot Orc", {}),
        ("reload", {}),
        ("reload, shoot Orc", {}),
    ] * 2:
        state, events = play(state, {"Ann": order}, faces)
        seen.append([getattr(event, "obstacle", event.kind) for event in events])
    assert seen[:6] == [["shot"], ["unloaded"], ["reloaded"], ["unloaded", "reloaded"], ["shot"], ["no_ammo"]]


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"scenario": "aztec"}, 'scenario.*Did you mean "aztecs"'),
        ({"stun": 6}, "stun"),
        ({"visibility": "foggy"}, 'visibility.*Did you mean "fog"'),
        ({"enemies": [{"type": "zombii"}]}, '#1.*Did you mean "zombie"'),
        ({"enemies": [{"at": 3}]}, "needs a type"),
        ({"enemies": [{"name": "Orc", "gun": "sword"}]}, 'gun: "sword" is not known'),
        ({"enemies": [{"name": "Orc", "count": 999}]}, "at most 1000"),
        ({"enemies": [{"name": "Orc", "per_player": float("nan")}]}, "per_player"),
        ({"landmarks": ["cart"]}, "cart 10"),
    ],
)
def test_a_bad_option_says_what_is_wrong(options, message):
    with pytest.raises(PbpError, match=message):
        GAME.start(table(**options))


@pytest.mark.parametrize(
    ("who", "key", "value", "fact", "line"),
    [
        ("", "visibility", "Дождь, сумерки", "scene", "visibility dusk, cover legs belly"),
        ("", "landmarks", "старая мельница на −5 м; cart=3", "place старая мельница", "-5"),
        ("", "reinforcements", "Зомби х2 на 40 м", "fighter zombie 2", "damage 0, at 40, grenades 0"),
        ("", "reinforcements", "3 Germans at 60", "fighter German 3", "damage 0, at 60, grenades 1"),
        ("", "reinforcements", "Otto (imp) at -5", "sheet Otto", "enemy, melee 5+2, size half"),
        ("", "ended", "да", "standing", "players 2, enemy 1, ended"),
        ("Ann", "hp", "-3", "fighter Ann", "hp 17/20, at 0"),
        ("Ann", "hp", "0", "fighter Ann", "hp 0/20, dead, at 0"),
        ("Ann", "stance", "Лежа", "fighter Ann", "hp 20/20, at 0, prone"),
        ("Ann", "cover", "ноги и торс", "fighter Ann", "hp 20/20, at 0, cover legs belly chest"),
        ("Ann", "modifier", "+2 высота", "fighter Ann", "hp 20/20, at 0, modifier +2 (высота)"),
        ("Ann", "distance", "orc = 50 м", "distance Ann / Orc", "50"),
        ("Ann", "firearm", "5к10", "sheet Ann", "player 1, melee 1+0, gun 5d10"),
        ("Orc", "side", "союзник", "sheet Orc", "ally, melee 1+0, gun 3d10"),
    ],
)
def test_values_as_a_gm_types_them(who, key, value, fact, line):
    assert GAME.publish(GAME.change(duel(), who, key, value))[fact] == line


@pytest.mark.parametrize("language", ["en", "ru"])
def test_every_field_takes_its_own_value_and_its_labels_and_refuses_nonsense(language):
    setup = GAME.sample(language)
    state, write = GAME.start(setup), writer(setup)
    for field in GAME.fields(state):
        assert write.label(field.key) != field.key
        if field.key not in ("heal", "reinforcements"):
            assert GAME.change(state, field.who, field.key, field.value) == state
        for choice in field.choices:
            by_label = GAME.change(state, field.who, field.key, write.label(choice))
            assert by_label == GAME.change(state, field.who, field.key, choice)
        with pytest.raises(PbpError) as refusal:
            GAME.change(state, field.who, field.key, "qq ??")
        assert refusal.value.worded(Audience("ru")) != str(refusal.value)


def test_the_new_game_form_s_defaults_start_a_game():
    read = {"text": str, "number": int, "flag": lambda value: value == "true"}
    options = {field.key: read[field.kind](field.value) for field in GAME.option_fields()}
    sheet = GAME.sheet_values(table())[0]
    assert GAME.start(table(sheets=[sheet], **options)) == GAME.start(table())


def test_a_modifier_lasts_a_round_unless_it_is_for_always():
    state = GAME.change(
        GAME.change(duel(), "Ann", "modifier", "+2 aim"), "Bob", "modifier", "-1 limp, always"
    )
    after, _ = play(state, {})
    assert [bool(one.modifier) for one in after.players] == [False, True]


def test_a_set_distance_holds_through_the_round_in_which_one_of_the_pair_moves():
    state, ranges = GAME.change(duel(), "Orc", "distance", "Ann 90"), []
    for order in ("shoot Orc", "walk to -5, shoot Orc", "shoot Orc"):
        state, events = play(state, {"Ann": order}, {"Ann shot": [1, 1, 1]})
        ranges += [term.detail for term in events[-1].terms if term.key == "range"]
    assert ranges == [90, 90, 15]


def test_the_gm_sets_the_stun_of_one_throw():
    state = GAME.change(duel(), "Ann", "grenade_stun", "5")
    for stun in (5, 3):
        state, _ = play(state, {"Ann": "grenade Orc"}, {"Ann grenade": [1]})
        assert state.named["Orc"].stun == stun


def test_a_crit_kills_even_where_zero_hit_points_only_fell():
    state, _ = play(duel(at_zero_hp="down"), {"Ann": "shoot Orc"}, {"Ann shot": [10, 10, 10]})
    with pytest.raises(PbpError, match="is dead"):
        GAME.change(state, "Orc", "heal", "5")


def test_reinforcements_reopen_a_scenario_and_the_gm_can_end_one():
    won = GAME.change(duel(), "Orc", "hp", "0")
    reopened = GAME.change(won, "", "reinforcements", "zombie at 9")
    ended = GAME.change(reopened, "", "ended", "yes")
    assert [GAME.is_over(state) for state in (won, reopened, ended)] == [True, False, True]
    assert play(ended, {"Ann": "shoot zombie"}) == (ended, [])


@pytest.mark.parametrize(
    ("orc", "order"),
    [
        ({"behaviour": "shoot"}, "shoot Ann"),
        ({"behaviour": "shoot", "gun": "none", "at": 40, "pace": "walk"}, "walk to Ann, melee Ann"),
        ({"behaviour": "charge"}, "melee Ann"),
        ({"behaviour": "fight"}, "melee Ann"),
        ({"behaviour": "fight", "at": 40}, "shoot Ann"),
        ({"behaviour": "hold"}, "wait"),
        ({"behaviour": "flee"}, "run away"),
        ({}, "None"),
    ],
)
def test_standing_behaviours(orc, order):
    assert str(GAME.standing_orders(duel({"at": 1}, orc), Random).get("Orc")) == order


def test_an_edit_of_the_config_changes_only_what_was_edited():
    before = table(2, scenario="spain")
    state = GAME.change(GAME.change(GAME.start(before), "Ann", "hp", "12"), "Ann", "weapon", "axe")
    state = GAME.change(state, "", "visibility", "fog")
    assert GAME.amend(state, before, before) == state
    after = table(3, sheets=[{"hp": 25, "melee": 9}], scenario="spain", hit="meet", enemies=[{"type": "imp"}])
    amended = GAME.amend(state, before, after)
    ann = amended.named["Ann"]
    assert (ann.hp, ann.sheet.hp, ann.sheet.melee, ann.sheet.weapon.name) == (17, 25, 9, "axe")
    assert (amended.rules.hit, amended.scene.visibility) == ("meet", "fog")
    assert amended.named.keys() - state.named.keys() == {"Cid", "imp"}
    assert "imp" in [person.handle for person in GAME.extras(amended)]
    without_ann = GAME.amend(amended, after, replace(after, players=after.players[1:]))
    assert without_ann.fighters == amended.fighters[1:]


def test_naming_another_scenario_in_the_config_starts_it():
    before, after = table(), table(scenario="pirates")
    assert GAME.amend(GAME.start(before), before, after) == GAME.start(after)


def test_a_new_count_or_language_keeps_the_enemies_and_their_wounds():
    before = table(enemies=[{"type": "zombie", "at": 9}])
    after = replace(table(enemies=[{"type": "zombie", "at": 9, "count": 2}]), language="ru")
    state = GAME.change(GAME.start(before), "zombie", "hp", "4")
    amended = GAME.amend(state, before, after)
    assert [(one.who, one.hp) for one in amended.standing("enemy")] == [("zombie", 4), ("zombie 2", 30)]
    assert GAME.amend(amended, after, before) == state


def test_the_examples_on_the_rules_page_start_a_game():
    page = (Path(__file__).parents[3] / "docs" / "war.md").read_text(encoding="utf-8")
    examples = [tomlkit.parse(text).unwrap() for text in re.findall(r"```toml\n(.*?)```", page, re.DOTALL)]
    enemies = [GAME.start(table(**example["options"])).standing("enemy")[-1].who for example in examples]
    assert enemies == ["Otto", "crab"]


def worded_override(who, key, value, language="ru"):
    setup = table(language=language)
    state = GAME.start(setup)
    private = next(field.private for field in GAME.fields(state) if (field.who, field.key) == (who, key))
    ruling = Ruling("override", None, who=who, key=key, value=value, private=private)
    return writer(setup, state).phrase("rulings", "override", ruling=ruling, order="")


@pytest.mark.parametrize(
    ("change", "words"),
    [
        (("немец 1", "hp", "7"), "Хиты немца 1 изменены."),
        (("немец 1", "behaviour", "flee"), "Поведение немца 1 изменилось."),
        (("Аня", "hp", "7"), "Хиты Ани теперь 7."),
        (("Аня", "modifier", "+2 высота"), "Поправка к броскам Ани: +2 (высота)."),
        (("Аня", "gun", "нет"), "Стрелкового оружия у Ани больше нет."),
        (("Аня", "armour", "none"), "Брони у Ани больше нет."),
        (("Аня", "crit_immune", "yes"), "Крит для Ани больше не смертелен."),
        (("немец 1", "show_hp", "no"), "Хиты немца 1 теперь скрыты."),
        (("", "ended", "да"), "Сюжет завершён."),
        (("", "visibility", "fog"), "Видимость теперь — туман."),
        (("Ann", "hp", "7", "en"), "Ann now has 7 HP."),
    ],
)
def test_an_override_is_told_in_a_sentence(change, words):
    assert worded_override(*change) == words


def test_every_field_has_its_russian_sentence():
    for field in GAME.fields(GAME.start(table(language="ru"))):
        assert worded_override(field.who, field.key, field.value)[0].isupper()


@pytest.mark.parametrize(
    ("settings", "field"),
    [
        ({"sheets": [{}, {"gun": "меч"}]}, "players.1.sheet.gun"),
        ({"visibility": "тьма"}, "options.visibility"),
        ({"stun": 9}, "options.stun"),
        ({"enemies": [{"type": "зомби"}, {"type": "зомбик"}]}, "options.enemies.1.type"),
        ({"enemies": [{"name": "Орк", "hp": "много"}]}, "options.enemies.0.hp"),
        ({"armour": {"плащ": {"protects": "спина 2"}}}, "options.armour.плащ.protects"),
    ],
)
def test_a_bad_setting_names_its_field_and_is_all_russian_at_the_desk(settings, field):
    with pytest.raises(PbpError) as caught:
        GAME.start(table(language="ru", **settings))
    assert caught.value.field == field
    assert not re.search("[a-z]", caught.value.worded(Audience("ru", at_desk=True, label=lambda key: "Поле")))
