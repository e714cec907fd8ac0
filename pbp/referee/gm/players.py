"""What the GM does about one player: a prod, or one more name for them."""

import tomlkit

from pbp.errors import PbpError
from pbp.language.text import folded
from pbp.messages import _
from pbp.referee.drafts.private_posts import draft_prod
from pbp.referee.gm.acts import act
from pbp.referee.gm.config_editing import edit_config, seat_named
from pbp.referee.store.table import Table


def prod(table: Table, name: str) -> None:
    """Draft a private nudge for a player who has gone quiet."""
    seat = table.config.players[seat_named(table, name)]
    if not seat.account:
        raise PbpError(_("No forum account plays {name}, so there is nobody to write to.", name=seat.name))
    with act(table, "open", "frozen"):
        draft_prod(table, seat.who)


def add_alias(table: Table, name: str, alias: str) -> None:
    """From now on, and in the open turn's posts so far, `alias` means that player."""
    table.require_charge()
    index = seat_named(table, name)
    seats = table.config.players
    if owner := next((one for one in seats if folded(alias) in map(folded, (one.name, *one.aliases))), None):
        raise PbpError(_("“{alias}” already means {name}.", alias=alias, name=owner.name), field="alias")

    def edit(document: tomlkit.TOMLDocument) -> None:
        document.get("players", [])[index]["aliases"] = [*seats[index].aliases, alias.strip()]

    edit_config(table, edit)
