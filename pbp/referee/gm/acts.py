"""What every act of the GM's has in common: when it is allowed, and its reason."""

from collections.abc import Iterator
from contextlib import contextmanager, nullcontext, suppress

from pbp.errors import PbpError
from pbp.language.text import visible
from pbp.messages import ByFrontEnd, Wordable, _
from pbp.referee.intake.polling import poll
from pbp.referee.orders.counting import Slot
from pbp.referee.store.table import Table
from pbp.referee.turns.progress import advance, current_slots, redraft

MAX_REASON = 300
TURN_SHOWN = "turn shown"
"""The record's key for the turn that a command last told the GM of."""

_OBSTACLES: dict[str, tuple[Wordable, ...]] = {
    "unopened": (
        _("The game has not begun."),
        ByFrontEnd(
            terminal=_("Post the opening draft (`pbp draft`), then `pbp run` or `pbp approve`."),
            desk=_("Post the opening first."),
        ),
    ),
    "frozen": (
        _("The turn is frozen."),
        ByFrontEnd(
            terminal=_("Answer its questions (`pbp status`), or give more time with `pbp extend`."),
            desk=_("Answer its questions, or give more time."),
        ),
    ),
    "rolled": (
        _("This turn's dice are already rolled. Post its summary first."),
        ByFrontEnd(
            terminal=_("Until then `pbp order` can change an order."),
            desk=_("Until then you can still change an order."),
        ),
    ),
    "closed": (
        _("The summary is already approved or partly posted, so this turn is closed."),
        ByFrontEnd(
            terminal=_("Finish posting it; then `pbp correct` can mend an order."),
            desk=_("Finish posting it; then you can correct the turn under History."),
        ),
    ),
    "over": (
        _("The game is over."),
        ByFrontEnd(
            terminal=_("`pbp correct` can still mend its last turn."),
            desk=_("You can still correct its last turn under History."),
        ),
    ),
    "paused": (
        _("The game is paused."),
        ByFrontEnd(terminal=_("`pbp resume` sets a new deadline."), desk=_("Resume it first.")),
    ),
    "held_up": (
        _("An erratum or a handover notice is waiting. Post it first, or take it back."),
        ByFrontEnd(terminal=_("`pbp draft` shows it.")),
    ),
}


def not_while(state: str) -> PbpError:
    """Why nothing of the kind can be done while the turn is in this state."""
    return PbpError(*_OBSTACLES[state])


@contextmanager
def act(table: Table, *phases: str) -> Iterator[list[Slot]]:
    """Check that the turn can still be changed, make the change, and move the game on."""
    table.require_charge()
    slots, turn = current_slots(table), table.turn
    phase = "unopened" if turn.number == 0 else "closed" if turn.closed else turn.phase
    if phase not in phases:
        raise not_while(phase)
    with table.change():
        yield slots
        # A change that the game cannot bear, or that cannot be drafted, is rolled back here.
        redraft(table, current_slots(table))
    if table.turn.phase == "frozen":
        advance(table)


def look_first(table: Table, *, needed: bool) -> None:
    """Read the forum before an act on the turn that the GM was shown, which must not land on the next one.

    A forum that is down stops the act only if the reading is `needed`.
    """
    table.require_charge()
    number = max(table.turn.number, 1)  # There is no turn before the first that they could mean.
    if table.config.forum.thread:
        with nullcontext() if needed else suppress(PbpError):
            poll(table, closing=needed)
    if table.turn.number > number:
        advance(table)
        raise just_begun(table)


def just_begun(table: Table) -> PbpError:
    table.record.remember(TURN_SHOWN, table.turn.number)
    return PbpError(
        _(
            "The last post is out and turn {turn} has just begun, so nothing was changed. "
            "If you mean this new turn, do it again.",
            turn=table.turn.number,
        )
    )


@contextmanager
def giving_time(table: Table, *, look: bool = False) -> Iterator[list[Slot]]:
    """An act that opens a rolled turn again, unless its summary turns out to be in the thread."""
    if look or table.turn.rolled:
        look_first(table, needed=False)
    with act(table, "open", "frozen", "rolled") as slots:
        if table.turn.rolled:
            table.rule("reopen")
        yield slots


def checked_reason(given: str, *, required: bool) -> str:
    reason = " ".join(visible(given).split())
    if len(reason) > MAX_REASON:
        raise PbpError(
            _("The reason is over {limit} characters. Shorten it.", limit=MAX_REASON), field="reason"
        )
    if required and not reason:
        raise PbpError(
            _("This change needs a reason, which players will see."),
            ByFrontEnd(terminal=_("Add --reason.")),
            field="reason",
        )
    return reason


def ruling_reason(table: Table, given: str, *, self_evident: bool = False) -> str:
    """Once orders have closed, the players are owed one."""
    turn = table.turn
    return checked_reason(given, required=not self_evident and bool(turn.phase != "open" or turn.first_roll))
