from dataclasses import replace
from itertools import combinations

import pytest

from pbp.errors import PbpError
from pbp.games.protocol import Player
from pbp.games.streetball import GAME
from pbp.games.streetball.setup.config import round_robin
from pbp.language.people import Person
from tests.games.streetball.playing import FOUR, bot_wins, cells, league, play, set_aside, setup, turns

QUIET_WORLD = {f"{who} {roll}": [3, 4] for who in FOUR for roll in ("world", "event")}


def finished(score="1:0", **config):
    state = GAME.practice(setup(**config))
    return play(GAME.change(GAME.change(state, "", "round", "10"), "", "score", score))[0]


@pytest.mark.parametrize(("flairs", "fame"), [((6, 8, 6, 6), 2), ((4, 8, 6, 6), 4), ((4, 4, 4, 6), 6)])
def test_fame_depends_on_mean_flair(flairs, fame):
    state = finished(sheets={who: {"flair": flair} for who, flair in zip(FOUR, flairs, strict=True)})
    assert [team.fame for team in state.teams] == [fame, 0]


def test_after_a_double_loss_all_raise_and_nobody_gains_fame():
    state = finished("1:1")
    assert [team.fame for team in state.teams] == [0, 0]
    assert all(actor.expected for actor in GAME.actors(state))


def test_only_those_with_something_to_raise_are_waited_for():
    assert [actor.who for actor in GAME.actors(finished()) if actor.expected] == ["Леня", "Петя"]


def test_raises_then_the_harsh_world_with_the_new_flair():
    state = finished(fame={"Ваня": 6}, sheets={"Петя": {"agility": 12}})
    orders = {"Ваня": "raise flair", "Маша": "raise agility", "Леня": "raise agility, raise flair"}
    dice = QUIET_WORLD | {"Ваня world": [8, 8], "Ваня event": [1, 8], "Леня world": [3, 1]}
    state, events = play(state, orders | {"Петя": "raise agility"}, dice)
    assert [(sheet.agility, sheet.flair) for sheet in state.sheets] == [(6, 8), (6, 4), (8, 4), (12, 4)]
    assert set_aside(events) == [
        ("Маша", "raise_for_losers"),
        ("Леня", "flair_not_earned"),
        ("Петя", "raise_at_most"),
    ]
    rolls = [event.rolls[0] for event in events if event.kind == "harsh_world"]
    assert [roll.table for roll in rolls] == ["drama", "indifference", "trouble", "indifference"]
    assert not any(roll.text for roll in rolls)
    assert GAME.is_over(state)


def test_the_gms_rows_are_read_and_may_lead_to_the_teacher():
    state = finished(
        trouble=[{"roll": "2-4", "text": "Caught.", "teacher": True}], teacher=[{"roll": 8, "text": "Stay."}]
    )
    _, events = play(
        state, {}, QUIET_WORLD | {"Петя world": [1, 1], "Петя event": [2, 2], "Петя teacher": [4, 4]}
    )
    assert [(roll.table, roll.text) for roll in events[-1].rolls] == [
        ("trouble", "Caught."),
        ("teacher", "Stay."),
    ]


@pytest.mark.parametrize("count", range(2, 9))
def test_in_a_round_robin_every_pair_meets_once(count):
    assert sorted(round_robin(count)) == list(combinations(range(count), 2))


def test_a_season_of_three_matches_carries_sheets_and_fame_over():
    played = list(turns(league(), seed=1))
    last = played[-1][3]
    assert sorted(result.teams for result in last.results) == [(0, 1), (0, 2), (1, 2)]
    assert [line.won + line.lost for line in last.standings()] == [2, 2, 2]
    events = [event for *_, happened in played for event in happened]
    assert (
        sum(team.fame for team in last.teams) == sum(e.fame for e in events if e.kind == "final_whistle") > 0
    )
    raised = {
        (event.who, event.trait): event.sides for event in events if event.kind == "raise" and event.trait
    }
    assert raised
    assert all(last.sheet(who).die(trait) == sides for (who, trait), sides in raised.items())


def test_a_substitute_comes_on_only_at_a_stoppage():
    game = league(fixtures=[["Ваня", "волки"]])
    state = GAME.change(GAME.start(game), "Маша", "substitute", "анна-мария 2")
    assert [actor.who for actor in GAME.actors(state)] == ["Ваня", "Анна-Мария 2", "Леня", "Петя"]
    with pytest.raises(PbpError, match="after a basket or an out"):
        GAME.change(GAME.practice(game), "Маша", "substitute", "Анна-Мария 2")


@pytest.mark.parametrize(
    ("game", "message"),
    [
        (setup(FOUR[:2]), "2 to 16 teams"),
        (setup((*FOUR, "Коля")), "Коля has no teammate"),
        (setup(sheets={"Ваня": {"agility": "d7"}}), "sheet of Ваня: agility"),
        (setup(sheets={"Ваня": {"has": ["Кеды"]}}), "not among the statuses"),
        (setup(fixtures=[["Ваня", "Маша"]]), "one team"),
        (setup(fixtures=[["Ваня", "Волки"]]), 'no team "Волки"'),
        (setup(trouble=[{"roll": "2-5", "text": "a"}, {"roll": 5, "text": "b"}]), "two rows"),
        (setup(drama=[{"roll": 25, "text": "a"}]), "from 2 to 24"),
        (setup(shop=[{"name": "Кеды", "modifier": 1}]), "needs a check"),
        (setup(court=10**9), "court"),
    ],
)
def test_a_bad_config_says_what_is_wrong(game, message):
    with pytest.raises(PbpError, match=message):
        GAME.start(game)


def test_the_new_game_forms_defaults_are_a_valid_config():
    sheet = {field.key: field.value for field in GAME.sheet_fields(0)}
    options = {field.key: field.value for field in GAME.option_fields()}
    assert GAME.start(setup(sheets=dict.fromkeys(FOUR, sheet), **options)) == GAME.start(setup())


@pytest.mark.parametrize(
    ("who", "key", "value"),
    [
        ("Ваня", "cell", "11"),
        ("Ваня", "restart_cell", "6"),
        ("", "score", "2"),
        ("", "ball", "Коля"),
        ("Ваня", "agility", "7"),
        ("Коля", "cell", "1"),
        ("", "cell", "1"),
        ("Ваня", "bot", "?"),
        ("", "round", "²"),
    ],
)
def test_a_bad_override_is_refused(who, key, value):
    with pytest.raises(PbpError):
        GAME.change(GAME.practice(setup()), who, key, value)


def test_every_field_takes_its_own_value_without_moving_anything():
    state = GAME.practice(league())
    for field in GAME.fields(state):
        assert GAME.fields(GAME.change(state, field.who, field.key, field.value)) == GAME.fields(state)


def test_amending_changes_what_the_config_changed_and_keeps_the_rest():
    state = GAME.change(GAME.change(finished(), "Леня", "agility", "к10"), "Петя", "bot", "да")
    after = setup(sheets={"Леня": {"accuracy": 8, "team": "Волки"}, "Петя": {"team": "Волки"}}, rounds=8)
    amended = GAME.amend(state, setup(), after)
    assert (amended.sheet("Леня").accuracy, amended.sheet("Леня").agility, amended.sheet("Петя").bot) == (
        8,
        10,
        True,
    )
    assert [(team.name, team.fame) for team in amended.teams] == [("", 4), ("Волки", 0)]
    assert (amended.rules.rounds, amended.match, amended.fixtures) == (8, state.match, ())


def test_a_new_team_adds_its_fixtures_and_reopens_a_finished_season():
    over, _ = play(finished(), {}, QUIET_WORLD)
    amended = GAME.amend(over, setup(), setup(("Оля", "Коля", *FOUR)))
    assert (amended.match.phase, amended.match_number, amended.match_count) == ("jump", 2, 3)
    assert amended.teams[amended.results[0].teams[0]] == over.teams[0]


def test_a_new_player_joins_the_bench_and_edited_items_take_effect():
    before = league()
    newcomer = Player(Person("Оля", "Оля"), {"team": "волки"})
    shop = [{"name": "Кеды", "check": "pass", "modifier": 3}]
    after = replace(league(shop=shop), players=(*before.players, newcomer))
    amended = GAME.amend(GAME.practice(before), before, after)
    assert amended.team_of("Оля").members == ("Леня", "Петя", "Оля")
    assert GAME.publish(amended)["sheet Ваня"].endswith("flair d4, pass +3")


def test_a_shorter_court_keeps_everyone_on_it():
    assert cells(GAME.amend(GAME.practice(setup()), setup(), setup(court=6))) == (5, 3, 6, 6)
    assert cells(GAME.amend(GAME.start(setup()), setup(), setup(court=6))) == (3, 2, 4, 5)


def test_a_player_cannot_be_taken_off_the_court_by_the_config():
    with pytest.raises(PbpError, match="Петя is on the court"):
        GAME.amend(GAME.practice(setup()), setup(), setup((*FOUR[:3], "Коля")))


def test_the_bot_plays_empty_seats_and_seats_handed_to_it():
    state = GAME.change(GAME.practice(setup(bots=["Петя"])), "Ваня", "bot", "yes")
    assert [actor.run_by for actor in GAME.actors(state)] == ["itself", "player", "player", "itself"]


def test_the_bot_beats_random_legal_orders():
    assert sum(bot_wins(seed) for seed in range(100)) >= 75
