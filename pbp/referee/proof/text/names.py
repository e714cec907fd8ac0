"""A block's `names`: what the text calls each handle, so that `verify` can word a turn as it was drafted."""

import re
from collections.abc import Iterable
from urllib.parse import unquote

from pbp.language.people import Person
from pbp.referee.proof.block import Lines

_PERSON = re.compile(r"(player|other)(?: ([mf]))?(?:, called (.+))?")
_UNSAFE = re.compile(r"[^\w ,.()-]|_|(?<=-)-|(?<= ) |^ | $")


def name_lines(people: Iterable[Person], things: Lines, facts: Lines) -> Lines:
    """Only of those whom the public facts mention: the rest may be a surprise."""
    public = "\n".join(map(" ".join, facts.items()))
    return {
        one.handle: ("player" if one.is_player else "other")
        + (f" {one.gender}" if one.gender else "")
        + (f", called {_escaped(one.name)}" if one.name != one.handle else "")
        for one in people
        if re.search(rf"(?<!\w){re.escape(one.handle)}(?!\w)", public)
    } | {f"({key})": _escaped(name) for key, name in things.items() if name}


def people_in(names: Lines) -> list[Person]:
    return [
        Person(
            handle,
            unquote(found[3]) if found[3] else handle,
            "m" if found[2] == "m" else "f" if found[2] else None,
            is_player=found[1] == "player",
        )
        for handle, line in names.items()
        if not handle.startswith("(") and (found := _PERSON.fullmatch(line))
    ]


def things_in(names: Lines) -> Lines:
    return {key[1:-1]: unquote(name) for key, name in names.items() if key.startswith("(")}


def _escaped(name: str) -> str:
    return _UNSAFE.sub(lambda sign: "".join(f"%{byte:02X}" for byte in sign[0].encode()), name)
