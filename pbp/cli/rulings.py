"""The GM's rulings."""

from typing import Annotated

import typer

from pbp.cli.arguments import HERE, Folder, Place, Reason, Who, acting
from pbp.errors import PbpError

Words = Annotated[list[str] | None, typer.Argument(metavar="ORDER", help="In the order syntax, or in prose.")]


def order(
    name: Who,
    words: Words = None,
    accept: Annotated[bool, typer.Option("--accept", help="Count their late order.")] = False,
    refuse: Annotated[bool, typer.Option("--refuse", help="Set their late or unclear post aside.")] = False,
    reason: Reason = "",
    folder: Folder = HERE,
) -> None:
    """Enter an order, or rule on an unclear or late one."""
    from pbp.referee.gm import rulings

    if [bool(words), accept, refuse].count(True) != 1:
        raise PbpError("Give an order, --accept or --refuse: exactly one of them.")
    with acting(folder) as table:
        if words:
            rulings.enter_order(table, name, " ".join(words), reason)
        else:
            rulings.answer(table, name, accept=accept, reason=reason)


def extend(
    until: Annotated[
        str, typer.Argument(help='Such as 12h or "2027-03-08 21:00". By default, the next slot.')
    ] = "",
    reason: Reason = "",
    folder: Folder = HERE,
) -> None:
    """Give the turn more time."""
    from pbp.referee.gm import rulings

    with acting(folder) as table:
        rulings.extend(table, until, reason)


def pause(place: Place = None, reason: Reason = "", folder: Folder = HERE) -> None:
    """Lift the deadline until `pbp resume`."""
    from pbp.referee.gm import rulings

    with acting(place or folder) as table:
        rulings.pause(table, reason)


def resume(place: Place = None, folder: Folder = HERE) -> None:
    """End a pause, with a new deadline."""
    from pbp.referee.gm import rulings

    with acting(place or folder) as table:
        rulings.resume(table)


def remind(place: Place = None, folder: Folder = HERE) -> None:
    """Draft a reminder for the players who are missing."""
    from pbp.referee.gm import rulings

    with acting(place or folder) as table:
        rulings.remind(table)


def set_(
    field: Annotated[str, typer.Argument(help="Leave it out to list the fields.")] = "",
    value: Annotated[list[str] | None, typer.Argument()] = None,
    who: Annotated[str, typer.Option("--for", metavar="NAME", help="Whose field it is.")] = "",
    reason: Reason = "",
    folder: Folder = HERE,
) -> None:
    """Override the position or the scene."""
    from pbp.referee.gm import rulings
    from pbp.referee.running import look_at_game

    if not field:
        with look_at_game(folder) as table:
            for one in table.game.fields(table.turn.state):
                choices = f"   ({', '.join(one.choices)})" if one.choices else ""
                print(f"{f'{one.who}: ' if one.who else ''}{one.key} = {one.value}{choices}")
        return
    if value is None:
        raise PbpError(f'Give the new value too: pbp set {field} VALUE. An empty one is "".')
    with acting(folder) as table:
        rulings.override(table, who, field, " ".join(value), reason)


def undo(
    number: Annotated[
        int | None, typer.Argument(help="As `pbp status` lists it. By default, the last.")
    ] = None,
    reason: Reason = "",
    folder: Folder = HERE,
) -> None:
    """Take back a ruling of this turn."""
    from pbp.referee.gm import rulings

    with acting(folder) as table:
        rulings.undo(table, number, reason)


def correct(name: Who, words: Words = None, reason: Reason = "", folder: Folder = HERE) -> None:
    """Correct an order of the last posted turn; the dice stay."""
    from pbp.referee.gm import rulings

    with acting(folder) as table:
        rulings.correct(table, name, " ".join(words or []), reason)


def replace(
    name: Who,
    account: Annotated[str, typer.Argument(help='The new forum account; "" leaves the seat to a bot.')],
    folder: Folder = HERE,
) -> None:
    """Give a character to another forum account."""
    from pbp.referee.gm import replace_account

    with acting(folder) as table:
        replace_account(table, name, account)
