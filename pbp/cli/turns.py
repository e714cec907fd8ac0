"""The commands of an ordinary turn."""

import sys
import time
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path

import click

from pbp.cli.arguments import FOLDER, FOLDERS, PLACE, acting
from pbp.cli.output import remark, say, show
from pbp.errors import PbpError
from pbp.files import read_bytes
from pbp.messages import _, ngettext
from pbp.referee import intake, running, setup, status


def _games(places: Sequence[Path]) -> list[Path]:
    """A place with no game stays in the list, to be reported."""
    return list(dict.fromkeys(game for place in places for game in setup.games_in(place) or [place]))


def _show_report(report: "running.Report") -> None:
    for message in report.news:
        show(f"{report.folder}:", message)
    if report.error:
        remark(
            "pbp:",
            "" if str(report.error).startswith(str(report.folder)) else f"{report.folder}:",
            report.error,
        )


@click.command(help=say(_("Do whatever is due, once. For cron.")))
@FOLDERS
@FOLDER
def run(folders: tuple[Path, ...], folder: Path) -> None:
    failed, due = False, [game for game in _games(folders or [folder]) if not running.is_idle(game)]
    for report in running.run_folders(due) if due else ():
        _show_report(report)
        failed |= report.error is not None
    sys.exit(int(failed))


@click.command(help=say(_("Keep doing whatever is due, until Ctrl+C.")))
@FOLDERS
@FOLDER
def watch(folders: tuple[Path, ...], folder: Path) -> None:
    games = _games([path.resolve() for path in folders or [folder]])
    if missing := [str(path) for path in games if not setup.is_game(path)]:
        raise PbpError(
            _(
                "There is no game in {folders}. Name a game's folder, or make one with `pbp init`.",
                folders=", ".join(missing),
            )
        )
    with running.Watcher(_show_report) as watcher, suppress(KeyboardInterrupt):
        show(
            ngettext(
                "Watching {count} game. Ctrl+C stops.", "Watching {count} games. Ctrl+C stops.", len(games)
            )
        )
        for path in games:
            watcher.watch(path)
        while True:
            time.sleep(3600)


@click.command("status", help=say(_("Show who is in, what is unclear and what to do next.")))
@PLACE
@FOLDER
@click.option("--orders", is_flag=True, help=say(_("Show hidden orders too.")))
def status_(place: Path | None, folder: Path, orders: bool) -> None:
    games = _games([place or folder])
    for game in games:
        text = (not orders and status.kept_status(game)) or running.fresh_status(game, show_hidden=orders)
        show(text if games == [place or folder] else f"{game}\n{text}\n")


@click.command("import", help=say(_("Take in saved pages or pasted posts.")))
@click.argument(
    "files",
    type=Path,
    nargs=-1,
    required=True,
    metavar="FILE...",
    help=say(_("Saved pages or pasted text; - is standard input.")),
)
@FOLDER
@click.option("--private/--public", default=None, help=say(_("Private messages, or the public thread.")))
@click.option(
    "--as", "author", default="", metavar="NAME", help=say(_("Whose text it is, if it names nobody."))
)
def import_(files: tuple[Path, ...], folder: Path, private: bool | None, author: str) -> None:
    sources = [(str(path), read_bytes(path)) for path in files]
    with acting(folder) as table:
        taken = intake.import_posts(table, sources, private=private, author=author)
        show(
            _("New or changed posts: {count}.", count=taken.new)
            if taken.new
            else _("No new posts from players for this turn.")
        )
        if taken.earlier:
            show(_("Written before this turn opened, and not counted in it: {count}.", count=taken.earlier))
        if "" in taken.strangers:
            show(_("The text before the first author's name was ignored. If it is a post, add --as NAME."))
        if strangers := sorted(taken.strangers - {""}):
            show(_("Not on the roster, so ignored: {names}.", names=", ".join(strangers)))
