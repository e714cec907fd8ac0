"""Leaving games to the system's scheduler."""

import os
from pathlib import Path

import click

from pbp.cli.arguments import FOLDER, FOLDERS
from pbp.cli.output import say, show
from pbp.errors import PbpError
from pbp.messages import _
from pbp.referee import setup


@click.command(help=say(_("Have this computer run the games every five minutes, with pbp closed.")))
@click.argument(
    "action", type=click.Choice(("install", "remove", "status")), help=say(_("install, remove or status."))
)
@FOLDERS
@FOLDER
def schedule(action: str, folders: tuple[Path, ...], folder: Path) -> None:
    from pbp.scheduler import Job, system_scheduler

    scheduler, places = system_scheduler(), [path.resolve() for path in folders or [folder]]
    if action == "install" and (empty := [str(place) for place in places if not setup.games_in(place)]):
        raise PbpError(
            _(
                "There is no game in {folders}. Name a game's folder, or make one with `pbp init`.",
                folders=", ".join(empty),
            )
        )
    for place in places:
        job = Job(place)
        if action == "install":
            scheduler.install(job)
        elif action == "remove" and scheduler.state(job) != "off":
            scheduler.remove(job)
        state = scheduler.state(job)
        if state == "on":
            show(_("{place}: scheduled. It runs every five minutes while this computer is on.", place=place))
        elif state == "stale":
            show(
                _(
                    "{place}: scheduled for another copy of pbp, which may be gone. `pbp schedule "
                    "install` mends that.",
                    place=place,
                )
            )
        elif setup.is_game(place) and scheduler.state(Job(place.parent)) == "on":
            show(
                _(
                    "{place}: it runs with all the games in {folder}, which is scheduled.",
                    place=place,
                    folder=place.parent,
                )
            )
        else:
            show(_("{place}: not scheduled.", place=place))


def advise_scheduling(folder: Path) -> None:
    from pbp.scheduler import Cron, Job

    show(_('To run it unattended: pbp schedule install "{folder}"', folder=folder))
    if os.name == "posix":
        show(_("Or put this line into a crontab yourself:"))
        show(Cron.line(Job(folder.resolve())))
