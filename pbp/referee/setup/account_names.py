"""Account names that differ only in letter case. pbp matches names exactly, so such a slip loses posts."""

from collections.abc import Collection

from pbp.errors import PbpError
from pbp.language.text import folded
from pbp.messages import _
from pbp.referee.setup.config import Config


def check_accounts(config: Config, authors: Collection[str] = (), before: Config | None = None) -> None:
    """`authors` are names as the forum writes them. What was already in `before` is left alone."""
    accounts, settled = _accounts(config), _accounts(before).values() if before else ()
    spellings = {
        folded(name): name for name in (*settled, *authors) if name in authors or name in accounts.values()
    }
    for field, account in accounts.items():
        other = spellings.setdefault(folded(account), account)
        if other == account or account in authors or account in settled:
            continue
        raise PbpError(
            _('The forum writes "{account}" as "{other}". Write it exactly so.', account=account, other=other)
            if other in authors
            else _(
                'The accounts "{other}" and "{account}" differ only in letter case. '
                "Write each exactly as the forum does.",
                other=other,
                account=account,
            ),
            field=field,
        )


def _accounts(config: Config) -> dict[str, str]:
    players = {f"players.{index}.account": seat.account for index, seat in enumerate(config.players)}
    return {"forum.gm": config.forum.gm} | {field: account for field, account in players.items() if account}
