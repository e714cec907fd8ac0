"""Each player's posts beside their reading, and the GM's answers."""

from contextlib import suppress
from functools import partial
from typing import Any

from flask import request

from pbp.desk.display.player_posts import posts_by_player
from pbp.desk.web.forms import form_text
from pbp.desk.web.game_pages import (
    Act,
    next_page,
    require_same_stamp,
)
from pbp.desk.web.sections import Section
from pbp.desk.web.wording import language, tell
from pbp.errors import PbpError
from pbp.messages import _
from pbp.referee.gm import actors_named, rulings
from pbp.referee.orders import Accounts, read_posts
from pbp.referee.status import Overview, worded_order, worded_reasons
from pbp.referee.store import Table
from pbp.referee.turns import current_slots


def _context(table: Table, view: Overview) -> dict[str, Any]:
    turn, game = table.turn, table.game
    writer = table.writer(turn, language=language())
    versions, accounts = read_posts(table, turn), Accounts(table, turn)
    strangers = (one.version.post for one in versions if not one.content.who)

    def in_words(who: str, canonical: str) -> str:
        with suppress(PbpError):
            return worded_order(table, writer, turn.state, who, game.parse_order(turn.state, who, canonical))
        return canonical

    return {
        "posts": posts_by_player(versions),
        "strangers": sorted({post.author for post in strangers if post.author and not accounts.is_gm(post)}),
        "groups": list(dict.fromkeys(name for one in view.entrants for name in one.slot.actor.groups)),
        "in_words": in_words,
        "worded_reasons": worded_reasons,
        "last_version": table.record.last_version(),
    }


def _require_posts_seen(table: Table, name: str) -> None:
    """A ruling settles all that the character has posted so far, so the GM must have seen all of it."""
    require_same_stamp(table)
    current_slots(table)
    whose = actors_named(table, table.turn, name)
    seen = request.form.get("seen", 0, type=int)
    if any(one.number > seen and one.content.who in whose for one in read_posts(table, table.turn)):
        raise PbpError(
            _(
                "{name} has posted or edited since this page was shown, so nothing was changed. "
                "Read it, then decide.",
                name=name,
            )
        )


def _order(table: Table) -> str:
    _require_posts_seen(table, form_text("who"))
    rulings.enter_order(
        table, form_text("who"), form_text("reading") or form_text("text"), form_text("reason")
    )
    tell(_("The order is entered: {name}.", name=form_text("who")))
    return next_page(table)


def _answer(table: Table, *, accept: bool) -> str:
    _require_posts_seen(table, who := form_text("who"))
    rulings.answer(table, who, accept=accept, reason=form_text("reason"))
    tell(
        _("The late order counts: {name}.", name=who)
        if accept
        else _("The post is set aside: {name}.", name=who)
    )
    return next_page(table)


SECTION = Section[Act](
    "turn/orders.html",
    {"order": _order, "accept": partial(_answer, accept=True), "refuse": partial(_answer, accept=False)},
    _context,
)
