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

COMMANDS = (
    starting.demo,
    starting.desk,
    starting.init,
    account.login,
    account.clear_inbox,
    starting.notify,
    turns.run,
    turns.watch,
    scheduling.schedule,
    turns.status_,
    turns.import_,
    drafts.draft,
    drafts.approve,
    rulings.order,
    rulings.extend,
    rulings.reopen,
    rulings.pause,
    rulings.resume,
    rulings.remind,
    rulings.set_,
    rulings.undo,
    rulings.correct,
    rulings.replace,
    players.prod,
    players.alias,
    players.secrets,
    keeping.history,
    keeping.export,
    keeping.backup,
    keeping.restore,
    keeping.handover,
    ending.end,
    ending.restart,
    ending.rematch,
    ending.archive,
    ending.delete,
    tools.verify,
    keeping.checker,
    tools.check,
    tools.read,
    tools.try_,
    votes.votes,
    dice.roll,
    dice.reveal,
    dice.odds,
)


class _Commands(click.Group):
    def list_commands(self, ctx: click.Context) -> list[str]:
        """In the order in which a GM meets them."""
        return list(self.commands)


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
