"""The GM's rulings."""

from pathlib import Path

import click

from pbp.cli.arguments import FOLDER, PLACE, REASON, TAKES_MINUS, WHO, acting, whole_number
from pbp.cli.output import say, show
from pbp.errors import PbpError
from pbp.messages import _
from pbp.referee import gm, running

ORDER = click.argument("words", nargs=-1, metavar="ORDER", help=say(_("In the order syntax, or in prose.")))


@click.command(help=say(_("Enter an order, or rule on an unclear or late one.")))
@WHO
@ORDER
@click.option("--accept", is_flag=True, help=say(_("Count their late order.")))
@click.option("--refuse", is_flag=True, help=say(_("Set their late or unclear post aside.")))
@REASON
@FOLDER
def order(name: str, words: tuple[str, ...], accept: bool, refuse: bool, reason: str, folder: Path) -> None:
    if [bool(words), accept, refuse].count(True) != 1:
        raise PbpError(_("Give an order, --accept or --refuse: exactly one of them."))
    with acting(folder) as table:
        if words:
            gm.rulings.enter_order(table, name, " ".join(words), reason)
        else:
            gm.rulings.answer(table, name, accept=accept, reason=reason)


@click.command(help=say(_("Give the turn more time.")))
@click.argument(
    "until", default="", help=say(_('Such as 12h or "2027-03-08 21:00". By default, the next deadline.'))
)
@click.option("--lock", is_flag=True, help=say(_("Orders that are already in can no longer be changed.")))
@REASON
@FOLDER
def extend(until: str, lock: bool, reason: str, folder: Path) -> None:
    with acting(folder) as table:
        gm.timing.extend(table, until, reason, lock=lock)


@click.command(help=say(_("Take orders again in a closed turn whose summary is not out. The dice stay.")))
@PLACE
@REASON
@FOLDER
def reopen(place: Path | None, reason: str, folder: Path) -> None:
    with acting(place or folder) as table:
        gm.timing.reopen(table, reason)


@click.command(help=say(_("Lift the deadline until `pbp resume`.")))
@PLACE
@REASON
@FOLDER
def pause(place: Path | None, reason: str, folder: Path) -> None:
    with acting(place or folder) as table:
        gm.timing.pause(table, reason)


@click.command(help=say(_("End a pause, with a new deadline.")))
@PLACE
@FOLDER
def resume(place: Path | None, folder: Path) -> None:
    with acting(place or folder) as table:
        gm.timing.resume(table)


@click.command(help=say(_("Draft a reminder for the players who are missing.")))
@PLACE
@FOLDER
def remind(place: Path | None, folder: Path) -> None:
    with acting(place or folder) as table:
        gm.timing.remind(table)


@click.command("set", context_settings=TAKES_MINUS, help=say(_("Override the position or the scene.")))
@click.argument("field", default="", help=say(_("Leave it out to list the fields.")))
@click.argument("value", nargs=-1)
@click.option("--for", "who", default="", metavar="NAME", help=say(_("Whose field it is.")))
@REASON
@FOLDER
def set_(field: str, value: tuple[str, ...], who: str, reason: str, folder: Path) -> None:
    if not field:
        with running.look_at_game(folder) as table:
            for one in table.game.fields(table.turn.state):
                choices = f"   ({', '.join(one.choices)})" if one.choices else ""
                show(f"{f'{one.who}: ' if one.who else ''}{one.key} = {one.value}{choices}")
        return
    if not value:
        raise PbpError(_('Give the new value too: pbp set {field} VALUE. An empty one is "".', field=field))
    with acting(folder) as table:
        gm.rulings.override(table, who, field, " ".join(value), reason)
        ruling = table.turn.rulings[-1]
        was, now = (
            next(
                (one for one in table.game.fields(state) if (one.who, one.key) == (ruling.who, ruling.key)),
                None,
            )
            for state in table.turn.overridden[ruling.number]
        )
        if was and now and now.kind == "counter":
            show(f"{now.who}: {now.key} {was.value.partition('/')[0] or 0} → {now.value}")


@click.command(help=say(_("Take back a ruling of this turn.")))
@click.argument(
    "number",
    type=whole_number,
    required=False,
    help=say(_("As `pbp status` lists it. By default, the last.")),
)
@REASON
@FOLDER
def undo(number: int | None, reason: str, folder: Path) -> None:
    with acting(folder) as table:
        gm.rulings.undo(table, number, reason)


@click.command(help=say(_("Correct an order of the last posted turn; the dice stay.")))
@WHO
@ORDER
@REASON
@FOLDER
def correct(name: str, words: tuple[str, ...], reason: str, folder: Path) -> None:
    with acting(folder) as table:
        gm.rulings.correct(table, name, " ".join(words), reason)


@click.command(help=say(_("Give a character to another forum account.")))
@WHO
@click.argument("account", help=say(_('The new forum account; "" leaves the seat to a bot.')))
@FOLDER
def replace(name: str, account: str, folder: Path) -> None:
    with acting(folder) as table:
        gm.replace_account(table, name, account)
