"""Commands about the game as a whole: its history, and moving it."""

from pathlib import Path

import click

from pbp.cli.arguments import FOLDER, LANG, acting, asking, whole_number
from pbp.cli.output import say, show
from pbp.cli.scheduling import advise_scheduling
from pbp.errors import PbpError
from pbp.files import os_cause, read_bytes, write_whole
from pbp.messages import _, system_language
from pbp.referee import drafts, gm, proof, running, setup, status


@click.command(help=say(_("List the posted turns, or show one.")))
@click.argument("turn", type=whole_number, required=False, help=say(_("Show this turn's post in full.")))
@FOLDER
def history(turn: int | None, folder: Path) -> None:
    with running.look_at_game(folder) as table:
        if turn is not None:
            posts = drafts.posts_of(table, turn) if turn < table.turn.number else []
            if not posts:
                raise PbpError(
                    _("Turn {turn} has not been posted. `pbp history` lists those that have.", turn=turn)
                )
            show("\n\n".join(part for _turn, draft in posts for part in draft.parts))
            return
        for number in range(1, table.turn.number):
            if (posted := drafts.last_word(table, number)) and posted.block and posted.outcome:
                show(f"{number}.", posted.outcome.title, _("(corrected)") if posted.kind == "erratum" else "")
                for lines in (posted.block.orders, posted.block.dice, posted.block.rulings):
                    for key, value in lines.items():
                        show(f"    {key}: {value}")


def _write_new(path: Path, data: str | bytes) -> None:
    if path.exists():
        raise PbpError(_("{path} already exists. Choose another name; nothing was changed.", path=path))
    try:
        write_whole(path, data)
    except OSError as error:
        raise PbpError(
            _("Cannot write {path}: {cause}. Choose another place.", path=path, cause=os_cause(error))
        ) from error


@click.command(help=say(_("Save the public story as one HTML file.")))
@click.argument("file", type=Path, required=False, help=say(_("By default, named after the game.")))
@FOLDER
def export(file: Path | None, folder: Path) -> None:
    with running.look_at_game(folder) as table:
        file = file or Path(status.story_name(table))
        _write_new(file, status.story_html(table))
    show(_("Saved {file}. It holds only what stood in the public thread.", file=file))


@click.command(help=say(_("Save the page on which players check the dice, as one HTML file.")))
@click.argument("file", type=Path, default="checker.html", help=say(_("By default, checker.html.")))
@LANG
def checker(file: Path, language: str | None) -> None:
    _write_new(file, proof.checker_page(language or system_language()))
    show(
        _(
            "Saved {file}. Attach it to a post, or host it and put its address in `checker` in the config.",
            file=file,
        )
    )


@click.command(help=say(_("Save the whole game in one file.")))
@click.argument("file", type=Path, help=say(_("Such as game.zip.")))
@FOLDER
def backup(file: Path, folder: Path) -> None:
    with running.look_at_game(folder) as table:
        _write_new(file, running.backup(table))
    show(_("Saved {file}. It holds hidden orders and future dice, so keep it from the players.", file=file))


@click.command(help=say(_("Unpack a backup, or take over a game.")))
@click.argument("file", type=Path, help=say(_("Such as game.zip.")))
@click.argument("folder", type=Path, metavar="DIR", help=say(_("A new folder.")))
def restore(file: Path, folder: Path) -> None:
    data, others = read_bytes(file, running.archive.MAX_UNPACKED), setup.games_in(folder.resolve().parent)
    inherited = asking(lambda confirmed: running.restore(data, folder, others=[] if confirmed else others))
    show(
        _("The game is now yours, in {folder}.", folder=folder)
        if inherited
        else _("The game is in {folder}.", folder=folder),
        _("Passwords are not in a backup: see `pbp login`."),
    )
    if inherited:
        show(running.archive.BACK_UP_NOW)
    show(_("Stop any other copy of it."))
    advise_scheduling(folder)


@click.command(help=say(_("Draft the notice that gives the game to another GM.")))
@click.argument("account", help=say(_('The new GM\'s forum account; "" takes an unposted notice back.')))
@FOLDER
def handover(account: str, folder: Path) -> None:
    with acting(folder) as table:
        gm.hand_over(table, account)
