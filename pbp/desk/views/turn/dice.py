"""The turn's dice: what was rolled, what a post only named, and the GM's own rolls."""

from typing import Any

from pbp.desk.web.forms import form_text
from pbp.desk.web.game_pages import Act, address_of, require_same_turn
from pbp.desk.web.sections import Section
from pbp.desk.web.wording import language, tell
from pbp.errors import PbpError
from pbp.messages import _
from pbp.referee.drafts import still_sealed, to_open
from pbp.referee.gm import reveal, roll_for
from pbp.referee.orders import RequestLine
from pbp.referee.status import Overview, worded_rolls
from pbp.referee.store import FixedRoll, Table


def _context(table: Table, view: Overview) -> dict[str, Any]:
    turn = table.turn
    writer = table.writer(turn, language=language())
    return {
        "called": {person.handle: person.name for person in table.people(turn)},
        "made": _made(table),
        "secret": [
            (name, " ".join(worded_rolls(writer, [line]))) for name, line in _still_secret(table).items()
        ],
    }


def _still_secret(table: Table) -> dict[str, RequestLine]:
    opened = to_open(table)
    return {roll.fact.name: roll.line for roll in still_sealed(table) if roll not in opened}


def _made(table: Table) -> str:
    return str(sum(not roll.source for roll in table.turn.all(FixedRoll)))


def _roll(table: Table, *, secret: bool = False) -> str:
    require_same_turn(table)
    if form_text("made") != _made(table):  # A second click must not be a second roll.
        raise PbpError(_("You have rolled since this page was shown, so nothing more was rolled."))
    lines = roll_for(table, form_text("roller") or "gm", form_text("dice"), secret=secret)
    for line in worded_rolls(table.writer(table.turn, language=language()), lines):
        tell(line)
    return address_of(table, "turn", _anchor="dice")


def _reveal(table: Table) -> str:
    require_same_turn(table)
    if not form_text("which"):
        reveal(table)
    elif (line := _still_secret(table).get(form_text("which"))) and line.roll:
        reveal(table, line.who, line.sealed_in, line.roll.number)
    tell(_("This turn's summary will show it."))
    return address_of(table, "turn", _anchor="dice")


SECTION = Section[Act](
    "turn/dice.html",
    {"roll": _roll, "roll in secret": lambda table: _roll(table, secret=True), "reveal": _reveal},
    _context,
)
