"""`pbp roll`, `pbp reveal` and `pbp odds`. Loading the dice would slow every other command."""

import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import TYPE_CHECKING

import click

from pbp.cli.arguments import FOLDER, PLACE, TAKES_MINUS, acting
from pbp.cli.output import remark, say, show
from pbp.errors import PbpError
from pbp.messages import _, system_language
from pbp.referee import gm, status

if TYPE_CHECKING:
    from fractions import Fraction

    from pbp.dice.odds import Odds

_BAR_WIDTH = 30
_MAX_ROWS = 120

WORDS = click.argument(
    "words",
    nargs=-1,
    required=True,
    metavar="EXPR",
    help=say(_('A roll, such as 2d6+1, 4d6kh3 or "1d20+5 >= 15". Quote < > ! * #.')),
)


@contextmanager
def _refusals() -> Iterator[None]:
    try:
        yield
    except PbpError as error:
        remark(error)
        sys.exit(2)


@click.command(context_settings=TAKES_MINUS, help=say(_("Roll dice once, and show every face.")))
@WORDS
@click.option(
    "--as",
    "who",
    default="",
    metavar="NAME",
    help=say(_("Roll in the game, for all to see: as gm, or for a character.")),
)
@click.option(
    "--secret", is_flag=True, help=say(_("Roll in the game, but keep the result from the players for now."))
)
@FOLDER
def roll(words: tuple[str, ...], who: str, secret: bool, folder: Path) -> None:
    if not (who or secret):
        _roll_outside(" ".join(words))
        return
    with acting(folder) as table:
        lines = gm.roll_for(table, who or "gm", " ".join(words), secret=secret)
        for line in status.worded_rolls(table.writer(table.turn, language=system_language()), lines):
            show(line)


@click.command(help=say(_("Open the secret rolls in this turn's summary.")))
@PLACE
@click.option("--for", "who", default="", metavar="NAME", help=say(_("Only those of gm, or of a character.")))
@click.option("--turn", type=click.IntRange(1), metavar="N", help=say(_("Only those of this turn.")))
@click.option("--number", type=click.IntRange(1), metavar="N", help=say(_("Only those with this number.")))
@FOLDER
def reveal(place: Path | None, who: str, turn: int | None, number: int | None, folder: Path) -> None:
    with acting(place or folder) as table:
        lines = gm.reveal(table, who, turn or 0, number or 0)
        show(_("This turn's summary will open:"))
        for line in status.worded_rolls(table.writer(table.turn, language=system_language()), lines):
            show(line)


def _roll_outside(text: str) -> None:
    from pbp.dice import roller
    from pbp.dice.notation import parse, split_list
    from pbp.dice.rolls import KeyedDice
    from pbp.dice.wording import in_words

    with _refusals():
        expressions = [parse(one) for one in split_list(text)]
    for expression in expressions:
        rolled = roller.roll(expression, KeyedDice(os.urandom(32)), "roll")
        reading = f" ({reading})" if (reading := say(in_words(expression))) else ""
        comment = f"  # {expression.comment}" if expression.comment else ""
        show(f"{expression}{reading}: {rolled.working} = {rolled.summary}{comment}")


@click.command(
    context_settings=TAKES_MINUS, help=say(_("Show the exact chances of a roll, with a histogram."))
)
@WORDS
def odds(words: tuple[str, ...]) -> None:
    from pbp.dice.notation import parse
    from pbp.dice.odds import odds as work_out

    with _refusals():
        expression = parse(" ".join(words))
        found = work_out(expression)
    show(_("{roll}, for each repeat", roll=expression) if expression.repeats > 1 else expression)
    rows = _rows(found)
    total = say(_("Total"))
    width = max(len(total), *(len(name) for name, _ in rows))
    likeliest = max(chance for _, chance in rows)
    chance_of, at_least, exactly = say(_("Chance")), say(_("Or more")), say(_("Exactly"))
    show(f"{total:>{width}}  {chance_of:>7}  {at_least:>7}  {'':{_BAR_WIDTH}}  {exactly}")
    or_more = sum(found.outcomes.values(), found.tail)
    for name, chance in rows:
        bar = "#" * round(_BAR_WIDTH * chance / likeliest)
        show(f"{name:>{width}}  {_percent(chance):>7}  {_percent(or_more):>7}  {bar:{_BAR_WIDTH}}  {chance}")
        or_more -= chance
    mean = _decimal(found.mean)
    show(
        _("Mean: {exact} = {mean}", exact=found.mean, mean=mean)
        if found.mean_is_exact
        else _("Mean: about {mean}", mean=mean)
    )
    if expression.target and found.chance is not None:
        target = f"{expression.target.sign} {expression.target.number}"
        show(
            _(
                "Chance of {target}: {exact} = {percent}",
                target=target,
                exact=found.chance,
                percent=_percent(found.chance),
            )
        )


def _rows(found: "Odds") -> "list[tuple[str, Fraction]]":
    """A row for each total, or for each run of totals if they are too many to read."""
    totals = list(found.outcomes)
    size = -(-len(totals) // _MAX_ROWS)
    rows = []
    for start in range(0, len(totals), size):
        first, *rest = totals[start : start + size]
        name = f"{first}..{rest[-1]}" if rest else str(first)
        rows.append((name, sum((found.outcomes[total] for total in rest), found.outcomes[first])))
    return [*rows, (f"{totals[-1] + 1}+", found.tail)] if found.tail else rows


def _percent(chance: "Fraction") -> str:
    """Never rounds a possibility to 0% or to 100%."""
    shown = _decimal(chance * 100)
    return ({"0.00": "<0.01", "100.00": ">99.99"}.get(shown, shown) if 0 < chance < 1 else shown) + "%"


def _decimal(value: "Fraction") -> str:
    whole, hundredths = divmod(round(abs(value) * 100), 100)
    return f"{'-' if value < 0 else ''}{whole}.{hundredths:02}"
