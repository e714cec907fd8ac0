"""Initiative, whose move it is, and conditions running out."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial

from pbp.dice.notation import parse_canonical
from pbp.dice.roller import roll
from pbp.dice.rolls import Dice
from pbp.errors import PbpError
from pbp.games.freeform.sheets import checked_roll
from pbp.games.freeform.state import Character, Condition, Event, Story
from pbp.messages import _

_OWN = ("initiative", "init", "инициатива")


def called_to_roll(state: Story, one: Character) -> Character:
    """A sheet's own `initiative` is a whole roll, or a bonus to the table's."""
    own = next((name for name in _OWN if name in one.names), "")
    is_bonus = own and one.names[own].lstrip("+-").isdigit()
    written = f"{state.initiative}+{own}" if is_bonus else own or state.initiative
    try:
        return replace(one, initiative=None, rolling=checked_roll(written, one.names))
    except PbpError:
        raise PbpError(
            _(
                "The initiative of {who} cannot be rolled as {roll}. Give the sheet the values that the roll "
                'names, or an entry of its own, such as "initiative d20+2".',
                who=one.who,
                roll=one.names.get(own, written),
            )
        ) from None


def with_everyone(state: Story, change: Callable[[Character], Character]) -> Story:
    return replace(state, seats=tuple(map(change, state.seats)), monsters=tuple(map(change, state.monsters)))


def start_fight(state: Story) -> Story:
    return replace(with_everyone(state, partial(called_to_roll, state)), round=0, up="")


def end_fight(state: Story) -> Story:
    calm = replace(with_everyone(state, partial(replace, initiative=None, rolling="")), round=0, up="")
    return calm.telling(Event("peace")) if state.round else calm


def is_fighting(state: Story) -> bool:
    return any(one.rolling or one.initiative is not None for one in state.everyone)


def end_move(state: Story) -> Story:
    """Outside a fight a turn is a round, and so it is for one who has no place in the order."""
    moved = state.moving
    for one in state.everyone:
        counts = one.who in moved or one.initiative is None
        left = {}
        for name, condition in sorted(one.conditions.items()):
            spent = bool(counts and condition.rounds and not condition.fresh)
            if spent and condition.rounds == 1:
                state = state.telling(Event("expired", one.who, name))
            else:
                left[name] = Condition(condition.rounds - spent)
        if one.conditions:
            state = state.with_character(replace(one, conditions=left))
    return state


def roll_initiative(state: Story, dice: Dice) -> Story:
    for one in state.everyone:
        if one.rolling:
            rolled = roll(parse_canonical(one.rolling), dice, f"{one.who} initiative")
            total = rolled.totals[0]
            state = state.with_character(replace(one, initiative=total, rolling=""))
            state = state.telling(Event("initiative", one.who, one.rolling, rolled.working, str(total)))
    return state


def next_move(state: Story) -> Story:
    order = state.order
    if not order:
        return replace(state, round=0, up="")
    players = [] if state.together else [one.who for one in order if not state.is_monster(one.who)]
    if state.up in players[:-1]:
        return replace(state, up=players[players.index(state.up) + 1])
    return replace(state, round=state.round + 1, up=players[0] if players else "")
