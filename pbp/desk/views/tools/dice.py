"""Dice outside any game, and their odds."""

import os

from pbp.desk.web.forms import form_text
from pbp.desk.web.sections import Section, Tool
from pbp.dice.notation import parse
from pbp.dice.odds import odds
from pbp.dice.roller import roll
from pbp.dice.rolls import KeyedDice


def _roll() -> object:
    expression = parse(form_text("dice"))
    return expression, roll(expression, KeyedDice(os.urandom(32)), "roll")


SECTION = Section[Tool]("tools/dice.html", {"roll": _roll, "odds": lambda: odds(parse(form_text("dice")))})
