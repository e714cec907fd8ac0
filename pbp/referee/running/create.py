"""Making a game's folder."""

from collections.abc import Mapping
from contextlib import closing
from pathlib import Path
from typing import Any

import tomlkit

from pbp.errors import PbpError
from pbp.files import decode, read_bytes, write_whole
from pbp.games.registry import load_game
from pbp.messages import ByFrontEnd, _
from pbp.referee.gm.config_editing import edited, turn_read_backs_on
from pbp.referee.running.session import open_game
from pbp.referee.setup.account_names import check_accounts
from pbp.referee.setup.config import Config, load_config
from pbp.referee.setup.layout import CONFIG, RECORD
from pbp.referee.setup.whispers import refuse_whispers
from pbp.referee.store.journal import Rolled
from pbp.referee.store.record import Record, storage_faults
from pbp.referee.store.table import Clock, Table, system_clock
from pbp.referee.turns.chains import fit_chain, plant_root
from pbp.referee.turns.config_changes import begin
from pbp.referee.turns.progress import advance
from pbp.settings import checked

_PREAMBLE = """\
# This game's settings. Edit them freely: pbp takes changes up on its next run.
# Every key is explained in config.example.toml and docs/config.md of the pbp project.

"""


def sample_players(game: str, language: str) -> list[dict[str, Any]]:
    """The demo's cast as `[[players]]` tables, each with an account of the same name."""
    return [
        {"name": player.person.name, "account": player.person.name}
        | ({"gender": player.person.gender} if player.person.gender else {})
        | ({"aliases": list(player.person.aliases)} if player.person.aliases else {})
        | ({"sheet": dict(player.sheet)} if player.sheet else {})
        for player in load_game(game).sample(language).players
    ]


def create_game(
    folder: Path, settings: Mapping[str, Any] | None, *, seed: str = "", clock: Clock = system_clock
) -> None:
    """Write the config, the record and the opening draft.

    With no `settings` the folder's own config is used. A `seed` makes a rehearsal, whose dice repeat.
    """
    path = folder / CONFIG
    if (folder / RECORD).exists() or (settings is not None and path.exists()):
        raise PbpError(
            ByFrontEnd(
                terminal=_(
                    "{folder} already holds a game or its config. "
                    "Choose another folder; nothing was changed.",
                    folder=folder,
                ),
                desk=_("Its folder is already in use. Try again."),
            )
        )
    config = load_config(folder) if settings is None else checked(Config, settings, CONFIG)
    refuse_whispers(config)
    check_accounts(config)
    load_game(config.game).start(config.setup())
    with storage_faults(folder):
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)
        unfinished = folder / f".{RECORD}.new"
        unfinished.unlink(missing_ok=True)
        try:
            Record.create(unfinished)
            with closing(Record(unfinished, writable=True)) as record, record.transaction():
                _first_entries(folder, config, record, seed, clock)
            if settings is not None:
                write_whole(path, _PREAMBLE + edited(tomlkit.dumps(settings), turn_read_backs_on))
            elif config.logs_in and "read_back" not in config.orders.model_fields_set:
                write_whole(path, edited(decode(read_bytes(path), str(path)), turn_read_backs_on))
            unfinished.rename(folder / RECORD)
        finally:
            unfinished.unlink(missing_ok=True)
    with open_game(folder, clock):
        pass


def _first_entries(folder: Path, config: Config, record: Record, seed: str, clock: Clock) -> None:
    record.remember("game", config.game)
    plant_root(record, seed)
    fit_chain(record, config, folder)
    table = Table(folder, config, record, clock)
    begin(table, config.terms())
    table.write(Rolled(clock()))
    advance(table)
