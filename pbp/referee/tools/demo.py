"""A whole game, offline: invented players post, and the real referee does the rest."""

from collections import defaultdict
from collections.abc import Iterator
from contextlib import suppress
from datetime import UTC, datetime, timedelta
from itertools import chain
from pathlib import Path
from random import Random
from typing import Any

from pbp.errors import PbpError
from pbp.files import write_whole
from pbp.forum.paste import write_post
from pbp.games.registry import load_game
from pbp.messages import _
from pbp.referee.drafts.roll_answers import fixed_lines
from pbp.referee.gm.rulings import enter_order, override
from pbp.referee.gm.timing import close_now
from pbp.referee.intake.importing import import_posts
from pbp.referee.running.create import create_game, sample_players
from pbp.referee.running.session import look_at_game, open_game
from pbp.referee.setup.layout import CONFIG, RECORD
from pbp.referee.store.table import Table
from pbp.referee.turns.progress import current_slots
from pbp.render.dialects import dialect

THREAD = "thread.txt"
DEMO_SEED = "demo 11"
MAX_TURNS = 200
_GM = {"en": "GM", "ru": "Мастер"}


class _Forum:
    """The demo's thread and its clock."""

    def __init__(self) -> None:
        self.now = datetime(2027, 1, 4, 6, tzinfo=UTC)
        self.posts: list[str] = []

    def add(self, author: str, text: str) -> str:
        self.now += timedelta(minutes=47)
        self.posts.append(write_post(author, self.now, text))
        return self.posts[-1]


def demo_settings(game: str, language: str) -> dict[str, Any]:
    return {
        "game": game,
        "language": language,
        "forum": {"gm": _GM[language]},
        "orders": {"via": "public"},
        "schedule": {
            "deadline": "21:00",
            "timezone": "Europe/Moscow" if language == "ru" else "UTC",
            "remind_before": "0m",
        },
        "players": sample_players(game, language),
        "options": dict(load_game(game).sample(language).options),
    }


def play_demo(game: str, folder: Path, language: str, seed: str = DEMO_SEED) -> Iterator[str]:
    """Yields each post, and leaves the game and its public thread in `folder`."""
    _clear(folder)
    forum, whim = _Forum(), Random(seed)
    create_game(folder, demo_settings(game, language), seed=seed, clock=lambda: forum.now)
    with open_game(folder, lambda: forum.now) as table:
        table.record.remember("demo", True)
        while (summary := table.turn.waiting("opening", "summary")) and table.turn.number <= MAX_TURNS:
            posts = [forum.add(_GM[language], part) for part in summary.parts]
            _paste(table, posts)
            yield from posts
            if deadline := table.turn.deadline:
                said = chain(_gms_post(table), _seed_posts(table), players_posts(table, whim))
                if table.via != "public":
                    _send_privately(table, forum.now, said)
                posts = [forum.add(author, text) for author, text in said]
                if table.game.told_in_prose:
                    posts = _gms_turn(table, forum, posts)
                forum.now = deadline + timedelta(minutes=1)
                if posts:
                    _paste(table, posts)
                if table.turn.phase == "open":
                    close_now(table)
                yield from posts
                forum.now += timedelta(hours=9)
        write_whole(folder / THREAD, "\n".join(forum.posts))
        if table.turn.phase != "over":
            raise PbpError(
                _(
                    "The demo stopped at turn {turn}. `pbp status {folder}` shows why.",
                    turn=table.turn.number,
                    folder=folder,
                )
            )


def _paste(table: Table, posts: list[str]) -> None:
    import_posts(table, [(THREAD, "\n".join(posts).encode())])


def _send_privately(table: Table, now: datetime, said: Iterator[tuple[str, str]]) -> None:
    if messages := "".join(write_post(author, now + timedelta(seconds=1), text) for author, text in said):
        import_posts(table, [(THREAD, messages.encode())], private=True)


def _gms_post(table: Table) -> Iterator[tuple[str, str]]:
    if table.game.told_in_prose:
        with suppress(PbpError):  # A game need not give its GM any lines.
            if text := table.writer(table.turn).plain(
                f"{table.game.name}/demo_gm.j2", state=table.turn.state
            ):
                yield table.config.forum.gm, text


def _gms_turn(table: Table, forum: _Forum, posts: list[str]) -> list[str]:
    """Answer the dice and keep the sheets, while the turn is open. Returns the turn's posts so far."""
    _paste(table, posts)
    totals: dict[str, list[int]] = defaultdict(list)
    for line in fixed_lines(table, current_slots(table)):
        totals[line.who] += line.rolled.totals if line.rolled else ()
    for field in table.game.demo_changes(table.turn.state, table.config.language, totals):
        override(table, field.who, field.key, field.value)
    answer = table.turn.waiting("rolls")
    return posts + [forum.add(table.config.forum.gm, part) for part in (answer.parts if answer else ())]


def _seed_posts(table: Table) -> Iterator[tuple[str, str]]:
    turn = table.turn
    if turn.opened.standing.seeding:
        for number, seat in enumerate(turn.terms.players[:2], 1):
            yield seat.account, table.writer(turn).phrase("demo", f"seed_{number}")


def players_posts(table: Table, whim: Random) -> Iterator[tuple[str, str]]:
    turn = table.turn
    writer, accounts = table.writer(turn), {seat.who: seat.account for seat in turn.terms.players}
    for who, order in table.game.demo_orders(turn.state, whim).items():
        if who in accounts:
            context = {"state": turn.state, "who": who, "order": order, "variant": whim.randrange(1000)}
            template = f"{table.game.name}/demo_post.j2"
            if table.game.markup:
                yield accounts[who], writer.marked_up(template, dialect("bbcode"), **context)
            else:
                yield accounts[who], writer.plain(template, **context).strip()
        else:
            enter_order(table, who, str(order))


def _clear(folder: Path) -> None:
    """An earlier demo may be replaced; a real game never is."""
    if (folder / RECORD).is_file():
        with look_at_game(folder) as table:
            is_demo = table.record.recall("demo")
        if is_demo:
            for name in (RECORD, CONFIG, THREAD):
                (folder / name).unlink(missing_ok=True)
    elif (folder / THREAD).exists():
        raise PbpError(
            _(
                "{folder} already has a {name}. Choose another folder; nothing was changed.",
                folder=folder,
                name=THREAD,
            )
        )
