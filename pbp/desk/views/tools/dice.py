"""Dice outside any game, and their odds."""

import os

from pbp.desk.web.forms import form_text
from pbp.desk.web.sections import Section, Tool
from pbp.dice.expression import Expression
from pbp.dice.notation import parse, split_list
from pbp.dice.odds import odds
from pbp.dice.requests import find_requests
from pbp.dice.roller import roll
from pbp.dice.rolls import KeyedDice
from pbp.dice.wording import in_words
from pbp.errors import PbpError


def _expressions() -> list[Expression]:
    """Bare notation, or a request as a player would post it."""
    text = form_text("dice")
    asked = [request.expression or request.written for request in find_requests(text)]
    try:
        return [parse(one) for one in asked or split_list(text)]
    except PbpError as error:
        error.field = "dice"
        raise


def _roll() -> object:
    return [(one, in_words(one), roll(one, KeyedDice(os.urandom(32)), "roll")) for one in _expressions()]


def _odds() -> object:
    return [(one, in_words(one), odds(one)) for one in _expressions()]


SECTION = Section[Tool]("tools/dice.html", {"roll": _roll, "odds": _odds})
