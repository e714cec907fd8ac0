"""Commands that end a game, put it away, or start it again."""

from pathlib import Path

import click

from pbp.cli.arguments import FOLDER, REASON, acting, asking
from pbp.cli.output import say, show
from pbp.errors import PbpError
from pbp.messages import _
from pbp.referee import gm, running

UNDO = click.option("--undo", is_flag=True, help=say(_("Bring the game back.")))


@click.command(help=say(_("End the game early. `pbp resume` takes it up again.")))
@REASON
@FOLDER
def end(reason: str, folder: Path) -> None:
    with acting(folder) as table:
        gm.end_game(table, reason)


@click.command(help=say(_("Stop running a game, and keep it to read.")))
@UNDO
@FOLDER
def archive(undo: bool, folder: Path) -> None:
    with acting(folder) as table:
        if undo:
            running.unarchive_game(table)
        else:
            asking(lambda confirmed: running.archive_game(table, confirmed=confirmed))


@click.command(help=say(_("Move a game into the trash beside it.")))
@click.argument("folder", type=Path, metavar="DIR", help=say(_("The game's folder.")))
@UNDO
def delete(folder: Path, undo: bool) -> None:
    if not undo:
        moved = running.delete_game(folder)
        back = folder.parent / moved.name
        show(_("Moved it to {moved}. `pbp delete --undo {folder}` brings it back.", moved=moved, folder=back))
        return
    found = [one for one in running.deleted_games(folder.resolve().parent) if one.name == folder.name]
    if not found:
        raise PbpError(_("The trash beside {folder} holds no game of that name.", folder=folder))
    show(_("The game is in {folder}.", folder=running.undelete_game(found[0])))


@click.command(help=say(_("Start a finished game again, with the same players and new dice.")))
@click.argument("new", type=Path, required=False, metavar="[NEW]", help=say(_("A new folder.")))
@FOLDER
def rematch(new: Path | None, folder: Path) -> None:
    with running.look_at_game(folder) as table:
        made = running.rematch(table, new)
    with acting(made):
        show(_("The game is in {folder}.", folder=made))


@click.command(help=say(_("Confirm a change of the config that starts the game afresh.")))
@FOLDER
def restart(folder: Path) -> None:
    with acting(folder) as table:
        gm.confirm_edited_config(table)
