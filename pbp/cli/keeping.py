"""Commands about the game as a whole: its history, and moving it."""

from pathlib import Path
from typing import Annotated

import typer

from pbp.cli.arguments import HERE, Folder, acting
from pbp.errors import PbpError


def history(
    turn: Annotated[int | None, typer.Argument(min=0, help="Show this turn's post in full.")] = None,
    folder: Folder = HERE,
) -> None:
    """List the posted turns, or show one."""
    from pbp.referee.drafts import last_word, posts_of
    from pbp.referee.running import look_at_game

    with look_at_game(folder) as table:
        if turn is not None:
            posts = posts_of(table, turn) if turn < table.turn.number else []
            if not posts:
                raise PbpError(f"Turn {turn} has not been posted. `pbp history` lists those that have.")
            print("\n\n".join(part for _, draft in posts for part in draft.parts))
            return
        for number in range(1, table.turn.number):
            if (posted := last_word(table, number)) and posted.block and posted.outcome:
                print(f"{number}. {posted.outcome.title}{' (corrected)' * (posted.kind == 'erratum')}")
                for lines in (posted.block.orders, posted.block.dice, posted.block.rulings):
                    print("".join(f"    {key}: {value}\n" for key, value in lines.items()), end="")


def _write_new(path: Path, data: str | bytes) -> None:
    from pbp.files import write_whole

    if path.exists():
        raise PbpError(f"{path} already exists. Choose another name; nothing was changed.")
    try:
        write_whole(path, data)
    except OSError as error:
        raise PbpError(f"Cannot write {path}: {error.strerror}. Choose another place.") from error


def export(file: Annotated[Path, typer.Argument(help="Such as story.html.")], folder: Folder = HERE) -> None:
    """Save the public story as one HTML file."""
    from pbp.referee.running import look_at_game
    from pbp.referee.status import story_html

    with look_at_game(folder) as table:
        _write_new(file, story_html(table))
    print(f"Saved {file}. It holds only what stood in the public thread.")


def backup(file: Annotated[Path, typer.Argument(help="Such as game.zip.")], folder: Folder = HERE) -> None:
    """Save the whole game in one file."""
    from pbp.referee.running import archive, look_at_game

    with look_at_game(folder) as table:
        _write_new(file, archive.backup(table))
    print(f"Saved {file}. It holds hidden orders and future dice, so keep it from the players.")


def restore(file: Path, folder: Annotated[Path, typer.Argument(metavar="DIR", help="A new folder.")]) -> None:
    """Unpack a backup, or take over a game."""
    from pbp.files import read_bytes
    from pbp.referee.running import archive, cron_line

    inherited = archive.restore(read_bytes(file, archive.MAX_UNPACKED), folder)
    print(
        f"The game is {'now yours, ' if inherited else ''}in {folder}. Passwords are not in a backup: "
        "see `pbp login`."
    )
    print(f"Stop any other copy of it, then add this line with `crontab -e`:\n{cron_line(folder)}")


def handover(
    account: Annotated[
        str, typer.Argument(help='The new GM\'s forum account; "" takes an unposted notice back.')
    ],
    folder: Folder = HERE,
) -> None:
    """Draft the notice that gives the game to another GM."""
    from pbp.referee.gm import hand_over

    with acting(folder) as table:
        hand_over(table, account)
