"""A game to learn on: no forum, and the demo's players, who post as soon as a turn opens."""

from datetime import timedelta
from pathlib import Path
from random import Random

from tzlocal import get_localzone_name

from pbp.forum.paste import write_post
from pbp.messages import Audience, _
from pbp.referee.intake.importing import import_posts
from pbp.referee.outbox.posting import approve
from pbp.referee.running.create import create_game
from pbp.referee.running.session import open_game
from pbp.referee.store.table import Clock, Table
from pbp.referee.tools.demo import DEMO_SEED, demo_settings, players_posts

_PLAYED = "practice posts"
"""The record's key for the last turn that the players have posted in."""


def start_practice(folder: Path, game: str, language: str, clock: Clock) -> None:
    """It is left with the first turn's orders in."""
    settings = demo_settings(game, language)
    settings["title"] = Audience(language).say(_("Practice game"))
    settings["schedule"]["timezone"] = get_localzone_name() or "UTC"
    create_game(folder, settings, seed=DEMO_SEED, clock=clock)
    with open_game(folder, clock) as table:
        table.record.remember(_PLAYED, 0)
        approve(table)
        play_along(table)


def is_practice(table: Table) -> bool:
    return table.record.recall(_PLAYED) is not None


def play_along(table: Table) -> None:
    turn = table.turn
    if is_practice(table) and turn.phase == "open" and table.record.recall(_PLAYED) < turn.number:
        # With a time of its own, a post that repeats an earlier turn's words is still a new one.
        time = table.now() + timedelta(seconds=turn.number)
        said = players_posts(table, Random(turn.number))
        if posts := "".join(write_post(account, time, text) for account, text in said):
            import_posts(table, [("posts", posts.encode())], private=table.via != "public")
        table.record.remember(_PLAYED, turn.number)
