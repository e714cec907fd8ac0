"""The GM's account on the forum."""

import sys
from pathlib import Path

import click

from pbp.cli.arguments import FOLDER, PLACE, acting
from pbp.cli.output import say, show
from pbp.messages import _
from pbp.referee import gm, running


@click.command(help=say(_("Try your forum password, and keep it in a private file.")))
@PLACE
@FOLDER
@click.option("--api-key", is_flag=True, help=say(_("Ask for a Discourse API key instead.")))
@click.option("--user-key", is_flag=True, help=say(_("On Discourse, approve pbp in your browser instead.")))
def login(place: Path | None, folder: Path, api_key: bool, user_key: bool) -> None:
    game = place or folder
    if user_key:
        code = _approved_in_browser(game)
        with acting(game) as table:
            gm.log_in_with_code(table, code)
    else:
        secret = click.prompt(say(_("API key") if api_key else _("Forum password")), hide_input=True)
        with acting(game) as table:
            gm.log_in(table, secret, "api_key" if api_key else "password")
    show(_("Logged in."))


def _approved_in_browser(game: Path) -> str:
    with running.open_game(game) as table:
        request = gm.key_request(table)
    show(_("Open this link in the browser where you are logged in, and approve pbp:"))
    show(request.url)
    code = str(click.prompt(say(_("The code that Discourse then shows"))))
    while not request.is_whole(code) and (line := sys.stdin.readline().strip()):
        code += line
    return code


@click.command("clear-inbox", help=say(_("On phpBB, delete this game's messages that pbp has recorded.")))
@PLACE
@FOLDER
def clear_inbox(place: Path | None, folder: Path) -> None:
    with acting(place or folder) as table:
        show(
            _(
                "Messages deleted from the forum: {count}. The game's record keeps their text.",
                count=gm.clear_inbox(table),
            )
        )
