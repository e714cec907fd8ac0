"""Tables and whole fights for the tests."""

from dataclasses import dataclass
from random import Random

from pbp.dice.rolls import KeyedDice, ListedDice
from pbp.games.protocol import Player, Setup
from pbp.games.war import GAME
from pbp.language.people import Person
from pbp.render.writer import Writer

NAMES = {
    "en": ("Ann", "Bob", "Cid", "Dot", "Eve", "Fay", "Gus"),
    "ru": ("Аня", "Борис", "Вера", "Глеб", "Даша"),
}


def table(players=2, language="en", sheets=(), **options):
    sheets = [*sheets, *[{}] * players]
    seats = zip(NAMES[language][:players], sheets, strict=False)
    return Setup(tuple(Player(Person(name, name), sheet) for name, sheet in seats), options, language)


def duel(sheet=None, orc=None, **options):
    """Ann and Bob at 0 against Orc at 10."""
    return GAME.start(
        table(sheets=[sheet or {}], enemies=[{"name": "Orc", "at": 10, **(orc or {})}], **options)
    )


def play(state, orders, faces=None):
    dice = ListedDice(faces or {})
    parsed = {who: GAME.parse_order(state, who, order) for who, order in orders.items()}
    result = GAME.resolve(state, parsed, dice)
    assert not dice.unused()
    return result


@dataclass
class Turn:
    before: object
    orders: dict
    key: bytes
    state: object
    events: list


def turns(state, seed, orders_for=GAME.demo_orders, meddle=lambda state, whim: state):
    whim = Random(seed)
    for _ in range(200):
        if GAME.is_over(state):
            return
        before = meddle(state, whim)
        orders = {**GAME.standing_orders(before, lambda _: whim), **orders_for(before, whim)}
        key = whim.randbytes(32)
        state, events = GAME.resolve(before, orders, KeyedDice(key))
        yield Turn(before, orders, key, state, events)
    raise AssertionError("the game did not end")


def writer(setup, *states):
    people = [player.person for player in setup.players] + [
        one for state in states for one in GAME.extras(state)
    ]
    return Writer(setup.language, game="war", people=people)


def summary(setup, turn):
    write = writer(setup, turn.before, turn.state)
    context = {
        "before": turn.before,
        "state": turn.state,
        "events": turn.events,
        "board": GAME.board(turn.state),
    }
    orders = (
        f"{who}: {write.plain('war/order.j2', state=turn.before, who=who, order=order, words='')}"
        for who, order in turn.orders.items()
    )
    title = write.plain("war/title.j2", state=turn.before, turn=1)
    return "\n".join(
        [title, *orders, *(write.plain(f"war/{name}.j2", **context) for name in ("events", "position"))]
    )
