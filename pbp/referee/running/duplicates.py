"""Two live copies of one game, or two games on one thread, would each answer the same players."""

from collections.abc import Callable, Iterable
from contextlib import suppress
from pathlib import Path

from pbp.errors import PbpError, Unconfirmed
from pbp.forum.addresses import without_session
from pbp.messages import _
from pbp.referee.running.session import look_at_game
from pbp.referee.store.table import Table


def require_free_thread(thread: str, others: Iterable[Path]) -> None:
    def plays_there(table: Table) -> bool:
        live = table.turn.phase != "over" and not table.archived
        return live and _place(table.config.forum.thread) == _place(thread)

    if thread and (title := _title_of(others, plays_there)):
        raise Unconfirmed(
            _(
                'The game "{title}" is already played in this thread. With a second one, every order there '
                "will be read by both.",
                title=title,
            )
        )


def require_only_copy(game_id: str, others: Iterable[Path]) -> None:
    if title := _title_of(others, lambda table: table.id == game_id):
        raise Unconfirmed(
            _(
                'This game is already here, as "{title}". The backup will become a second copy, and you '
                "should then archive or delete one of the two.",
                title=title,
            )
        )


def _place(thread: str) -> str:
    return without_session(thread).partition("://")[2].removeprefix("www.").rstrip("/").casefold()


def _title_of(folders: Iterable[Path], fits: Callable[[Table], bool]) -> str:
    for folder in folders:
        with suppress(PbpError), look_at_game(folder) as table:
            if fits(table):
                return table.config.title or table.writer(table.turn).label(table.game.name)
    return ""
