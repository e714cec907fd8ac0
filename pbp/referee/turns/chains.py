"""Which chain of secrets a game uses.

Until the opening post is out, the chain follows from a random root and from who plays what, and where. So a
copy that seats another table has other dice, and a backup that is given the same settings finds its chain.
"""

import hashlib
import hmac
import json
import secrets
from pathlib import Path
from urllib.parse import urlsplit

from pbp.dice.chain import CHAIN_LENGTH, make_chain
from pbp.referee.setup.config import Config
from pbp.referee.store.journal import Draft
from pbp.referee.store.record import Record
from pbp.referee.store.table import Table


def new_chain(record: Record, first_turn: int, last_secret: bytes | None = None) -> None:
    record.add_chain(first_turn, make_chain(last_secret or secrets.token_bytes(32), CHAIN_LENGTH))


def plant_root(record: Record, seed: str) -> None:
    """A `seed` makes a rehearsal, whose dice repeat."""
    record.remember("rehearsal", bool(seed))
    record.remember("root", seed or secrets.token_hex(32))


def fit_chain(record: Record, config: Config, folder: Path) -> None:
    """Give a game that has not opened the chain and the id that go with this config."""
    root = record.recall("root") or record.secret(CHAIN_LENGTH).hex()
    record.remember("root", root)
    last_secret = hmac.digest(root.encode(), _particulars(config, record.recall("rehearsal")), "sha256")
    if last_secret == record.secret(CHAIN_LENGTH):
        return
    new_chain(record, 1, last_secret)
    here = str(folder.resolve())
    # An opening that was drafted in another folder is the other table's.
    ids = record.recall("ids", [record.recall("id")]) if record.recall("home", here) == here else []
    record.remember("id", hashlib.sha256(record.commitment(1)).hexdigest()[:8])
    record.remember("ids", [*filter(None, ids), record.recall("id")])
    record.remember("home", here)


def _particulars(config: Config, rehearsal: bool) -> bytes:
    thread, roster = urlsplit(config.forum.thread), [(seat.name, seat.account) for seat in config.players]
    place = (thread.hostname, thread.path, thread.query)
    rules = (
        ()
        if rehearsal
        else (
            json.dumps(
                [config.options, [seat.sheet for seat in config.players]], sort_keys=True, default=str
            ),
        )
    )
    return repr((config.game, config.title, place, config.forum.gm, roster, *rules)).encode()


def own_ids(table: Table) -> set[str]:
    """The game's id, and those of earlier drafts of its opening post, any of which the GM may have pasted."""
    return {table.id, *(table.record.recall("ids", []) if table.turn.number < 2 else ())}


def keep_promise(table: Table, opening: Draft) -> None:
    """The chain is the one that the posted opening commits to."""
    if opening.block and opening.block.game != table.id:
        table.record.return_to_chain(bytes.fromhex(opening.block.commitment))
        table.record.remember("id", opening.block.game)
