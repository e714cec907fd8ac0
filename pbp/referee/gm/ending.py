"""Ending a game before its rules do. It is a pause that nobody waits out, so `resume` is the way back."""

from pbp.referee.gm.acts import checked_reason, giving_time
from pbp.referee.store.table import Table
from pbp.referee.store.turn import END


def end_game(table: Table, reason: str = "") -> None:
    """The open turn is not played, and keeps its dice in case it is resumed. A notice tells the players."""
    with giving_time(table):
        table.rule("pause", checked_reason(reason, required=False), key=END)
    if table.turn.opened.standing.sealed:
        table.tell("stays_sealed")
