"""Commands that need no game's folder."""

import json
import sys
from pathlib import Path
from textwrap import indent

import click

from pbp.cli.arguments import HERE, JSON, LANG, TAKES_MINUS
from pbp.cli.output import remark, say, show
from pbp.errors import PbpError
from pbp.files import decode, read_bytes
from pbp.forum import profiles, text
from pbp.messages import Audience, Joined, _, system_language
from pbp.referee import proof, running, setup, tools

TIMEZONE = click.option("--timezone", help=say(_("The zone of the forum's dates, if its pages give none.")))
COOKIES = click.option(
    "--cookies", type=Path, metavar="FILE", help=say(_("A browser's cookies.txt, for a members' thread."))
)


def reading_hints(timezone: str | None) -> "text.ReadingHints":
    return text.ReadingHints(
        zone=setup.read_zone(timezone) if timezone else None, profiles=profiles.Profiles(HERE)
    )


def show_json(value: object) -> None:
    show(json.dumps(value, ensure_ascii=False))


@click.command(help=say(_("Check every die and result in a public thread.")))
@click.argument(
    "sources",
    nargs=-1,
    required=True,
    metavar="URL|FILE...",
    help=say(_("The thread, or its saved pages in order.")),
)
@click.option("--commitment", default="", help=say(_("The opening post's commitment, if you noted it.")))
@click.option("--gm", default="", metavar="ACCOUNT", help=say(_("The account that opened the game.")))
@COOKIES
@TIMEZONE
def verify(
    sources: tuple[str, ...], commitment: str, gm: str, cookies: Path | None, timezone: str | None
) -> None:
    posts = tools.whole_thread(sources, reading_hints(timezone), cookies)
    for verdict in proof.verify(posts, commitment, gm, Audience(system_language())):
        then = say(_(", then "))
        show(verdict.headline)
        for warning in verdict.warnings:
            show(_("Warning:"), warning)
        show()
        show(_("Game {game}, rules {rules}.", game=verdict.game, rules=verdict.rules))
        show(_("Trusted account:"), then.join(verdict.accounts) or _("unknown (the text names no authors)"))
        show(_("Trusted commitment:"), then.join(verdict.commitments))
        for note in verdict.seeds + verdict.remarks:
            show(_("Note:"), note)
        for what in verdict.unchecked:
            show(_("Not checked:"), what)
        for turn, account in verdict.accounts_of.items():
            show()
            show(_("The true account of turn {turn}:", turn=turn))
            show(account)


@click.command(context_settings=TAKES_MINUS, help=say(_("Show how a post would be read.")))
@click.argument(
    "words", nargs=-1, required=True, metavar="TEXT", help=say(_("The post; - is standard input."))
)
@click.option("--as", "name", required=True, metavar="NAME", help=say(_("Whose post it is.")))
@click.option("--game", help=say(_("streetball (the default), war or freeform.")))
@click.option(
    "--dir", "-C", "folder", type=Path, metavar="DIR", help=say(_("Use this game's cast and position."))
)
@LANG
@JSON
def check(
    words: tuple[str, ...],
    name: str,
    game: str | None,
    folder: Path | None,
    language: str | None,
    as_json: bool,
) -> None:
    language = language or ("en" if as_json else system_language())
    post, result = decode(read_bytes(Path("-")), _("The post")) if words == ("-",) else " ".join(words), None
    if folder or setup.is_game(HERE):
        with running.look_at_game(folder or HERE) as table:
            if game is None or game.lower() == table.game.name:
                result = tools.check_in_game(table, name, post, language)
    result = result or tools.check_with_demo_cast(game or "streetball", name, post, language)
    reading = result.reading
    if as_json:
        show_json(
            {
                "status": reading.status,
                "order": reading.order,
                "sure": reading.status == "ok" and reading.sure,
                "problems": result.problems + result.warnings,
            }
        )
        return
    verdicts = {
        "ok": _("Order: {order}", order=reading.order)
        if reading.sure
        else _("Likely order: {order}", order=reading.order),
        "unclear": _("Unclear: the GM would be asked."),
        "none": _("No order."),
    }
    likely = dict.fromkeys(order for problem in reading.problems for order in problem.readings)
    for heading, lines in (
        ("", [verdicts[reading.status], *result.problems]),
        (_("Likely:"), likely),
        (_("Warning:"), result.warnings),
        (_("Dice:"), result.requests),
        (_("Chance of success:"), [] if result.chance is None else [f"{float(result.chance):.0%}"]),
    ):
        for line in lines:
            show(heading, line, language=language)


@click.command(help=say(_("Show what pbp sees on one page of a thread.")))
@click.argument("source", metavar="URL|FILE")
@click.option("--url", help=say(_("A saved page's address.")))
@TIMEZONE
@JSON
def read(source: str, url: str | None, timezone: str | None, as_json: bool) -> None:
    page = tools.one_page(source, url, reading_hints(timezone))
    if not any(post.author for post in page.posts):
        raise PbpError(
            _(
                "{source} is not a forum page or a paste that names its authors. Save the page as HTML.",
                source=source,
            )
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
        show_json({"engine": page.engine, "next_url": page.next_url, "posts": posts})
        return
    show(
        _(
            "Engine: {engine}. Posts: {count}. Next page: {address}",
            engine=page.engine,
            count=len(posts),
            address=page.next_url or _("none"),
        )
    )
    for post in posts:
        details = (post["author"], post["time"] or _("time unknown"), _("edited") if post["edited"] else "")
        show(f"\n#{post['id']}", Joined(details, ", "))
        show(post["text"])


def _listed(value: object) -> str:
    return (
        ", ".join(f"{key}={item}" for key, item in value.items()) or "-"
        if isinstance(value, dict)
        else str(value)
    )


@click.command("try", help=say(_("Play the rule cases in a file.")))
@click.argument("file", type=Path)
@LANG
@JSON
def try_(file: Path, language: str | None, as_json: bool) -> None:
    language, results = language or system_language(), []
    for trial in tools.try_cases(file, None if as_json else language):
        results.append(not trial.faults)
        if as_json:
            show_json({"name": str(trial.name), "after": trial.after})
            for fault in trial.faults:
                remark(Joined((trial.name, fault), ": "))
            continue
        after = "; ".join(f"{key} {_listed(value)}" for key, value in (trial.after or {}).items())
        details = (trial.working.strip(), after and _("After: {values}", values=after), *trial.faults)
        show(_("FAILED:") if trial.faults else _("ok:"), trial.name, language=language)
        show(indent(say(Joined(details, "\n"), language=language), "    "))
    if not as_json:
        show(_("{held} of {count} cases hold.", held=sum(results), count=len(results)), language=language)
    sys.exit(0 if all(results) else 1)
