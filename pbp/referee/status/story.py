"""The game so far, turn by turn, and its public part as one HTML file."""

from collections.abc import Iterator
from dataclasses import dataclass
from importlib.resources import files

from jinja2 import Environment, StrictUndefined
from markupsafe import Markup

from pbp.referee.orders.readings import read_posts
from pbp.referee.store.journal import PUBLIC, Draft
from pbp.referee.store.table import Table
from pbp.referee.store.turn import Turn
from pbp.render.dialects import dialect
from pbp.render.preview import to_html


@dataclass(frozen=True)
class Passage:
    author: str
    """Empty for the referee's own posts."""
    body: Markup


def preview(draft: Draft) -> list[Markup]:
    """Each part as the forum will show it."""
    return [to_html(part, dialect(draft.dialect)) for part in draft.parts]


def _passages(table: Table, turn: Turn) -> Iterator[Passage]:
    """Only what stood in the public thread."""
    told = [draft for draft in turn.posted if draft.kind in ("erratum", "handover")]
    yield from (Passage("", part) for draft in told for part in preview(draft))
    if not turn.summary:
        return
    names = {seat.who: seat.name for seat in turn.terms.players}
    latest = {one.version.post.id: one for one in read_posts(table, turn) if one.version.channel == PUBLIC}
    for one in latest.values():
        words = one.version.post.words.strip()
        if one.content.who in names and one.content.text and words and not one.version.gone:
            yield Passage(names[one.content.who], to_html(words, dialect("bbcode")))
    yield from (Passage("", part) for part in preview(turn.summary))


def story_html(table: Table) -> str:
    turns = map(table.turn_at, range(table.turn.number + 1))
    template = Environment(autoescape=True, undefined=StrictUndefined).from_string(
        files(__package__).joinpath("story.html").read_text("utf-8")
    )
    return template.render(
        title=table.config.title or table.writer(table.turn).label(table.game.name),
        language=table.config.language,
        passages=[passage for turn in turns for passage in _passages(table, turn)],
    )
