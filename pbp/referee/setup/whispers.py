"""Discourse's whispers look like text for the GM alone, and are not."""

from pbp.errors import PbpError
from pbp.messages import ByFrontEnd, Setting, _
from pbp.referee.setup.config import Config


def refuse_whispers(config: Config, engine: str = "") -> None:
    """`engine` is the one that the forum's pages showed, which the config's outranks."""
    if config.orders.via == "gm-text" and (config.forum.engine or engine) == "discourse":
        raise PbpError(
            _("On Discourse everyone who may whisper can read all whispers, so they cannot hide orders."),
            ByFrontEnd(
                terminal=_('Set via = "messages" under [orders] in config.toml.'),
                desk=_("In {setting}, choose private messages.", setting=Setting("orders.via")),
            ),
            _("Whispers already sent in an open turn still count, and the next summary tells the players."),
            field="orders.via",
        )
