"""A town as the lines of a proof block, and back."""

from collections import Counter
from dataclasses import asdict
from typing import Any, cast

from pydantic import TypeAdapter

from pbp.games.mafia.state import NO_ACTION, Role, Seat, Town
from pbp.games.protocol import Facts


def publish(town: Town) -> Facts:
    deck = {
        f"deck {role.name}": ", ".join(
            (str(copies), role.team, role.ability or role.action or NO_ACTION, role.appears)
        )
        for role, copies in Counter(town.deck).items()
    }
    return {
        "phase": f"{town.phase} {town.day}",
        "deadline": "plurality" if town.plurality else "majority",
        "seats": ", ".join(seat.who for seat in town.seats),
        **deck,
        **({"ending": "called off"} if town.called_off else {}),
        **{f"out {seat.who}": seat.status for seat in town.seats if seat.status != "alive"},
        **_roles(town.shown),
    }


def secrets(town: Town) -> Facts:
    return _roles(list(town.seats))


def _roles(seats: list[Seat]) -> Facts:
    return {f"role {seat.who}": seat.role for seat in seats if seat.role}


def town_of(facts: Facts, claimed: Facts) -> Town:
    """A role that `facts` lacks is taken from `claimed`."""
    deck: list[Any] = []
    names, known = facts.get("seats", "").split(", "), {**claimed, **facts}
    for key, value in facts.items():
        if key.startswith("deck "):
            copies, team, action, appears = cast(list[Any], value.split(", "))  # Validated below.
            role = asdict(Role.of(key[5:], team, action, appears))
            deck += [role] * min(int(copies), len(names) + 1 - len(deck))
    phase, day = facts.get("phase", "").split()
    seats = [
        {"who": who, "status": facts.get(f"out {who}", "alive"), "role": known.get(f"role {who}", "")}
        for who in names
    ]
    if len(deck) != len(seats):
        raise ValueError(f"deck: {len(deck)}, seats: {len(seats)}")
    flags = {"plurality": facts.get("deadline") == "plurality", "called_off": "ending" in facts}
    return TypeAdapter(Town).validate_python(
        {"seats": seats, "deck": deck, "phase": phase, "day": day, **flags}
    )
