"""The list of commands."""

import click

from pbp import __version__
from pbp.cli import (
    account,
    dice,
    drafts,
    ending,
    keeping,
    players,
    rulings,
    scheduling,
    starting,
    tools,
    turns,
    votes,
)
from pbp.cli.output import say
from pbp.messages import _

SECTIONS = {
    _("Starting"): (
        starting.demo,
        starting.desk,
        starting.init,
        account.login,
        account.clear_inbox,
        starting.notify,
    ),
    _("Each turn"): (
        turns.run,
        turns.watch,
        scheduling.schedule,
        turns.status_,
        turns.import_,
        drafts.draft,
        drafts.approve,
    ),
    _("Rulings"): (
        rulings.order,
        rulings.extend,
        rulings.reopen,
        rulings.pause,
        rulings.resume,
        rulings.remind,
        rulings.set_,
        rulings.undo,
        rulings.correct,
    ),
    _("Players"): (rulings.replace, players.prod, players.alias, players.secrets),
    _("Dice"): (dice.roll, dice.reveal, dice.odds, tools.verify, keeping.checker),
    _("Keeping a game"): (keeping.history, keeping.export, keeping.backup, keeping.restore, keeping.handover),
    _("Ending a game"): (ending.end, ending.restart, ending.rematch, ending.archive, ending.delete),
    _("Tools"): (tools.check, tools.read, tools.try_, votes.votes),
}
"""In the order in which a GM meets them."""
COMMANDS = [command for commands in SECTIONS.values() for command in commands]


class _Commands(click.Group):
    def format_commands(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        for title, commands in SECTIONS.items():
            with formatter.section(say(title)):
                formatter.write_dl([(f"{one.name:11}", one.get_short_help_str(200)) for one in commands])


@click.group(
    cls=_Commands,
    commands=COMMANDS,
    help=say(
        _("A referee for forum play-by-post games. Start with `pbp demo`, then `pbp desk` or `pbp init`.")
    ),
)
@click.version_option(__version__, message="pbp %(version)s", help=say(_("Show the version.")))
def app() -> None:
    pass
