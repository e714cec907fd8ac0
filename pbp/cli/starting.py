"""Commands that begin something. What only one of them needs is loaded when it runs."""

from pathlib import Path
from typing import Any

import click

from pbp.cli.arguments import FOLDER, FOLDERS, HERE, LANG, acting, asking, whole_number
from pbp.cli.output import say, show
from pbp.cli.scheduling import advise_scheduling
from pbp.errors import PbpError
from pbp.files import read_toml
from pbp.messages import _, system_language
from pbp.referee import running, setup, status, tools

MAX_PORT = 65535


@click.command(help=say(_("Play a whole game offline and show its posts.")))
@click.argument("game", default="streetball", help=say(_("streetball (the default), war or freeform.")))
@click.option(
    "--dir", "folder", type=Path, metavar="DIR", help=say(_("Where to leave the game and thread.txt."))
)
@LANG
@click.option("--seed", default="", help=say(_("Other words give another game.")))
def demo(game: str, folder: Path | None, language: str | None, seed: str) -> None:
    import tempfile

    folder = folder or Path(tempfile.mkdtemp(prefix="pbp-demo-"))
    for post in tools.play_demo(game, folder, language or system_language(), seed or tools.DEMO_SEED):
        show(post)
    show(_("The thread is saved. Check its dice as any player could:"), language=language)
    show(f"    pbp verify {folder / tools.THREAD}")


@click.command(help=say(_("Open the GM's desk in the browser.")))
@FOLDERS
@click.option("--port", type=whole_number, default=0, metavar="NUMBER", help=say(_("0 picks a free one.")))
@click.option("--no-browser", is_flag=True, help=say(_("Only print the address.")))
def desk(folders: tuple[Path, ...], port: int, no_browser: bool) -> None:
    from pbp.desk.server import serve

    if port > MAX_PORT:
        raise click.BadParameter(say(_("should be at most {limit}.", limit=MAX_PORT)), param_hint="--port")
    serve(list(folders), port=port, open_browser=not no_browser)


@click.command(help=say(_("Make a game's folder and its opening post.")))
@click.argument("folder", type=Path, default=HERE, metavar="[DIR]", help=say(_("The new game's folder.")))
@click.option("--game", help=say(_("streetball (the default), war or freeform.")))
@click.option("--thread", metavar="URL", help=say(_("The public thread. Without it you paste.")))
@click.option("--engine", help=say(_("The forum's engine, if you paste: it decides the markup.")))
@click.option("--gm", metavar="ACCOUNT", help=say(_("Your name on the forum.")))
@click.option(
    "--player", multiple=True, metavar="NAME=ACCOUNT", help=say(_("Once a player. `NAME=` is a bot's seat."))
)
@LANG
@click.option("--title", help=say(_("The game's name in posts.")))
@click.option("--deadline", help=say(_('Such as "21:00" or "mon, thu 21:00".')))
@click.option("--timezone", help=say(_("Such as Europe/Moscow. By default, this computer's.")))
@click.option("--via", help=say(_("How orders come: public, messages, threads or gm-text.")))
@click.option("--login", is_flag=True, help=say(_("Log in as the GM, to read messages and to post.")))
@click.option("--config", type=Path, metavar="FILE", help=say(_("Take all settings from this file.")))
@click.option("--seed", default="", help=say(_("With --rehearsal: the same words give the same dice.")))
@click.option("--rehearsal", is_flag=True, help=say(_("A trial game, whose posts say so.")))
def init(folder: Path, config: Path | None, seed: str, rehearsal: bool, **options: Any) -> None:
    if seed and not rehearsal:
        raise PbpError(
            _(
                "A live game takes no seed: whoever guessed it would know every die. Leave --seed out, or"
                " add --rehearsal for a trial game."
            )
        )
    described = any(options.values())
    if config and described:
        raise PbpError(_("Give either --config or the options that describe the game, not both."))
    settings = read_toml(config) if config else None
    if described or not (config or (folder / setup.CONFIG).exists()):
        settings = _settings(options)
    thread, others = options["thread"] or "", setup.games_in(folder.resolve().parent)
    asking(lambda confirmed: running.require_free_thread(thread, [] if confirmed else others))
    running.create_game(folder, settings, seed=(seed or "rehearsal") if rehearsal else "")
    show(
        _(
            "Made the game in {folder}. Its opening post is in {drafts}.",
            folder=folder,
            drafts=folder / setup.DRAFTS,
        )
    )
    if settings and not config and not (options["player"] and options["gm"]):
        show(
            _(
                "Before you post it, put your own account and the players into {config}, then run `pbp "
                "draft`.",
                config=folder / setup.CONFIG,
            )
        )
    with acting(folder) as table:
        try:
            running.run(table)
        except PbpError as error:
            show(_("The thread cannot be read yet."), error)
        if table.via == "messages" and not table.config.logs_in:
            show(
                _(
                    "Orders come by private message. Paste them with `pbp import --private`, or let pbp read "
                    "them: `pbp login`."
                )
            )
        advise_scheduling(folder)


def _settings(options: dict[str, Any]) -> dict[str, Any]:
    from tzlocal import get_localzone_name

    game, language = options["game"] or "streetball", options["language"] or system_language()
    return {
        "game": game,
        "title": options["title"] or "",
        "language": language,
        "forum": {
            "gm": options["gm"] or "GM",
            "thread": options["thread"] or "",
            "engine": options["engine"] or "",
            "login": (options["gm"] or "") if options["login"] else "",
        },
        "orders": {"via": options["via"]} if options["via"] else {},
        "schedule": {
            "deadline": options["deadline"] or "21:00",
            "timezone": options["timezone"] or get_localzone_name() or "UTC",
        },
        "players": [_seat(text) for text in options["player"]] or running.sample_players(game, language),
    }


def _seat(text: str) -> dict[str, str]:
    name, named, account = text.partition("=")
    return {"name": name.strip(), "account": (account if named else name).strip()}


@click.command(help=say(_("Send a test notification.")))
@FOLDER
def notify(folder: Path) -> None:
    with running.look_at_game(folder) as table:
        status.send_test_notification(table)
    show(_("A test notification is sent."))
