"""`pbp votes`: a count of any thread's votes."""

from pathlib import Path

import click

from pbp.cli.arguments import JSON, LANG, whole_number
from pbp.cli.output import remark, say, show
from pbp.cli.tools import COOKIES, reading_hints, show_json
from pbp.errors import PbpError
from pbp.messages import _, system_language
from pbp.referee import tools


@click.command(help=say(_("Count the votes in a thread.")))
@click.argument(
    "sources",
    nargs=-1,
    required=True,
    metavar="URL|FILE...",
    help=say(_("The thread, or its saved pages in order.")),
)
@click.option(
    "--players",
    default="",
    metavar="A,B,NEW=OLD",
    help=say(
        _('The living players. Put a name that holds = or a comma in "double quotes", or use --player.')
    ),
)
@click.option(
    "--player",
    "whole_names",
    multiple=True,
    metavar="NAME",
    help=say(_("One more player, whatever the name holds.")),
)
@click.option(
    "--alias", "aliases", multiple=True, metavar="NICKNAME=NAME", help=say(_("What else a player is called."))
)
@click.option("--options", "plans", is_flag=True, help=say(_("Tally a quest's [x] lines instead.")))
@click.option(
    "--from",
    "first",
    type=whole_number,
    default=1,
    metavar="POST",
    help=say(_("The first post to count, by its number from 1.")),
)
@click.option(
    "--markup",
    default="bbcode",
    metavar="DIALECT",
    help=say(_("The forum's markup, such as phpbb or discourse.")),
)
@COOKIES
@LANG
@JSON
def votes(
    sources: tuple[str, ...],
    players: str,
    whole_names: tuple[str, ...],
    aliases: tuple[str, ...],
    plans: bool,
    first: int,
    markup: str,
    cookies: Path | None,
    language: str | None,
    as_json: bool,
) -> None:
    if plans == bool(players or whole_names):
        raise PbpError(_('Give either the living players, as --players "A,B,C", or --options for a quest.'))
    seats = None if plans else tools.read_seats(players, whole_names)
    posts = tools.whole_thread(sources, reading_hints(None), cookies)
    counted = tools.count_votes(posts, seats, first, aliases) if seats else tools.count_plans(posts, first)
    if as_json:
        show_json(counted.as_json())
        return
    show(tools.count_post(counted, language or system_language(), markup))
    for line in counted.remarks():
        remark(line)
