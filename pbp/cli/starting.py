"""Commands that begin something."""

from pathlib import Path
from typing import Annotated, Any

import typer

from pbp.cli.arguments import HERE, Folder, Lang, Language, Place
from pbp.errors import PbpError


def demo(
    game: Annotated[str, typer.Argument(help="streetball, war or freeform.")] = "streetball",
    folder: Annotated[
        Path | None, typer.Option("--dir", help="Where to leave the game and thread.txt.")
    ] = None,
    language: Lang = Language.en,
    seed: Annotated[str, typer.Option(help="Other words give another game.")] = "",
) -> None:
    """Play a whole game offline and show its posts."""
    import tempfile

    from pbp.referee.tools import DEMO_SEED, THREAD, play_demo

    folder = folder or Path(tempfile.mkdtemp(prefix="pbp-demo-"))
    for post in play_demo(game, folder, language.value, seed or DEMO_SEED):
        print(post)
    print(f"The thread is saved. Check its dice as any player could:\n    pbp verify {folder / THREAD}")


def desk(
    folders: Annotated[
        list[Path] | None, typer.Argument(metavar="[DIR]...", help="Games, or folders that hold games.")
    ] = None,
    port: Annotated[int, typer.Option(min=0, max=65535, help="0 picks a free one.")] = 0,
    no_browser: Annotated[bool, typer.Option("--no-browser", help="Only print the address.")] = False,
) -> None:
    """Open the GM's desk in the browser."""
    from pbp.desk.server import serve

    serve(folders or [], port=port, open_browser=not no_browser)


def init(
    folder: Annotated[Path, typer.Argument(metavar="[DIR]", help="The new game's folder.")] = HERE,
    game: Annotated[str | None, typer.Option(help="streetball (the default), war or freeform.")] = None,
    thread: Annotated[
        str | None, typer.Option(metavar="URL", help="The public thread. Without it you paste.")
    ] = None,
    engine: Annotated[
        str | None, typer.Option(help="The forum's engine, if you paste: it decides the markup.")
    ] = None,
    gm: Annotated[str | None, typer.Option(metavar="ACCOUNT", help="Your name on the forum.")] = None,
    player: Annotated[
        list[str] | None, typer.Option(metavar="NAME=ACCOUNT", help="Once a player. `NAME=` is a bot's seat.")
    ] = None,
    language: Annotated[Language | None, typer.Option("--lang", case_sensitive=False)] = None,
    title: str | None = None,
    deadline: Annotated[str | None, typer.Option(help='Such as "21:00" or "mon, thu 21:00".')] = None,
    timezone: Annotated[
        str | None, typer.Option(help="Such as Europe/Moscow. By default, this computer's.")
    ] = None,
    via: Annotated[
        str | None, typer.Option(help="How orders come: public, messages, threads or gm-text.")
    ] = None,
    login: Annotated[
        bool, typer.Option("--login", help="Log in as the GM, to read messages and to post.")
    ] = False,
    config: Annotated[
        Path | None, typer.Option(metavar="FILE", help="Take all settings from this file.")
    ] = None,
    seed: Annotated[str, typer.Option(help="With --rehearsal: the same words give the same dice.")] = "",
    rehearsal: Annotated[bool, typer.Option("--rehearsal", help="A trial game, whose posts say so.")] = False,
) -> None:
    """Make a game's folder and its opening post."""
    from tzlocal import get_localzone_name

    from pbp.cli.arguments import acting
    from pbp.files import read_toml
    from pbp.referee.running import create_game, cron_line, run, sample_players
    from pbp.referee.setup import CONFIG, DRAFTS

    if seed and not rehearsal:
        raise PbpError(
            "A live game takes no seed: whoever guessed it would know every die. "
            "Leave --seed out, or add --rehearsal for a trial game."
        )
    described = any((game, thread, engine, gm, player, language, title, deadline, timezone, via, login))
    if config and described:
        raise PbpError("Give either --config or the options that describe the game, not both.")
    settings: dict[str, Any] | None = read_toml(config) if config else None
    if described or not (config or (folder / CONFIG).exists()):
        game, tongue = game or "streetball", (language or Language.en).value
        settings = {
            "game": game,
            "title": title or "",
            "language": tongue,
            "forum": {
                "gm": gm or "GM",
                "thread": thread or "",
                "engine": engine or "",
                "login": (gm or "") if login else "",
            },
            "orders": {"via": via} if via else {},
            "schedule": {
                "deadline": deadline or "21:00",
                "timezone": timezone or get_localzone_name() or "UTC",
            },
            "players": [_seat(text) for text in player] if player else sample_players(game, tongue),
        }
    create_game(folder, settings, seed=(seed or "rehearsal") if rehearsal else "")
    print(f"Made the game in {folder}. Its opening post is in {folder / DRAFTS}.")
    if settings and not config and not (player and gm):
        print(
            f"Before you post it, put your own account and the players into {folder / CONFIG}, "
            "then run `pbp draft`."
        )
    with acting(folder) as table:
        try:
            run(table)
        except PbpError as error:
            print(f"The thread cannot be read yet. {error}")
        if table.via == "messages" and not table.config.logs_in:
            print(
                "Orders come by private message. Paste them with `pbp import --private`, "
                "or let pbp read them: `pbp login`."
            )
        print(f"To run it unattended, add this line with `crontab -e`:\n{cron_line(folder)}")


def _seat(text: str) -> dict[str, str]:
    name, named, account = text.partition("=")
    return {"name": name.strip(), "account": (account if named else name).strip()}


def login(
    place: Place = None,
    folder: Folder = HERE,
    api_key: Annotated[bool, typer.Option("--api-key", help="Ask for a Discourse API key instead.")] = False,
) -> None:
    """Keep your forum password in a private file, and try it."""
    from pbp.cli.arguments import acting
    from pbp.referee.gm import log_in

    secret = typer.prompt("API key" if api_key else "Forum password", hide_input=True)
    with acting(place or folder) as table:
        log_in(table, secret, is_api_key=api_key)
        print("Logged in.")
