"""A game in one file: a backup, which is also what a new GM is sent."""

import io
import shutil
import tempfile
import zipfile
import zlib
from collections.abc import Iterable
from pathlib import Path, PurePosixPath

import tomlkit

from pbp.errors import PbpError
from pbp.files import write_whole
from pbp.messages import ByFrontEnd, Joined, _
from pbp.referee.gm.config_editing import config_text, edited
from pbp.referee.running.duplicates import require_only_copy
from pbp.referee.running.session import open_game
from pbp.referee.setup.layout import CONFIG, PROFILES, RECORD, TEMPLATES
from pbp.referee.store.record import storage_faults
from pbp.referee.store.table import Clock, Table, system_clock
from pbp.referee.turns.progress import inherit

MAX_UNPACKED = 2**30
BACK_UP_NOW = Joined(
    (
        _("Make a new backup now: the game has new dice, which the file that you were sent does not hold."),
        ByFrontEnd(_("`pbp backup FILE` makes one."), _("It is under Settings.")),
    )
)
"""For a new GM. The last one must not know the new chain, so their file cannot hold it."""


def backup(table: Table) -> bytes:
    """The config, the record, templates and profiles. It holds unspent secrets, but no password or login."""
    if table.owes_last_poll:
        raise PbpError(
            _("pbp has not read the whole forum since the handover notice, so a backup could lack orders."),
            ByFrontEnd(
                terminal=_("Run `pbp run` first; if the forum cannot be read at all, clear forum.thread."),
                desk=_(
                    "Check the forum first; if it cannot be read at all, clear the thread's address under "
                    "Settings."
                ),
            ),
        )
    config = config_text(table)
    if heir := table.turn.heir:
        config = edited(config, lambda document: _for_the_heir(document, heir.topic))
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr(CONFIG, config)
        archive.writestr(RECORD, table.record.snapshot())
        for path in sorted(
            path for name in (TEMPLATES, PROFILES) for path in (table.folder / name).rglob("*")
        ):
            if path.is_file():
                archive.writestr(path.relative_to(table.folder).as_posix(), path.read_bytes())
    return packed.getvalue()


def _for_the_heir(document: tomlkit.TOMLDocument, account: str) -> None:
    forum = document.get("forum", {})
    forum["gm"] = account
    for owner, key in (
        (forum, "login"),
        (forum, "cookies"),
        (document, "notify"),
        (document, "auto_post"),
        (document, "auto_rolls"),
    ):
        owner.pop(key, None)


def restore(data: bytes, folder: Path, clock: Clock = system_clock, others: Iterable[Path] = ()) -> bool:
    """Unpack into a new folder. True if it was handed over, and now has this GM's own chain.

    If one of the games in `others` is this one, the GM is asked first.
    """
    with storage_faults(folder):
        if folder.exists() and (not folder.is_dir() or any(folder.iterdir())):
            raise PbpError(
                ByFrontEnd(
                    terminal=_(
                        "{folder} is not empty. Restore into a new folder, so that nothing is overwritten.",
                        folder=folder,
                    ),
                    desk=_("Its folder is already in use. Try again."),
                )
            )
        folder.parent.mkdir(parents=True, exist_ok=True)
        unfinished = Path(tempfile.mkdtemp(prefix=".restoring-", dir=folder.parent))
        try:
            _unpack(data, unfinished)
            with open_game(unfinished, clock) as table, table.change():
                require_only_copy(table.id, others)
                table.record.remember("failure", {})
                inherited = table.turn.heir is not None
                if inherited:
                    inherit(table)
            if folder.exists():
                folder.rmdir()
            unfinished.rename(folder)
        finally:
            shutil.rmtree(unfinished, ignore_errors=True)
    return inherited


def _unpack(data: bytes, folder: Path) -> None:
    fault = PbpError(
        _("This is not a whole pbp backup."),
        ByFrontEnd(
            terminal=_("Give the .zip file that `pbp backup` wrote."),
            desk=_("Give the .zip file that was saved from pbp."),
        ),
    )
    try:
        with zipfile.ZipFile(io.BytesIO(data)) as archive:
            members = [member for member in archive.infolist() if _is_ours(member)]
            if not {CONFIG, RECORD} <= {member.filename for member in members}:
                raise fault
            if sum(member.file_size for member in members) > MAX_UNPACKED:
                raise PbpError(
                    _("This backup unpacks to over the limit of {limit} MB.", limit=MAX_UNPACKED // 2**20)
                )
            for member in members:
                (folder / member.filename).parent.mkdir(parents=True, exist_ok=True)
                write_whole(folder / member.filename, archive.read(member))
    except (zipfile.BadZipFile, zlib.error, EOFError, RuntimeError):
        raise fault from None


def _is_ours(member: zipfile.ZipInfo) -> bool:
    name, steps = member.filename, PurePosixPath(member.filename).parts
    inside = len(steps) > 1 and steps[0] in (TEMPLATES, PROFILES) and ".." not in steps and "\\" not in name
    return not member.is_dir() and (name in (CONFIG, RECORD) or inside)
