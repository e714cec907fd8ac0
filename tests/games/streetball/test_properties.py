import re
from functools import cache
from random import Random

import pytest
from pydantic import TypeAdapter

from pbp.dice.rolls import KeyedDice
from pbp.errors import PbpError
from pbp.games.streetball import GAME
from tests.games.streetball.playing import FOUR, league, setup, turns

GAMES = (
    setup(),
    league(),
    league(court=7, rounds=3, overtime=0, restart="ask", missed_dunk="drop", rebounds=False),
    setup(court=2, rounds=2, overtime=1),
)


@cache
def every_turn():
    return [turn for game in GAMES for seed in range(12) for turn in turns(game, seed, overrides=seed % 2)]


def test_there_is_one_ball_and_everyone_is_on_the_court():
    for *_, state, _ in every_turn():
        match = state.match
        assert all(state.rules.on_court(place.cell) for place in match.places)
        if match.phase in ("play", "restart"):
            assert (match.holder in match.players) != (match.loose is not None)
            assert match.loose is None or state.rules.on_court(match.loose)


def test_the_order_of_posting_changes_nothing():
    for before, orders, key, after, events in every_turn():
        assert GAME.resolve(before, dict(reversed(orders.items())), KeyedDice(key)) == (after, events)


@pytest.mark.parametrize("seed", range(20))
def test_every_match_ends_in_time(seed):
    assert 8 <= len(list(turns(setup(), seed))) <= 12


def test_a_replay_from_the_facts_gives_the_same_facts_and_dice():
    for before, orders, key, after, _ in every_turn():
        played, replayed = KeyedDice(key), KeyedDice(key)
        GAME.resolve(before, orders, played)
        written = {who: str(order) for who, order in orders.items()}
        assert GAME.replay(GAME.publish(before), written, replayed, {}).facts == GAME.publish(after)
        assert list(replayed.log.items()) == list(played.log.items())


def test_facts_are_safe_in_a_proof_block():
    for *_, state, _ in every_turn():
        facts = GAME.publish(state)
        assert set(GAME.headline) <= set(facts)
        for text in (*facts, *facts.values()):
            assert re.fullmatch(r"(?:[^\W_]|[ =,.+/*()-])+", text)
            assert "--" not in text


def test_damaged_facts_are_an_error_or_another_position():
    whim, refused = Random(0), 0
    for before, orders, key, *_ in every_turn():
        facts = dict(GAME.publish(before))
        name = whim.choice(list(facts))
        words = re.split(r"(\W)", facts[name])
        words[whim.randrange(len(words))] = whim.choice(
            ["", "0", "3", "99", "9" * 5000, "Ваня", ", ", "dead"]
        )
        facts[name] = whim.choice(["".join(words), "".join(words), whim.choice(list(facts.values()))])
        if whim.random() < 0.2:
            del facts[name]
        try:
            GAME.replay(facts, {who: str(order) for who, order in orders.items()}, KeyedDice(key), {})
        except PbpError:
            refused += 1
    assert refused > len(every_turn()) / 2


def test_the_state_survives_json():
    adapter = TypeAdapter(GAME.state_type)
    for *_, state, _ in every_turn():
        assert adapter.validate_json(adapter.dump_json(state)) == state


def test_an_order_parses_back_from_its_canonical_form():
    for state, orders, *_ in every_turn():
        for who, order in orders.items():
            assert GAME.parse_order(state, who, str(order)) == order


def test_the_bots_orders_earn_no_warning_but_waiting_for_a_pass():
    whim = Random(0)
    for state, *_ in every_turn():
        for who in whim.sample(state.match.players, 3):
            state = GAME.change(state, who, "bot", "yes")
        for who, order in GAME.standing_orders(state, lambda _: whim).items():
            codes = {problem.code for problem in GAME.advise(state, who, order).warnings}
            assert state.sheet(who).bot
            assert codes <= {"needs_a_pass", "pass_too_far"}, (str(order), GAME.publish(state))


def test_a_change_to_one_team_moves_no_order_of_the_other_teams_bots():
    def orders(state, seed):
        return GAME.standing_orders(state, cache(lambda who: Random(f"{seed} {who}")))

    for seed, (state, *_) in enumerate(every_turn()[:300]):
        for who in state.match.players:
            state = GAME.change(state, who, "bot", "yes")
        fewer = orders(GAME.change(state, state.match.pair(0)[0].who, "bot", "no"), seed)
        assert all(fewer.get(one.who) == orders(state, seed).get(one.who) for one in state.match.pair(1))


def test_an_order_for_someone_off_the_court_fails_a_replay():
    with pytest.raises(PbpError, match="not on the court"):
        GAME.replay(GAME.publish(GAME.start(setup(FOUR))), {"Коля": "hold"}, KeyedDice(b""), {})
