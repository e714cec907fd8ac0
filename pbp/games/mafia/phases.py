"""The rules: the deal, a day and a night."""

from collections.abc import Iterator, Mapping
from dataclasses import replace

from pbp.dice.rolls import Dice
from pbp.games.mafia.events import Dealt, Event, Left, Quiet, Result, RoleGiven, Voted
from pbp.games.mafia.orders import Order
from pbp.games.mafia.state import Status, Town
from pbp.games.voting.majority import Count, count

Orders = Mapping[str, Order]


def play(town: Town, orders: Orders, dice: Dice) -> tuple[Town, list[Event]]:
    if town.phase == "deal":
        return deal(town, dice)
    if town.called_off:
        return replace(town, phase="over"), []
    town, removals = _leave(town, [seat.who for seat in town.seats if seat.status == "leaving"], "removed")
    events: list[Event] = []
    if not town.winner:
        town, events = day(town, orders) if town.phase == "day" else night(town, orders)
    return replace(town, phase="over") if town.winner else town, removals + events


def deal(town: Town, dice: Dice) -> tuple[Town, list[Event]]:
    """Each seat in turn draws one of the roles that are left."""
    left, seats = list(town.deck), []
    for seat in town.seats:
        seats.append(replace(seat, role=left.pop(dice.roll(f"{seat.who} role", len(left)) - 1).name))
    town = replace(town, seats=tuple(seats), phase="day")
    mafia = [who for who in town.living if town.role_of(who).team == "mafia"]
    letters = [
        RoleGiven(who, town.role_of(who), tuple(one for one in mafia if one != who and who in mafia))
        for who in town.living
    ]
    return town, [Dealt(), *letters]


def votes(town: Town, orders: Orders) -> Count:
    cast = {who: order.target or None for who, order in orders.items() if order.action != "unvote"}
    return count(town.living, cast)


def day(town: Town, orders: Orders) -> tuple[Town, list[Event]]:
    counted = votes(town, {who: orders[who] for who in town.living if who in orders})
    chosen = counted.majority or (counted.plurality if town.plurality else None)
    town, left = _leave(town, [chosen.target] if chosen and chosen.target else [], "eliminated")
    return replace(town, phase="night"), [Voted(counted), *(left or [Quiet("no_elimination")])]


def night(town: Town, orders: Orders) -> tuple[Town, list[Event]]:
    """Blocks, then protection, then kills, then results. Whoever dies tonight still acts."""
    acts = dict(_acts(town, orders))
    blocked = {act.target for act in acts.values() if act.action == "block"}
    done = {who: act for who, act in acts.items() if who not in blocked or act.action == "block"}
    protected = {act.target for act in done.values() if act.action == "protect"}
    killed = {act.target for act in done.values() if act.action == "kill"} - protected
    results = [
        result for who, act in acts.items() if who not in killed and (result := _result(town, who, act, done))
    ]
    town, left = _leave(town, [who for who in town.living if who in killed], "killed")
    return replace(town, phase="day", day=town.day + 1), [*(left or [Quiet("no_death")]), *results]


def _acts(town: Town, orders: Orders) -> Iterator[tuple[str, Order]]:
    """The mafia has one kill, made by the first of them on the roster who orders it."""
    mafia_has_killed = False
    for who in town.living:
        if not (order := orders.get(who)) or not order.target:
            continue
        if order.action == "kill" and town.role_of(who).team == "mafia":
            if mafia_has_killed:
                continue
            mafia_has_killed = True
        yield who, replace(order, action=order.effect.partition(" ")[0] or order.action)


def _result(town: Town, who: str, act: Order, done: Orders) -> Result | None:
    if act.action not in ("investigate", "track", "tell"):
        return None
    if who not in done:
        return Result(who, town.day, act.target, "no_result")
    found = {
        "investigate": town.role_of(act.target).appears,
        "track": done[act.target].target if act.target in done else "",
        "tell": act.effect.removeprefix("tell "),
    }
    return Result(who, town.day, act.target, act.action, found[act.action])


def _leave(town: Town, names: list[str], how: Status) -> tuple[Town, list[Event]]:
    seats = tuple(replace(seat, status=how) if seat.who in names else seat for seat in town.seats)
    return replace(town, seats=seats), [Left(who, town.role_of(who), how) for who in names]
