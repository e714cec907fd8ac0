"""What several commands share."""

from collections.abc import Iterator
from contextlib import contextmanager
from enum import StrEnum
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

if TYPE_CHECKING:
    from pbp.referee.store import Table

HERE = Path()


class Language(StrEnum):
    en = "en"
    ru = "ru"


Folder = Annotated[Path, typer.Option("--dir", "-C", metavar="DIR", help="The game's folder.")]
Place = Annotated[
    Path | None, typer.Argument(metavar="[DIR]", help="The game's folder, as with --dir.", show_default=False)
]
Who = Annotated[str, typer.Argument(metavar="NAME", help="A character, or a group of enemies.")]
Reason = Annotated[str, typer.Option("--reason", help="Why. Players will read it in the summary.")]
Lang = Annotated[Language, typer.Option("--lang", case_sensitive=False, help="The language of the text.")]
Json = Annotated[bool, typer.Option("--json", help="Print JSON, for programs.")]


@contextmanager
def acting(folder: Path) -> Iterator["Table"]:
    """Open a game, and afterwards tell what happened and what comes next."""
    from pbp.referee.running import news, open_game
    from pbp.referee.status import next_step, overview, worded_ruling
    from pbp.referee.store import Ruling

    with open_game(folder) as table:
        number, earlier = table.turn.number, len(table.turn.all(Ruling))
        try:
            yield table
            turn = table.turn_at(number)
            for ruling in turn.all(Ruling)[earlier:]:
                words = worded_ruling(table, table.writer(turn, language="en"), turn, ruling)
                print(f"Ruling {ruling.number}: {words}")
        finally:
            for line in news(table):
                print(line)
        print(next_step(overview(table)))
