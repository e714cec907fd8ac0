"""The Turn page: the board, each post beside its reading, and the GM's rulings."""

from collections.abc import Sequence
from contextlib import suppress
from functools import partial

from flask import flash, request
from flask.typing import ResponseReturnValue

from pbp.desk.controls import field_control
from pbp.desk.forms import pasted, shelf, typed
from pbp.desk.game_pages import (
    Act,
    address_of,
    game_page,
    next_page,
    render_game,
    require_same_sight,
    require_same_turn,
)
from pbp.desk.passages import caption, order_help
from pbp.desk.picture import pictures
from pbp.desk.posts import posts_by_player
from pbp.desk.wording import language, refusal, say
from pbp.errors import PbpError
from pbp.games.protocol import Field
from pbp.referee.gm import rulings
from pbp.referee.intake import import_posts
from pbp.referee.orders import Accounts, read_posts
from pbp.referee.running import run
from pbp.referee.status import overview, worded_order
from pbp.referee.store import Table
from pbp.referee.turns import current_slots


def page(key: str) -> ResponseReturnValue:
    return game_page(key, _ACTS, _draw)


def _draw(table: Table) -> str:
    turn, game, view = table.turn, table.game, overview(table, language())
    writer, versions = table.writer(turn, language=language()), read_posts(table, turn)
    names = {person.handle: person.name for person in table.people(turn)}
    accounts, fields = Accounts(table, turn), game.fields(turn.state)
    owners = list(dict.fromkeys(field.who for field in fields))
    asked = request.values.get("whose", "")
    owner = asked if asked in owners else next(iter(owners), "")
    strangers = (one.version.post for one in versions if not one.content.who)

    def in_words(who: str, canonical: str) -> str:
        with suppress(PbpError):
            return worded_order(table, writer, turn.state, who, game.parse_order(turn.state, who, canonical))
        return canonical

    return render_game(
        "turn.html",
        table,
        view=view,
        names=names,
        pictures=pictures(game.board(turn.state), names),
        posts=posts_by_player(versions),
        strangers=sorted({post.author for post in strangers if post.author and not accounts.is_gm(post)}),
        groups=list(dict.fromkeys(name for one in view.entrants for name in one.slot.actor.groups)),
        in_words=in_words,
        caption=caption(writer, game, turn.state),
        help=order_help(writer, game, turn.state) if view.entrants else "",
        owners=owners,
        owner=owner,
        controls=[field_control(writer, field, ("field",)) for field in _own(fields, owner)],
        undoable=rulings.undoable(table),
        last_version=table.record.last_version(),
    )


def _own(fields: Sequence[Field], owner: str) -> list[Field]:
    return [field for field in fields if field.who == owner]


def _require_posts_seen(table: Table, name: str) -> None:
    """A ruling settles all that the character has posted so far, so the GM must have seen all of it."""
    require_same_sight(table)
    current_slots(table)
    whose = rulings.actors_named(table, table.turn, name)
    seen = request.form.get("seen", 0, type=int)
    if any(one.number > seen and one.content.who in whose for one in read_posts(table, table.turn)):
        raise refusal("unseen_post", name=name)


def _order(table: Table) -> str:
    _require_posts_seen(table, typed("who"))
    rulings.enter_order(table, typed("who"), typed("reading") or typed("text"), typed("reason"))
    flash(say("done.order", name=typed("who")))
    return next_page(table)


def _answer(table: Table, *, accept: bool) -> str:
    _require_posts_seen(table, typed("who"))
    rulings.answer(table, typed("who"), accept=accept, reason=typed("reason"))
    flash(say("done.accepted" if accept else "done.refused", name=typed("who")))
    return next_page(table)


def _check(table: Table) -> None:
    seen = table.record.last_version()
    run(table)
    shelf().faults.pop(table.folder, None)
    flash(say("done.checked", count=table.record.last_version() - seen))


def _paste(table: Table) -> str:
    require_same_turn(table)
    if not (sources := pasted()):
        raise refusal("no_text")
    private = {"private": True, "public": False}.get(typed("channel"))
    intake = import_posts(table, sources, private=private, author=typed("author"))
    flash(say("done.pasted", count=intake.new))
    if intake.earlier:
        flash(say("done.pasted_earlier", count=intake.earlier))
    if "" in intake.strangers:
        flash(say("done.pasted_unsigned"), "warning")
    if strangers := sorted(intake.strangers - {""}):
        flash(say("turn.strangers", names=", ".join(strangers)[:200]), "warning")
    return next_page(table)


def _close(table: Table) -> str:
    require_same_sight(table)
    rulings.close_now(table)
    return next_page(table)


def _override(table: Table) -> str:
    require_same_sight(table)
    owner = typed("whose")
    changes = {
        field.key: value
        for field in _own(table.game.fields(table.turn.state), owner)
        if (value := request.form.get(f"field.{field.key}", field.value).strip()) != field.value.strip()
    }
    if not changes:
        raise refusal("no_change")
    with table.change():
        for key, value in changes.items():
            rulings.override(table, owner, key, value, typed("reason"))
    flash(say("done.override"))
    return address_of(table, "turn", whose=owner or None)


def _undo(table: Table) -> None:
    require_same_sight(table)
    rulings.undo(table, request.form.get("ruling", 0, type=int), typed("reason"))
    flash(say("done.undone"))


def _announced(act: Act) -> Act:
    """An act that drafts a short post, which the GM is then shown."""

    def announced(table: Table) -> str:
        require_same_sight(table)
        act(table)
        return address_of(table, "draft" if table.turn.waiting("notice", "reminder") else "turn")

    return announced


_ACTS: dict[str, Act] = {
    "order": _order,
    "accept": partial(_answer, accept=True),
    "refuse": partial(_answer, accept=False),
    "check": _check,
    "paste": _paste,
    "close": _close,
    "override": _override,
    "undo": _undo,
    "extend": _announced(lambda table: rulings.extend(table, typed("until"), typed("reason"))),
    "pause": _announced(lambda table: rulings.pause(table, typed("reason"))),
    "resume": _announced(rulings.resume),
    "remind": _announced(rulings.remind),
}
