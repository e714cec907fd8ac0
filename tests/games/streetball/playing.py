"""Games to test with, and ways to play them."""

from random import Random

from pbp.dice.rolls import KeyedDice, ListedDice
from pbp.errors import PbpError
from pbp.games.protocol import Player, Setup
from pbp.games.streetball import GAME
from pbp.games.streetball.orders import HOLD, Order, Play
from pbp.games.streetball.state import COURT_TRAITS, TRAITS
from pbp.language.people import Person

FOUR = ("Ваня", "Маша", "Леня", "Петя")


def setup(names=FOUR, sheets=None, bots=(), **options):
    players = (Player(Person(name, name), (sheets or {}).get(name, {}), name not in bots) for name in names)
    return Setup(tuple(players), options)


def league(**options):
    """Three teams, one with a substitute, with awkward names, modifiers and the GM's tables."""
    sheets = {
        "Ваня": {"team": "Ястребы [b]-- №1", "agility": "d8", "has": ["Кеды"]},
        "Маша": {"team": "ястребы [b]-- №1", "accuracy": 10},
        "Анна-Мария 2": {"team": "Ястребы [b]-- №1"},
        "Леня": {"team": "Волки", "toughness": "к12", "has": "Вывих, Крюк"},
        "Петя": {"team": "Волки", "flair": 6},
        "on 5": {},
        "7": {"accuracy": 4},
    }
    tables = {
        "shop": [{"name": "Кеды", "check": "agility", "modifier": 1}],
        "statuses": [
            {"name": "Вывих", "check": "shot", "modifier": -2},
            {"name": "Слухи", "text": "Говорят."},
        ],
        "techniques": [{"name": "Крюк", "check": "shot", "modifier": 1}],
        "trouble": [{"roll": "2-4", "text": "Двойка.", "teacher": True}, {"roll": 5, "text": "Дождь."}],
        "teacher": [{"roll": "2-24", "text": "После уроков."}],
    }
    return setup(tuple(sheets), sheets, **tables | options)


def position(ball, cells, traits=None, options=None, **before):
    before |= {"ball": ball, "cells": dict(zip(FOUR, cells, strict=True))}
    return GAME.case_state({"before": before, "traits": traits or {}, "options": options or {}})


def play(state, orders=None, dice=None):
    """One turn from canonical orders and listed dice, all of which must be used."""
    listed = ListedDice(dice or {})
    parsed = {who: GAME.parse_order(state, who, order) for who, order in (orders or {}).items()}
    after, events = GAME.resolve(state, parsed, listed)
    assert not listed.unused()
    return after, events


def cells(state):
    return tuple(place.cell for place in state.match.places)


def set_aside(events):
    return [(event.who, event.problem.code) for event in events if event.kind == "set_aside"]


def legal_order(state, who, whim):
    """Any order that the rules allow and that could take effect, each kind of action equally likely."""
    match, rules = state.match, state.rules
    me, has_ball = match.place(who), match.holder == who
    if match.phase == "raises":
        return Order(raises=state.raises(who)[:1])
    if match.phase != "play":
        return Order(start=whim.choice(rules.half(me.side)))

    def near(cell, most):
        return whim.randint(max(1, cell - most), min(rules.court, cell + most))

    actions = ["pass", "throw", "shoot"] if has_ball else ["pickup", "intercept", "shoot"]
    action = whim.choice([*actions, "block", None])
    if action == "block":
        return Order(Play(action="block", cell=near(me.cell, 1)))
    feint = has_ball and whim.random() < 0.25
    move = near(me.cell, 1 if feint else 3 if has_ball else 5)
    if action == "shoot" and abs(rules.hoop(me.side) - move) > 5:
        action = None
    cell = near(move, 5) if action == "throw" else None
    return Order(Play(move, feint, action, cell, match.teammate(who).who if action == "pass" else None))


def wild_order(state, who, whim):
    """Any order that parses, legal or not."""

    def maybe(value, chance=0.15):
        return value if whim.random() < chance else None

    def cell():
        return whim.randint(-1, state.rules.court + 2)

    def name():
        return whim.choice(state.match.players)

    feint = whim.random() < 0.2
    plays = [
        None,
        HOLD,
        Play(action="block", cell=maybe(cell(), 0.7)),
        Play(cell(), feint),
        Play(cell(), feint, "pass", receiver=name()),
        Play(action="throw", cell=cell()),
        Play(maybe(cell()), False, "shoot", trait=maybe(whim.choice(COURT_TRAITS), 0.5)),
    ]
    often = 0.6 if state.match.phase in ("jump", "restart", "raises") else 0.1
    raises = whim.choice([(), (whim.choice(TRAITS),), ("agility", "flair")])
    order = Order(
        whim.choice(plays),
        maybe(cell(), often),
        maybe(name(), often),
        maybe(cell()),
        maybe(name()),
        maybe(raises, often),
    )
    return order if str(order) else Order(HOLD)


def override(state, whim):
    """A change that the GM could make, or none if the value is refused."""
    field = whim.choice(GAME.fields(state))
    values = field.choices or {"score": ("0:0", "2-1"), "has": ("", "Крюк", "кеды, Слухи")}.get(field.key)
    try:
        return GAME.change(
            state, field.who, field.key, whim.choice(values) if values else str(whim.randint(0, 11))
        )
    except PbpError:
        return state


def turns(game_setup, seed, overrides=False):
    """Every turn of a season of mixed sensible, random and illegal orders."""
    whim, state = Random(seed), GAME.start(game_setup)
    for number in range(1, 500):
        if overrides and whim.random() < 0.3:
            state = override(state, whim)
        sensible = GAME.demo_orders(state, whim)
        orders = {
            who: whim.choice([order, order, legal_order(state, who, whim), wild_order(state, who, whim)])
            for who, order in sensible.items()
            if whim.random() < 0.95
        }
        key = f"{seed} {number}".encode()
        after, events = GAME.resolve(state, orders, KeyedDice(key))
        yield state, orders, key, after, events
        state = after
        if GAME.is_over(state):
            return
    raise AssertionError("the season never ended")


def bot_wins(seed):
    """One match of the bot against random legal orders, all traits d6. The bot changes ends with the seed."""
    side, whim = seed % 2, Random(seed)
    state = GAME.start(setup(bots=FOUR[2:] if side else FOUR[:2]))
    dice = KeyedDice(str(seed).encode())
    while not state.match.ended:
        orders = {place.who: legal_order(state, place.who, whim) for place in state.match.pair(1 - side)}
        state, _ = GAME.resolve(state, orders | dict(GAME.standing_orders(state, lambda _: whim)), dice)
    return state.results[0].winner == side
