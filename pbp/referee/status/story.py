"""The game's public part as one HTML file that reads as a story."""

import re
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass
from datetime import datetime
from importlib.resources import files

from jinja2 import Environment, StrictUndefined
from markupsafe import Markup, escape

from pbp.dice.requests import COMMAND, TAG_NAME
from pbp.errors import PbpError
from pbp.forum.posts import Post
from pbp.language.text import visible
from pbp.referee.drafts.lost_posts import posts_of
from pbp.referee.orders.accounts import Accounts
from pbp.referee.proof.block import find_markers
from pbp.referee.proof.checker.page import checker_of
from pbp.referee.proof.seeds import split_seed
from pbp.referee.store.journal import PUBLIC, Draft, Version, load
from pbp.referee.store.table import Table
from pbp.referee.store.turn import Turn
from pbp.render.dialects import dialect
from pbp.render.preview import to_html, to_reading

_WHOLE = 10**9
_MOMENT = re.compile(r"\d\d:\d\d\b.{0,60}UTC")
_TITLE = r"(?:^(?:\[b\]|\*\*)[^\[*\n]*(?:\[/b\]|\*\*)\n)?(?:^\[(?:spoiler|details)[^\]\n]*\]\n*)?"
_PROOF = (
    r"(?:<strong>[^<]*</strong>)?(<details><summary>[^<]*</summary>\s*)?"
    r"<pre><code[^>]*>\s*pbp\sproof[^<]*</code></pre>(?(1)\s*</details>)"
)
"""As each kind of forum has it: in a spoiler, under a bold title, or both."""

_REQUEST = re.compile(
    rf"\[{TAG_NAME}\](?P<tagged>[^\[]+)\[/{TAG_NAME}\]|{COMMAND} (?P<given>[^\[\n]+)$", re.I | re.M
)


@dataclass(frozen=True)
class Passage:
    voice: str
    """`player`, `gm` or `referee`."""
    body: Markup
    author: str = ""
    remark: str = ""
    """A key under `[story]`."""
    proof: str = ""


def preview(draft: Draft) -> list[Markup]:
    """Each part as the forum will show it."""
    return [to_html(part, dialect(draft.dialect)) for part in draft.parts]


def story_name(table: Table) -> str:
    """A name that any system takes for a file."""
    words = re.sub(r'[\x00-\x1f<>:"/\\|?*]', " ", _title(table)).split()
    return (" ".join(words)[:80].strip(". ") or "story") + ".html"


def story_html(table: Table) -> str:
    turns = [table.turn_at(number) for number in range(table.turn.number + 1)]
    writer, language = table.writer(table.turn), table.config.language
    proofs = "\n".join(_proof(draft) for turn in turns for draft in turn.posted if draft.block)
    template = Environment(autoescape=True, undefined=StrictUndefined).from_string(
        files(__package__).joinpath("story.html").read_text("utf-8")
    )
    return template.render(
        title=_title(table),
        language=language,
        say=lambda key: writer.phrase("story", key),
        chapters=[(_heading(turn), list(_passages(table, turn))) for turn in turns],
        checker=checker_of(proofs, language) if proofs else "",
    )


def _title(table: Table) -> str:
    return table.config.title or table.writer(table.turn).label(table.game.name)


def _heading(turn: Turn) -> str:
    return turn.summary.outcome.title if turn.summary and turn.summary.outcome else ""


def _proof(draft: Draft) -> str:
    return "\n".join(draft.block.pieces(_WHOLE)) if draft.block else ""


def _passages(table: Table, turn: Turn) -> Iterator[Passage]:
    """Only what stood in the public thread."""
    told = [(one.at, _told(table, turn, one)) for one in turn.posted if one.kind in ("handover", "rolls")]
    yield from (passage for _, passage in sorted([*_talk(table, turn), *told], key=lambda dated: dated[0]))
    versions = [draft for _, draft in posts_of(table, turn.number)]
    for draft in versions:
        remark = "corrected" if draft is not versions[-1] else "correction" if versions[1:] else ""
        yield _told(table, turn, draft, remark)


def _talk(table: Table, turn: Turn) -> Iterator[tuple[datetime, Passage]]:
    """What the players and the GM wrote themselves, as they last had it."""
    accounts, names = Accounts(table, turn), {seat.who: seat.name for seat in turn.terms.players}
    standing: dict[str, tuple[datetime, Post]] = {}
    for _, data, *_ in table.record.versions(turn.number):
        version = load(Version, data)
        post = version.post
        if version.channel != PUBLIC:
            continue
        if version.gone:
            standing.pop(post.id, None)
        elif not (accounts.is_gm(post) and find_markers(post.text)):
            standing[post.id] = standing.get(post.id, (post.time or version.seen,))[0], post
        elif turn.number == 0 and find_markers(post.text)[0].game != table.id:
            standing.clear()  # All so far was of an earlier game in the same thread.
    # A post may have been both pasted and read from the forum.
    for moment, post in {
        (post.author, post.words.strip()): (at, post) for at, post in standing.values()
    }.values():
        words = split_seed(post.emphasised_words)[1].strip() if post.words.strip() else ""
        who, body = (
            accounts.player(post.author, post.author_id),
            to_reading(_with_dice_aside(words), dialect("bbcode")),
        )
        if words and who and turn.summary:
            yield moment, Passage("player", body, names[who])
        elif words and not who and accounts.is_gm(post):
            yield moment, Passage("gm", body, post.author)


def _with_dice_aside(words: str) -> str:
    def aside(found: re.Match[str]) -> str:
        return f"[i]({(found['tagged'] or found['given']).strip().replace(' # ', ': ')})[/i]"

    return _REQUEST.sub(aside, words)


def _told(table: Table, turn: Turn, draft: Draft, remark: str = "") -> Passage:
    """One of the referee's posts, without what only served to run the game."""
    lines = "\n\n".join(draft.parts).split("\n")
    text = "\n".join(line for line in lines if "pbp proof" in line or not find_markers(line))
    paragraphs = text.split("\n\n")
    deadlines = [
        at for at, one in enumerate(paragraphs) if _MOMENT.search(visible(one.strip().partition("\n")[0]))
    ]
    end = deadlines[-1] if draft.deadline and deadlines else len(paragraphs)
    text = "\n\n".join(paragraphs[:end])
    if help_text := _order_help(table, turn, draft):
        # In the opening post the rules of posting and of seeds follow it.
        rest = r"[\s\S]*" if draft.kind == "opening" and draft.deadline and deadlines else ""
        text = re.sub(rf"(?m){_TITLE}{re.escape(help_text)}{rest}", "", text)
    html = to_reading("\n\n".join([text, *paragraphs[end + 1 :]]), dialect(draft.dialect))
    body = re.sub(r"(?:<br>\s*)+$|(?<=<br><br>)(?:<br>)+", "", re.sub(_PROOF, "", html))
    if draft == turn.summary:  # The chapter has this heading already.
        heading = re.escape(escape(_heading(turn) or _title(table)))
        body = re.sub(rf"^<strong>[^<]*{heading}</strong>(?:<br>)+", "", body)
    return Passage("referee", Markup(body), remark=remark, proof=_proof(draft))


def _order_help(table: Table, turn: Turn, draft: Draft) -> str:
    """As the post would have it. Under templates that have changed since, it is not found, and stays."""
    if draft.outcome:
        state = load(table.game.state_type, draft.outcome.standing.state)
        with suppress(PbpError):
            return table.writer(turn, state).whole(
                f"{table.game.name}/help.j2", dialect(draft.dialect), state=state
            )
    return ""
