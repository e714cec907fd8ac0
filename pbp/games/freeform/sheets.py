"""Changes to a sheet, by the GM or by its player: counters, conditions, and named rolls and values."""

import re
from collections.abc import Mapping
from dataclasses import dataclass, replace
from typing import TypeVar

from pbp.dice.names import Names
from pbp.dice.notation import parse, split_list
from pbp.dice.spelling import DIE, fold, tidy
from pbp.errors import PbpError
from pbp.games.freeform.state import Condition, Counter, Event, Story
from pbp.language.text import bare
from pbp.messages import _

MAX_NAME = 30
MAX_VALUE = 100
MAX_ENTRIES = 100
OFF = "off"
RESERVED = ("missed", "condition", "sheet", "remove", "roll", "r", "set", "gmroll")

AMOUNT = re.compile(
    r"(?:(?P<step>[-+])|(?P<exactly>= ?-?))? ?(?P<value>[0-9]{1,9})(?: ?/ ?(?P<most>[0-9]{1,9}))?"
)
_OFF_WORDS = r"off|none|снять|нет"
_ENTRY = re.compile(
    rf"(?P<name>[^\W\d][\w -]*?) "
    rf"(?P<value>(?:[-+(=]|[0-9]|(?i:[dкд][0-9%]|s[0-9])).*|{_OFF_WORDS})"
)
_NAMED_ENTRY = re.compile(r"(?P<name>[^:=]+?) ?[:=] ?(?P<value>.+)")
_CONDITION = re.compile(
    rf"(?P<minus>- ?)?(?P<name>[^\W\d][\w -]*?)(?: (?P<off>{_OFF_WORDS})"
    r"|(?: for| на)? (?P<rounds>[0-9]{1,3})(?: rounds?| раунд\w*)?)?",
    re.I,
)
_FORMULA = re.compile(r"[-+*/(){}<>=!%, 0-9]|[^\W_]")
Entry = TypeVar("Entry")


@dataclass(frozen=True)
class Change:
    kind: str
    """`counter`, `condition`, `name`, or `refused` for a command that cannot be followed."""
    name: str
    value: str

    def __str__(self) -> str:
        return f"{self.kind} {self.name} = {self.value}"


def plain(text: str) -> str:
    return " ".join(re.sub("[‐‑‒–—−]", "-", tidy(text)).split())


def checked_name(written: str) -> str:
    name = bare(written).lower()
    if (
        not name[:1].isalpha()
        or len(name) > MAX_NAME
        or re.match(rf"{DIE}\b", fold(name))
        or name in RESERVED
    ):
        raise PbpError(
            _(
                '"{name}" cannot be a name on a sheet. Use up to {most} letters, such as hp or spell slots.',
                name=written,
                most=MAX_NAME,
            )
        )
    return name


def counter_change(name: str, written: str) -> Change:
    """`-5` and `+5` count from where it stands; `12`, `12/20` and `=-3` set it."""
    found = AMOUNT.fullmatch(plain(written))
    if not found or (found["step"] and found["most"]):
        raise PbpError(
            _(
                '"{value}" does not suit the counter {name}. Write -5 or +5 to change it, 12 to set it, '
                "or 12/20 to give it a maximum too.",
                value=written,
                name=name,
            )
        )
    return Change("counter", name, found[0].replace(" ", ""))


def condition_change(written: str) -> Change:
    found = _CONDITION.fullmatch(plain(written))
    if not found:
        raise PbpError(
            _('Write a condition like "prone", for two rounds "prone 2", or to lift it "prone off".')
        )
    lifted = found["minus"] or found["off"] or (found["rounds"] and not int(found["rounds"]))
    return Change("condition", checked_name(found["name"]), OFF if lifted else str(int(found["rounds"] or 0)))


def entry_change(state: Story, written_name: str, written: str) -> Change:
    """A line of a sheet. It is a counter if the GM has named it as one, or if it has a maximum."""
    name, value = checked_name(written_name), plain(written).lower()
    if name in state.counter_names or re.fullmatch("-?[0-9]+ ?/ ?[0-9]+", value):
        return counter_change(name, f"={value}" if value.startswith("-") else value)
    value = re.sub(" ?[;,] ?", ",", value)
    if not value or len(value) > MAX_VALUE or _FORMULA.sub("", value) or "--" in value:
        raise PbpError(_("{name} should be a number or a roll, such as 3 or d20+5.", name=name))
    return Change("name", name, OFF if re.fullmatch(_OFF_WORDS, value) else value)


def entry_changes(state: Story, written: str) -> list[Change]:
    """From `hp 7/7, dex 2, bite = d20+dex`."""
    changes = []
    for entry in filter(None, re.split(r"[,;] ?(?!(?i:[dкдs])[0-9%])(?=[^\W\d])", plain(written))):
        found = _NAMED_ENTRY.fullmatch(entry) if re.match(r"[\w -]+[:=]", entry) else _ENTRY.fullmatch(entry)
        if not found:
            raise PbpError(_('Write a sheet like "hp 7/7, dex 2, bite d20+4".'))
        changes.append(entry_change(state, found["name"], found["value"]))
    return changes


def checked_roll(written: str, names: Mapping[str, str]) -> str:
    """The canonical form of a roll, or the first of several, that may use a sheet's names."""
    first, *_rest = map(parse, split_list(Names(names).spelled_out(written)))
    return str(first)


def check_names(state: Story, who: str, changes: list[Change]) -> None:
    """Each name that was set must come to a number or a roll."""
    one = state.character(who)
    if len(one.names) + len(one.counters) + len(one.conditions) > MAX_ENTRIES:
        raise PbpError(_("A sheet holds at most {most} entries.", most=MAX_ENTRIES))
    for change in changes:
        if change.kind == "name" and change.value != OFF:
            try:
                checked_roll(f"d4+{change.name}", one.names)
            except PbpError as error:
                raise PbpError(_("{who}, {name}: {why}", who=who, name=change.name, why=error)) from None


def is_public(state: Story, who: str, change: Change) -> bool:
    return change.kind != "name" and not (change.kind == "counter" and state.hides(who, change.name))


def applied(state: Story, who: str, change: Change) -> Story:
    one, name = state.character(who), change.name
    if change.kind == "refused":
        return state.telling(Event("refused", who, now=change.value))
    if change.kind == "counter":
        was = one.counters.get(name)
        now = _counted(was or Counter(), change.value)
        after = replace(one, counters={**one.counters, name: now})
        event = Event("counter", who, name, str(was.value) if was else "", str(now))
    elif change.kind == "condition":
        rounds = None if change.value == OFF else int(change.value)
        after = replace(
            one,
            conditions=_with(
                one.conditions, name, None if rounds is None else Condition(rounds, bool(rounds))
            ),
        )
        event = Event("lifted" if rounds is None else "condition", who, name, now=str(rounds or ""))
    else:
        after = replace(one, names=_with(one.names, name, None if change.value == OFF else change.value))
        return state.with_character(after)
    if after == one or not is_public(state, who, change):
        return state.with_character(after)
    return state.with_character(after).telling(event)


def _with(entries: Mapping[str, Entry], name: str, entry: Entry | None) -> dict[str, Entry]:
    return {key: value for key, value in {**entries, name: entry}.items() if value is not None}


def _counted(counter: Counter, amount: str) -> Counter:
    found = AMOUNT.fullmatch(amount)
    assert found
    value = int(found["value"]) * (-1 if "-" in amount else 1)
    if not found["step"]:
        return Counter(value, int(found["most"]) if found["most"] else counter.most)
    value += counter.value
    # Healing stops at the maximum, but takes away nothing that was set above it.
    return replace(
        counter, value=value if counter.most is None else min(value, max(counter.most, counter.value))
    )
