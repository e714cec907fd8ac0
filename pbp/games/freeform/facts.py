"""What a proof block says of the table: all that players may see, which is enough to replay a turn."""

import re
from collections.abc import Iterator, Mapping

from pbp.errors import PbpError
from pbp.games.freeform.state import Character, Condition, Counter, Story
from pbp.games.protocol import Facts
from pbp.messages import _


def publish(state: Story) -> Facts:
    facts = {"played": str(state.played), "turns": str(state.turns), "ended": "yes" if state.ended else "no"}
    facts |= {"moves": "all" * state.together, "round": str(state.round or ""), "move": state.up}
    facts |= {f"missed {seat.who}": str(seat.missed) for seat in state.seats}
    facts |= {f"monster {one.who}": "yes" for one in state.monsters}
    for one in state.everyone:
        facts[f"counters {one.who}"] = _listed({name: str(it) for name, it in state.shown(one).items()})
        facts[f"conditions {one.who}"] = _listed(
            {name: f"{it.rounds}{'+' * it.fresh}" for name, it in one.conditions.items()}
        )
        facts[f"initiative {one.who}"] = one.rolling if one.initiative is None else str(one.initiative)
    return {key: value for key, value in facts.items() if value}


def _listed(entries: Mapping[str, str]) -> str:
    return ", ".join(f"{name}={value}" for name, value in sorted(entries.items()))


def from_facts(facts: Facts) -> Story:
    try:
        state = Story(
            tuple(_characters(facts, "missed ")),
            int(facts["turns"]),
            int(facts["played"]),
            facts["ended"] == "yes",
            tuple(_characters(facts, "monster ")),
            shows_monsters=True,
            together="moves" in facts,
            round=int(facts.get("round", 0)),
            up=facts.get("move", ""),
        )
    except (KeyError, ValueError):
        state = None
    if (
        not state
        or publish(state) != facts
        or (state.up and state.up not in [one.who for one in state.order])
    ):
        raise PbpError(_("The lines of the position do not describe a freeform game."))
    return state


def _characters(facts: Facts, prefix: str) -> Iterator[Character]:
    for key, missed in facts.items():
        if key.startswith(prefix):
            who = key.removeprefix(prefix)
            initiative = facts.get(f"initiative {who}", "")
            is_rolled = re.fullmatch("-?[0-9]+", initiative)
            yield Character(
                who,
                0 if missed == "yes" else int(missed),
                {
                    name: Counter(*map(int, it.split("/", 1)))
                    for name, it in _entries(facts, f"counters {who}")
                },
                {
                    name: Condition(int(it.rstrip("+")), it.endswith("+"))
                    for name, it in _entries(facts, f"conditions {who}")
                },
                initiative=int(initiative) if is_rolled else None,
                rolling="" if is_rolled else initiative,
            )


def _entries(facts: Facts, key: str) -> Iterator[list[str]]:
    return (entry.split("=") for entry in facts.get(key, "").split(", ") if entry)
