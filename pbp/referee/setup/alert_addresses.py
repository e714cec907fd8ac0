"""Where the GM is notified: apprise's addresses. They are credentials, so no message quotes one."""

import logging
from collections.abc import Iterable
from typing import Any

from pbp.errors import PbpError
from pbp.messages import ByFrontEnd, _


def courier(address: str) -> Any:
    """An `Apprise`, which is empty if the address is malformed."""
    try:
        import apprise
    except ImportError:
        raise PbpError(
            ByFrontEnd(
                terminal=_("`notify` needs apprise. Install pbp with its `notify` extra, or remove the key."),
                desk=_("Notifications need the apprise package. Install it, or clear their addresses."),
            ),
            field="notify",
        ) from None
    logging.getLogger("apprise").disabled = True
    return apprise.Apprise(address)


def check_addresses(addresses: Iterable[str], known: Iterable[str] = ()) -> None:
    """Those that are `known` were saved before."""
    for number, address in enumerate(addresses, 1):
        if address not in known and not len(courier(address)):
            raise PbpError(
                _(
                    "Address {number} is not one that notifications can go to. For Telegram write "
                    "tgram://TOKEN/CHAT, with your bot's token and your chat's number.",
                    number=number,
                ),
                field="notify",
            )
