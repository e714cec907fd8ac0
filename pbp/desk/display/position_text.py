"""What a game's own templates say of a position, for the pages that show one."""

from typing import Any

from markupsafe import Markup

from pbp.games.protocol import AnyGame
from pbp.language.text import bbcode
from pbp.render.dialects import dialect
from pbp.render.preview import to_html
from pbp.render.writer import Writer

_MARKUP = "xenforo"
"""Any dialect would do that has both code blocks and spoilers."""


def as_html(writer: Writer, template: str, /, **context: Any) -> Markup:
    return to_html(writer.whole(template, dialect(_MARKUP), **context), dialect(_MARKUP))


def caption(writer: Writer, game: AnyGame, state: Any) -> list[str]:
    """The score or the wounds, line by line: a summary's position without its drawing and its help."""
    if not (board := game.board(state)):
        return []
    post = bbcode.parse(
        writer.whole(f"{game.name}/position.j2", dialect(_MARKUP), before=state, state=state, board=board)
    )
    pieces = (
        child if isinstance(child, str) else "\n" if child.tag in ("code", "spoiler") else child.text()
        for child in post.children
    )
    return [line for line in "".join(pieces).splitlines() if line.strip()]
