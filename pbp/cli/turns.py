"""The commands of an ordinary turn."""

import sys
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from pbp.cli.arguments import HERE, Folder, Place, acting

if TYPE_CHECKING:
    from pbp.referee.running import Report

Folders = Annotated[
    list[Path] | None, typer.Argument(metavar="[DIR]...", help="Games, or folders that hold games.")
]
Which = Annotated[
    str,
    typer.Option(
        "--draft",
        metavar="KIND",
        help="Which draft, if several wait: a kind, such as reminder, or a revision.",
    ),
]


def _games(places: list[Path]) -> list[Path]:
    """A place with no game stays in the list, to be reported."""
    from pbp.referee.setup import games_in

    return list(dict.fromkeys(game for place in places for game in games_in(place) or [place]))


def _print_report(report: "Report") -> None:
    # In one write, since games report from several threads.
    print("".join(f"{report.folder}: {line}\n" for line in report.news), end="", flush=True)
    if report.error:
        where = "" if str(report.error).startswith(str(report.folder)) else f"{report.folder}: "
        print(f"pbp: {where}{report.error}", file=sys.stderr, flush=True)


def run(folders: Folders = None, folder: Folder = HERE) -> None:
    """Do whatever is due, once. For cron."""
    from concurrent.futures import ThreadPoolExecutor

    from pbp.referee.running import WORKERS, run_folder

    failed = False
    with ThreadPoolExecutor(WORKERS) as pool:
        for report in pool.map(run_folder, _games(folders or [folder])):
            _print_report(report)
            failed |= report.error is not None
    raise typer.Exit(int(failed))


def watch(folders: Folders = None, folder: Folder = HERE) -> None:
    """Keep doing whatever is due, until Ctrl+C."""
    import time
    from contextlib import suppress

    from pbp.errors import PbpError
    from pbp.referee.running import Watcher
    from pbp.referee.setup import RECORD

    games = _games([path.resolve() for path in folders or [folder]])
    if missing := [str(path) for path in games if not (path / RECORD).is_file()]:
        raise PbpError(
            f"There is no game in {', '.join(missing)}. Name a game's folder, or make one with `pbp init`."
        )
    with Watcher(_print_report) as watcher, suppress(KeyboardInterrupt):
        print(f"Watching {len(games)} game{'s' * (len(games) > 1)}. Ctrl+C stops.", flush=True)
        for path in games:
            watcher.watch(path)
        while True:
            time.sleep(3600)


def status(
    place: Place = None,
    folder: Folder = HERE,
    orders: Annotated[bool, typer.Option("--orders", help="Show hidden orders too.")] = False,
) -> None:
    """Show who is in, what is unclear and what to do next."""
    from pbp.referee.status import kept_status

    games = _games([place or folder])
    for game in games:
        text = None if orders else kept_status(game)
        if text is None:
            from pbp.referee.running import fresh_status

            text = fresh_status(game, show_hidden=orders)
        print(text if games == [place or folder] else f"{game}\n{text}\n")


def import_(
    files: Annotated[
        list[Path], typer.Argument(metavar="FILE...", help="Saved pages or pasted text; - is standard input.")
    ],
    folder: Folder = HERE,
    private: Annotated[
        bool | None,
        typer.Option(
            "--private/--public", help="Private messages, or the public thread.", show_default=False
        ),
    ] = None,
    author: Annotated[
        str, typer.Option("--as", metavar="NAME", help="Whose text it is, if it names nobody.")
    ] = "",
) -> None:
    """Take in saved pages or pasted posts."""
    from pbp.files import read_bytes
    from pbp.referee.intake import import_posts

    sources = [(str(path), read_bytes(path)) for path in files]
    with acting(folder) as table:
        intake = import_posts(table, sources, private=private, author=author)
        print(
            f"New or changed posts: {intake.new}."
            if intake.new
            else "No new posts from players for this turn."
        )
        if intake.earlier:
            print(f"Written before this turn opened, and not counted in it: {intake.earlier}.")
        if "" in intake.strangers:
            print("The text before the first author's name was ignored. If it is a post, add --as NAME.")
        if strangers := sorted(intake.strangers - {""}):
            print(f"Not on the roster, so ignored: {', '.join(strangers)}.")


def draft(
    place: Place = None,
    folder: Folder = HERE,
    now: Annotated[bool, typer.Option("--now", help="Close the turn now; missing orders hold.")] = False,
    prose: Annotated[
        str | None, typer.Option(metavar="TEXT", help="Your own words for the top of the summary.")
    ] = None,
    prose_file: Annotated[Path | None, typer.Option(metavar="FILE", help="The same, from a file.")] = None,
    which: Which = "",
) -> None:
    """Show the draft to post. Remarks go to standard error."""
    from pbp.files import decode, read_bytes
    from pbp.referee.gm import close_now, set_prose
    from pbp.referee.outbox import shown_draft
    from pbp.referee.running import open_game
    from pbp.referee.status import overview, posting_advice, status_text
    from pbp.referee.turns import advance

    if prose_file:
        prose = decode(read_bytes(prose_file), str(prose_file))
    with open_game(place or folder) as table:
        if prose is not None:
            set_prose(table, prose)
        if now:
            close_now(table)
        advance(table)
        first = next(iter(table.turn.pending), None)
        aside = first is not None and first.kind in ("reminder", "question")
        # Whoever expects the summary may paste what they get, so a private question is shown only by name.
        if not which and (first is None or first.to or (aside and (now or prose is not None))):
            print(f"No summary is drafted yet.\n{status_text(table, overview(table))}", file=sys.stderr)
            if first:
                print(
                    f"A {first.kind} is drafted: `pbp draft --draft {first.kind}` shows it.", file=sys.stderr
                )
            raise typer.Exit(0 if prose is not None and not now else 1)
        chosen = shown_draft(table, which)
        if aside and not which:
            print(f"No summary is drafted yet. This is a {chosen.kind}:", file=sys.stderr, flush=True)
        if table.turn.has_left(chosen):
            print(f"Next: {posting_advice(table, chosen)}", file=sys.stderr, flush=True)
        if table.turn.in_transit(chosen) and not which:
            raise typer.Exit(1)
        for number in table.turn.parts_left(chosen):
            if len(chosen.parts) > 1:
                print(
                    f"Part {number} of {len(chosen.parts)}; post each by itself:", file=sys.stderr, flush=True
                )
            print(chosen.parts[number - 1], flush=True)
        if chosen.to:
            print(f"PRIVATE: send this to {chosen.to} only.", file=sys.stderr)


def approve(
    place: Place = None,
    folder: Folder = HERE,
    post: Annotated[bool, typer.Option("--post", help="Post it through your forum account.")] = False,
    which: Which = "",
) -> None:
    """Mark the draft as posted, or post it."""
    from pbp.referee.outbox import posting

    with acting(place or folder) as table:
        (posting.post if post else posting.approve)(table, which)
