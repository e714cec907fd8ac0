"""An order: the player has posted, and has perhaps given commands such as `/hp -5`.

Its canonical form is `post`, and then each change: `post, counter hp = -5, condition prone = 2`.
"""

import re
from collections.abc import Iterator

from pbp.dice.prose import is_meant, opens_line
from pbp.dice.requests import COMMAND
from pbp.dice.spelling import fold, pattern, tidy
from pbp.errors import PbpError
from pbp.games.freeform.sheets import (
    AMOUNT,
    OFF,
    Change,
    condition_change,
    counter_change,
    entry_changes,
    plain,
)
from pbp.games.freeform.state import Story
from pbp.messages import _

POST = "post"
MAX_COMMANDS = 30

_COMMAND = re.compile(r"(?<![^\s(])[/!](?=[^\W\d_])((?:(?! [/!][^\W\d])[^\n#]){1,500})")
_DICE_COMMAND = pattern(rf"{COMMAND}(?![^\W\d])")
_VERBS = re.compile(r"(?:(?P<set>set|запомнить|запомни)|condition|cond|состояние)\b:? ?", re.I)
_COUNTER = re.compile(
    rf"(?P<name>[^\W\d]+(?:[ -][^\W\d]+){{0,3}}):? ?(?P<amount>{AMOUNT.pattern})(?P<rest>.*)"
)
_PARTS = {
    "counter": AMOUNT.pattern,
    "condition": rf"{OFF}|[0-9]{{1,3}}",
    "name": r"\S.*",
    "refused": "unread|unknown|excess",
}


def read_order(state: Story, text: str) -> str:
    """A command that cannot be followed changes nothing, and the summary says so."""
    changes: list[Change] = []
    for count, written in enumerate(_commands(text)):
        if count == MAX_COMMANDS:
            changes.append(_refused("excess"))
            break
        try:
            asked = _changes(state, written)
        except PbpError:
            asked = [_refused("unread")]
        changes += [_allowed(state, change) for change in asked]
    return ", ".join([POST, *map(str, changes)])


def _allowed(state: Story, change: Change) -> Change:
    known = change.kind != "counter" or change.name in state.counter_names
    return change if known else _refused("unknown")


def _refused(why: str) -> Change:
    """It keeps none of the command's words, which may have come through a hidden channel."""
    return Change("refused", "command", why)


def _commands(text: str) -> Iterator[str]:
    text = tidy(text)
    for found in _COMMAND.finditer(text):
        written = plain(found[1])
        if text[found.start() - 1 : found.start()] == "(" and "(" not in written:
            written = written.partition(")")[0]
        ours = _VERBS.match(written) or _COUNTER.fullmatch(written)
        given = ours and (opens_line(text, found.start()) or is_meant(text, found.start(), found.start(1)))
        if given and not _DICE_COMMAND.match(fold(found[0])):
            yield written.rstrip(". ")


def _changes(state: Story, written: str) -> list[Change]:
    if verb := _VERBS.match(written):
        rest = written[verb.end() :]
        return entry_changes(state, rest) if verb["set"] and rest else [condition_change(rest)]
    found = _COUNTER.fullmatch(written)
    # After the number may come words, but nothing that could be more of it, as in `/hp -2d6`.
    if not found or not re.fullmatch(
        r"(?:[.,;!]?(?: (?!- ?[0-9]|[+*/x] ?[0-9]|[0-9]|[dкд][0-9]).*)?)", found["rest"]
    ):
        return [_refused("unread")]
    name = next((name for name in state.counter_names if fold(name) == fold(found["name"])), found["name"])
    return [counter_change(name, found["amount"])]


def changes_in(order: str) -> list[Change]:
    first, *parts = order.split(", ")
    found = [re.fullmatch(r"([a-z]+) ([\w -]+?) = (.+)", part) for part in parts]
    changes = [
        Change(*one.groups()) for one in found if one and re.fullmatch(_PARTS.get(one[1], "(?!)"), one[3])
    ]
    if first != POST or len(changes) < len(parts):
        raise PbpError(_('An order in a freeform game is "post", with any changes to the sheet after it.'))
    return changes
