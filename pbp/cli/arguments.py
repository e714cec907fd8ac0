"""What several commands share."""

import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import TypeVar

import click

from pbp.cli.output import remark, say, show
from pbp.errors import PbpError, Unconfirmed
from pbp.messages import LANGUAGES, _, system_language
from pbp.referee import gm, running, status, store

Result = TypeVar("Result")
HERE = Path()
TAKES_MINUS = {"ignore_unknown_options": True}
"""For a command whose words may begin with a minus."""

FOLDER = click.option(
    "--dir", "-C", "folder", type=Path, default=HERE, metavar="DIR", help=say(_("The game's folder."))
)
PLACE = click.argument(
    "place", type=Path, required=False, metavar="[DIR]", help=say(_("The game's folder, as with --dir."))
)
FOLDERS = click.argument(
    "folders", type=Path, nargs=-1, metavar="[DIR]...", help=say(_("Games, or folders that hold games."))
)
WHO = click.argument("name", help=say(_("A character, or a group of enemies.")))
REASON = click.option("--reason", default="", help=say(_("Why. Players will read it in the summary.")))
LANG = click.option(
    "--lang",
    "language",
    type=click.Choice(LANGUAGES, case_sensitive=False),
    help=say(_("The language of the text. By default, this computer's.")),
)
JSON = click.option("--json", "as_json", is_flag=True, help=say(_("Print JSON, for programs.")))


def whole_number(text: str | int) -> int:
    """As a parameter's type, since click's own complaint cannot be translated whole."""
    if not str(text).isdecimal():
        raise ValueError(say(_('"{text}" is not a whole number from 0 up.', text=text)))
    return int(text)


def asking(act: Callable[[bool], Result]) -> Result:
    """Do it, and if it wants a yes, ask. A script cannot answer, so it is warned and goes on."""
    try:
        return act(False)
    except Unconfirmed as doubt:
        remark(doubt)
    if sys.stdin.isatty() and not input(say(_("Go on? Type yes or no:")) + " ").lower().startswith(
        ("y", "д")
    ):
        raise PbpError(_("Nothing was changed."))
    return act(True)


@contextmanager
def acting(folder: Path) -> Iterator["store.Table"]:
    """Open a game, and afterwards tell what happened and what comes next."""
    with running.open_game(folder) as table:
        number, earlier = table.turn.number, len(table.turn.all(store.Ruling))
        try:
            yield table
            turn = table.turn_at(number)
            for ruling in turn.all(store.Ruling)[earlier:]:
                writer = table.writer(turn, language=system_language())
                show(status.numbered_ruling(ruling, status.worded_ruling(table, writer, turn, ruling)))
        finally:
            for message in running.news(table):
                show(message)
        gm.tell_of_turn(table)
        show(status.next_step(table, status.overview(table)))
