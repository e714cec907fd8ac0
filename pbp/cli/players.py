"""Commands about one player."""

from pathlib import Path

import click

from pbp.cli.arguments import FOLDER, PLACE, acting
from pbp.cli.output import say, show
from pbp.messages import _, system_language
from pbp.referee import drafts, gm, running

PLAYER = click.argument("name", help=say(_("A player's character.")))


@click.command(help=say(_("Draft a private nudge for a quiet player.")))
@PLAYER
@FOLDER
def prod(name: str, folder: Path) -> None:
    with acting(folder) as table:
        gm.prod(table, name)


@click.command(help=say(_("Let a nickname mean a player from now on.")))
@PLAYER
@click.argument("nickname")
@FOLDER
def alias(name: str, nickname: str, folder: Path) -> None:
    with acting(folder) as table:
        gm.add_alias(table, name, nickname)


@click.command(help=say(_("Show what each player has been told in private.")))
@PLACE
@FOLDER
def secrets(place: Path | None, folder: Path) -> None:
    with running.look_at_game(place or folder) as table:
        told = drafts.told_in_private(table, system_language())
    for who, text in told.items():
        show(f"{who}\n{text}\n")
    if not told:
        show(_("This game has told no player anything in private."))
