"""Commands that need no game's folder."""

import sys
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from pbp.cli.arguments import HERE, Json, Lang, Language
from pbp.errors import PbpError

if TYPE_CHECKING:
    from pbp.forum.text import ReadingHints

Timezone = Annotated[str | None, typer.Option(help="The zone of the forum's dates, if its pages give none.")]


def _hints(timezone: str | None) -> "ReadingHints":
    from pbp.forum.profiles import Profiles
    from pbp.forum.text import ReadingHints
    from pbp.referee.setup import read_zone

    try:
        return ReadingHints(zone=read_zone(timezone) if timezone else None, profiles=Profiles(HERE))
    except ValueError as error:
        raise PbpError(str(error)) from None


def _print_json(value: object) -> None:
    import json

    print(json.dumps(value, ensure_ascii=False))


def verify(
    sources: Annotated[
        list[str], typer.Argument(metavar="URL|FILE...", help="The thread, or its saved pages in order.")
    ],
    commitment: Annotated[str, typer.Option(help="The opening post's commitment, if you noted it.")] = "",
    gm: Annotated[str, typer.Option(metavar="ACCOUNT", help="The account that opened the game.")] = "",
    cookies: Annotated[
        Path | None, typer.Option(help="A browser's cookies.txt, for a members' thread.")
    ] = None,
    timezone: Timezone = None,
) -> None:
    """Check every die and result in a public thread."""
    from pbp.referee.proof import verify as verify_posts
    from pbp.referee.tools import whole_thread

    for verdict in verify_posts(whole_thread(sources, _hints(timezone), cookies), commitment, gm):
        accounts = ", then ".join(verdict.accounts) or "unknown (the text names no authors)"
        print(f"Game {verdict.game}, rules {verdict.rules}.\nTrusted account: {accounts}")
        print(f"Trusted commitment: {', then '.join(verdict.commitments)}")
        for heading, lines in (
            ("Note", verdict.seeds + verdict.remarks),
            ("Not checked", verdict.unchecked),
            ("Warning", verdict.warnings),
        ):
            for line in lines:
                print(f"{heading}: {line}")
        beacon = f", {verdict.beacon_turns} of them with the beacon," if verdict.beacon_turns else ""
        turns = f"{verdict.turns} turn{'s' * (verdict.turns != 1)}"
        print(f"OK: {turns}{beacon} and {verdict.dice} {'die' if verdict.dice == 1 else 'dice'} verified.")


def check(
    words: Annotated[list[str], typer.Argument(metavar="TEXT", help="The post; - is standard input.")],
    name: Annotated[str, typer.Option("--as", metavar="NAME", help="Whose post it is.")],
    game: Annotated[str | None, typer.Option(help="streetball (the default), war or freeform.")] = None,
    folder: Annotated[
        Path | None, typer.Option("--dir", "-C", help="Use this game's cast and position.")
    ] = None,
    language: Lang = Language.en,
    as_json: Json = False,
) -> None:
    """Show how a post would be read."""
    from pbp.files import decode, read_bytes
    from pbp.referee.setup import RECORD
    from pbp.referee.tools import check_in_game, check_with_demo_cast

    text, result = decode(read_bytes(Path("-")), "The post") if words == ["-"] else " ".join(words), None
    if folder or (HERE / RECORD).exists():
        from pbp.referee.running import look_at_game

        with look_at_game(folder or HERE) as table:
            if game is None or game.lower() == table.game.name:
                result = check_in_game(table, name, text, language.value)
    result = result or check_with_demo_cast(game or "streetball", name, text, language.value)
    reading = result.reading
    if as_json:
        _print_json(
            {"status": reading.status, "order": reading.order, "problems": result.problems + result.warnings}
        )
        return
    print(
        {"ok": f"Order: {reading.order}", "unclear": "Unclear: the GM would be asked.", "none": "No order."}[
            reading.status
        ]
    )
    likely = dict.fromkeys(order for problem in reading.problems for order in problem.readings)
    for heading, lines in (
        ("", result.problems),
        ("Likely: ", likely),
        ("Warning: ", result.warnings),
        ("Dice: ", result.requests),
    ):
        for line in lines:
            print(f"{heading}{line}")
    if result.chance is not None:
        print(f"Chance of success: {float(result.chance):.0%}")


def read(
    source: Annotated[str, typer.Argument(metavar="URL|FILE")],
    url: Annotated[str | None, typer.Option(help="A saved page's address.")] = None,
    timezone: Timezone = None,
    as_json: Json = False,
) -> None:
    """Show what pbp sees on one page of a thread."""
    from pbp.referee.tools import one_page

    page = one_page(source, url, _hints(timezone))
    if not any(post.author for post in page.posts):
        raise PbpError(
            f"{source} is not a forum page or a paste that names its authors. Save the page as HTML."
        )
    posts = [
        {
            "id": post.id,
            "author": post.author,
            "author_id": post.author_id,
            "time": post.time.isoformat() if post.time else None,
            "edited": post.edited,
            "text": post.text,
        }
        for post in page.posts
    ]
    if as_json:
        _print_json({"engine": page.engine, "next_url": page.next_url, "posts": posts})
        return
    print(f"Engine: {page.engine}. Posts: {len(posts)}. Next page: {page.next_url or 'none'}")
    for post in posts:
        print(
            f"\n#{post['id']} {post['author']}, "
            f"{post['time'] or 'time unknown'}{', edited' if post['edited'] else ''}"
        )
        print(post["text"])


def _listed(value: object) -> str:
    return (
        ", ".join(f"{key}={item}" for key, item in value.items()) or "-"
        if isinstance(value, dict)
        else str(value)
    )


def try_(file: Path, language: Lang = Language.en, as_json: Json = False) -> None:
    """Play the rule cases in a file."""
    from textwrap import indent

    from pbp.referee.tools import try_cases

    results = []
    for trial in try_cases(file, None if as_json else language.value):
        results.append(not trial.faults)
        if as_json:
            _print_json({"name": trial.name, "after": trial.after})
        else:
            after = "; ".join(f"{key} {_listed(value)}" for key, value in (trial.after or {}).items())
            print(f"{'FAILED' if trial.faults else 'ok'}: {trial.name}")
            print(
                indent("\n".join(filter(None, [trial.working.strip(), after and f"After: {after}"])), "    ")
            )
        for fault in trial.faults:
            print(
                f"{trial.name}: {fault}" if as_json else f"    {fault}",
                file=sys.stderr if as_json else sys.stdout,
            )
    if not as_json:
        print(f"{sum(results)} of {len(results)} cases hold.")
    raise typer.Exit(0 if all(results) else 1)
