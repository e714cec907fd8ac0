"""Prodding a player, saying whom a nickname means, and what each has been told in private."""

from typing import Any

from pbp.desk.web.forms import form_text
from pbp.desk.web.game_pages import Act, address_of
from pbp.desk.web.sections import Section
from pbp.desk.web.wording import audience
from pbp.referee import drafts, gm
from pbp.referee.status import Overview
from pbp.referee.store import Table


def _prod(table: Table) -> str:
    gm.prod(table, form_text("who"))
    return address_of(table, "draft")


def _seats(table: Table) -> list[tuple[str, str]]:
    return [(seat.who, seat.name) for seat in table.turn.terms.players if seat.account]


def _context(table: Table, view: Overview) -> dict[str, Any]:
    return {"told": drafts.told_in_private(table, audience().language), "seats": _seats(table)}


def _nicknames(table: Table, view: Overview) -> dict[str, Any]:
    questions = (one.slot.question for one in view.entrants if one.slot.question)
    unknown = (problem.details.get("unknown_name") for one in questions for problem in one.problems)
    return {"nicknames": list(dict.fromkeys(filter(None, unknown))), "seats": _seats(table)}


SECTION = Section[Act]("turn/players.html", {"prod": _prod}, _context)
NICKNAMES = Section[Act](
    "turn/nicknames.html",
    {"alias": lambda table: gm.add_alias(table, form_text("who"), form_text("alias"))},
    _nicknames,
)
