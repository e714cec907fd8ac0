"""What is published is enough to play a turn again, and gives no hidden hit points away."""

import re
from dataclasses import replace
from random import Random

import pytest
from pydantic import TypeAdapter

from pbp.dice.rolls import KeyedDice, ListedDice
from pbp.errors import PbpError
from pbp.games.war import GAME
from pbp.games.war.state import STARTERS
from tests.games.war.playing import Turn, duel, play, summary, table, turns

STATE = TypeAdapter(GAME.state_type)
SAFE = re.compile(r"(?:[^\W_]|[=,.+\-/*()])+(?: (?:[^\W_]|[=,.+\-/*()])+)*")
TYPED = {
    "hp": ["0", "7", "+30", "-4"],
    "heal": ["6"],
    "at": ["-12", "33"],
    "cover": ["торс", "none", "all"],
    "stun": ["2"],
    "modifier": ["+2 high (ground)!", "−1 хромота, всегда", "нет"],
    "max_hp": ["9", "44"],
    "weapon": ["меч", "7"],
    "gun": ["cannon", "лук", "none"],
    "ammo": ["1", ""],
    "grenades": ["2", ""],
    "grenade_stun": ["5"],
    "armour": ["helmet, legs 2"],
    "landmarks": ["old well 5, ров -7"],
    "reinforcements": ["зомби х2 на 30", "Otto (German) at -20"],
    "rounds": ["3"],
}


def meddle(state, whim):
    for field in whim.sample(GAME.fields(state), 3):
        values = field.choices or TYPED.get(field.key, [field.value])
        if field.key == "distance":
            values = [f"{other} = {whim.choice([3, 70])}" for other in state.named if other != field.who]
        if not (field.key == "heal" and state.named[field.who].dead):
            state = GAME.change(state, field.who, field.key, whim.choice(values))
    return state


def wild_orders(state, whim):
    orders = {}
    for actor in GAME.actors(state):
        if actor.run_by == "itself" and whim.random() < 0.7:
            continue
        one, other = whim.choices([who for who in state.named if who != actor.who], k=2)
        moves = ["run forward", "walk away", f"sprint to {one}", f"ride away from {one}", "run to -9", "fly"]
        actions = [f"shoot {one}", f"melee {one}, melee {other}", f"grenade {one}, grenade {other}"]
        actions += [f"heal {one} by 4", f"heal {actor.who}", "reload", f"melee {one}, rolled 9+10"]
        extra = [whim.choice(moves), whim.choice(["prone", "sitting", "standing"]), "cover"]
        parts = [whim.choice(actions), *whim.sample(extra, whim.randrange(3))]
        whim.shuffle(parts)
        orders[actor.who] = GAME.parse_order(state, actor.who, ", ".join(parts))
    return orders


@pytest.mark.parametrize("seed", range(6))
def test_a_whole_campaign_with_a_meddling_gm_replays_and_survives_json(seed):
    rules = {"at_zero_hp": "dead" if seed % 3 else "down", "hit": "meet" if seed > 3 else "beat"}
    rules |= {"forum_dice": seed > 2, "armour_stops_bullets": seed != 1}
    setup = table(2 + seed % 3, ("en", "ru")[seed % 2], campaign=True, **rules)
    played, shuffler = [], Random(seed)
    for turn in turns(GAME.start(setup), seed, wild_orders, meddle):
        claimed = GAME.publish(turn.state)
        lines = list(GAME.publish(turn.before).items())
        shuffler.shuffle(lines)
        orders = {who: str(order) for who, order in turn.orders.items()}
        assert GAME.replay(dict(lines), orders, KeyedDice(turn.key), claimed).facts == claimed
        assert all(SAFE.fullmatch(text) and "--" not in text for line in claimed.items() for text in line)
        assert {who: GAME.parse_order(turn.before, who, text) for who, text in orders.items()} == turn.orders
        assert STATE.validate_json(STATE.dump_json(turn.state)) == turn.state
        played.append(turn)
    assert tuple(dict.fromkeys(turn.state.scene.key for turn in played))[-5:] == STARTERS[1:]
    for turn in played[::6]:
        assert "None" not in summary(setup, turn)


HIT = {"Ann shot": [8, 8, 8], "Ann location Orc": [1], "Ann damage Orc": [5]}


def replayed(faces, orc_line):
    before = GAME.publish(duel())
    return GAME.replay(before, {"Ann": "shoot Orc"}, ListedDice(faces), {**before, "fighter Orc": orc_line})


@pytest.mark.parametrize("line", ["damage 5, at 10", "damage 5, dead, at 10"])
def test_whether_a_wounded_enemy_falls_is_taken_on_trust(line):
    replay = replayed(HIT, line)
    assert replay.facts["fighter Orc"] == line
    assert ["Orc" in str(note) for note in replay.unchecked] == [True]


@pytest.mark.parametrize(
    ("faces", "claim", "truth"),
    [
        ({"Ann shot": [1, 1, 1]}, "damage 0, dead, at 10", "damage 0, at 10"),
        ({"Ann shot": [10, 10, 10]}, "damage 0, at 10", "damage 0, dead, at 10"),
        (HIT, "damage 9, at 11", "damage 5, at 10"),
        (HIT, "damage 5, down, at 10", "damage 5, dead, at 10"),
    ],
)
def test_nothing_else_is_taken_on_trust(faces, claim, truth):
    assert replayed(faces, claim).facts["fighter Orc"] == truth


def test_a_player_falls_by_the_public_numbers_alone():
    dice = ListedDice({"Orc shot": [8, 8, 8], "Orc location Ann": [1], "Orc damage Ann": [5]})
    replay = GAME.replay(
        GAME.publish(duel()), {"Orc": "shoot Ann"}, dice, {"fighter Ann": "hp 0/20, dead, at 0"}
    )
    assert (replay.facts["fighter Ann"], replay.unchecked) == ("hp 15/20, at 0", ())


def test_typed_dice_are_used_and_reported():
    before = GAME.publish(duel(forum_dice=True))
    dice = ListedDice({"Ann location Orc": [1], "Ann damage Orc": [5]})
    replay = GAME.replay(before, {"Ann": "shoot Orc, rolled 9+8+7"}, dice, before)
    assert replay.facts["fighter Orc"] == "damage 5, at 10"
    assert "9+8+7" in str(replay.unchecked[-1])


@pytest.mark.parametrize("language", ["en", "ru"])
@pytest.mark.parametrize("hit_points", [(61, 977), (3, 11)], ids=["both stand", "both fall"])
def test_nothing_public_depends_on_hidden_hit_points(language, hit_points):
    seen = []
    for hp in hit_points:
        setup = table(2, language, enemies=[{"name": "Orc", "hp": hp, "at": 10}, {"name": "Imp"}])
        state, who = GAME.start(setup), setup.players[0].person.handle
        after, events = play(state, {who: "grenade Orc", "Imp": "heal Orc by 500"}, {f"{who} grenade": [10]})
        text = summary(setup, Turn(state, {}, b"", after, events))
        seen.append((GAME.publish(state), GAME.publish(after), GAME.board(after), events, text))
    assert seen[0] == seen[1]


def test_the_gm_can_show_hit_points_and_a_change_to_hidden_ones_is_private():
    state = duel(orc={"hp": 37})
    assert [field.private for field in GAME.fields(state) if field.value == "37"] == [True, True]
    assert GAME.publish(GAME.change(state, "Orc", "show_hp", "да"))["fighter Orc"] == "hp 37/37, at 10"


def test_damaged_facts_raise_our_error_only():
    state = GAME.change(GAME.start(GAME.sample("ru")), "Заря", "distance", "зомби 4")
    state = replace(GAME.change(state, "Заря", "modifier", "+1 удача"), campaign=True)
    facts, whim, refused = GAME.publish(state), Random(1), 0
    orders = {who: str(order) for who, order in GAME.demo_orders(state, whim).items()}
    for key, line in facts.items():
        spots = [whim.randrange(len(line)) for _ in range(8)]
        lines = [
            line[:at] + whim.choice(["", "9", "-", " ", "x", "9" * 5000]) + line[at + 1 :] for at in spots
        ]
        without = {other: text for other, text in facts.items() if other != key}
        for damaged in [without, *({**facts, key: one} for one in lines)]:
            try:
                GAME.replay(damaged, orders, KeyedDice(b"k"), damaged)
            except PbpError:
                refused += 1
    assert refused > len(facts) * 5
    with pytest.raises(PbpError, match="mystery"):
        GAME.replay({**facts, "mystery": "1"}, {}, KeyedDice(b"k"), facts)
