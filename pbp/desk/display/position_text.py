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
_NO_LIMIT = 10**9


def _written(writer: Writer, template: str, **context: Any) -> str:
    return writer.post(template, dialect(_MARKUP), _NO_LIMIT, lambda part, parts: "", **context)[0].strip()


def order_help(writer: Writer, game: AnyGame, state: Any) -> Markup:
    return to_html(_written(writer, f"{game.name}/help.j2", state=state), dialect(_MARKUP))


def caption(writer: Writer, game: AnyGame, state: Any) -> list[str]:
    """The score or the wounds, line by line: a summary's position without its drawing and its help."""
    if not (board := game.board(state)):
        return []
    post = bbcode.parse(_written(writer, f"{game.name}/position.j2", before=state, state=state, board=board))
    pieces = (
        child if isinstance(child, str) else "\n" if child.tag in ("code", "spoiler") else child.text()
        for child in post.children
    )
    return [line for line in "".join(pieces).splitlines() if line.strip()]
