"""`game.sqlite3`: an append-only journal, every version of every post, and the secrets."""

import hmac
import json
import os
import sqlite3
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from pbp.errors import PbpError
from pbp.files import os_cause
from pbp.messages import ByFrontEnd, _

FORMAT = 2
_APPLICATION = int.from_bytes(b"pbp1")
_SECRET = 32
RESTORE = ByFrontEnd(
    terminal=_("Bring the game back with `pbp restore`."), desk=_("Restore the game from a backup.")
)

_SCHEMA = """
CREATE TABLE journal (
    seq INTEGER PRIMARY KEY, turn INTEGER NOT NULL, kind TEXT NOT NULL, data TEXT NOT NULL
);
CREATE INDEX journal_by_turn ON journal (turn, kind);
CREATE TABLE posts (
    seq INTEGER PRIMARY KEY, turn INTEGER NOT NULL,
    channel TEXT NOT NULL, id TEXT NOT NULL, data TEXT NOT NULL
);
CREATE INDEX posts_by_turn ON posts (turn);
CREATE INDEX posts_by_id ON posts (channel, id);
CREATE TABLE chains (seq INTEGER PRIMARY KEY, first_turn INTEGER NOT NULL, secrets BLOB NOT NULL);
-- These two may change: how a post was read, and where polling has got to.
CREATE TABLE readings (post INTEGER PRIMARY KEY, basis TEXT NOT NULL, data TEXT NOT NULL);
CREATE TABLE scratch (key TEXT PRIMARY KEY, value TEXT NOT NULL);
""" + "".join(
    f"CREATE TRIGGER {table}_{change} BEFORE {change} ON {table} BEGIN SELECT RAISE(ABORT, 'append-only'); "
    "END;"
    for table in ("journal", "posts", "chains")
    for change in ("update", "delete")
)

# An `Unopened` entry makes the turn before the last one again, and voids the posts filed since.
_LAST_TURN = """
SELECT top - (
    (SELECT coalesce(max(seq), 0) FROM journal WHERE turn = top AND kind = 'Unopened')
    > (SELECT coalesce(max(seq), 0) FROM journal WHERE turn = top AND kind = 'Opened')
) FROM (SELECT coalesce(max(turn), 0) AS top FROM journal)
"""
_NOT_VOID = """NOT EXISTS (
    SELECT 1 FROM journal WHERE journal.turn = posts.turn AND kind = 'Unopened'
    AND json_extract(journal.data, '$.through') >= posts.seq
)"""


class Record:
    def __init__(self, path: Path, *, writable: bool) -> None:
        if not path.is_file():
            raise PbpError(
                ByFrontEnd(
                    terminal=_(
                        "{path} is missing. Start the game with `pbp init`, or bring "
                        "it back with `pbp restore`.",
                        path=path,
                    ),
                    desk=_(
                        "The game's record is missing. Create the game again, or restore it from a backup."
                    ),
                )
            )
        self._db = sqlite3.connect(path, timeout=30, isolation_level=None)
        try:
            self._check_format(path)
            self._db.execute(f"PRAGMA query_only = {not writable}")
            if writable:
                self._migrate()
        except BaseException:
            self._db.close()
            raise

    def _check_format(self, path: Path) -> None:
        version = self._one("PRAGMA user_version")
        record = ByFrontEnd(terminal=str(path), desk=_("The game's record"))
        if version > FORMAT:
            raise PbpError(
                _(
                    "{record} was written by a newer pbp (format {version}; this one knows {known}). Upgrade "
                    "pbp. The file is untouched.",
                    record=record,
                    version=version,
                    known=FORMAT,
                )
            )
        if self._one("PRAGMA application_id") != _APPLICATION:
            raise PbpError(_("{record} is not a pbp record.", record=record), RESTORE)

    def _migrate(self) -> None:
        """Format 2 only adds kinds of entry, so the number alone changes: an older pbp would misread them."""
        if self._one("PRAGMA user_version") < FORMAT:
            self._db.execute(f"PRAGMA user_version = {FORMAT}")

    @staticmethod
    def create(path: Path) -> None:
        os.close(os.open(path, os.O_CREAT | os.O_EXCL | os.O_WRONLY, 0o600))
        db = sqlite3.connect(path)
        try:
            db.executescript(
                f"BEGIN; {_SCHEMA} PRAGMA user_version = {FORMAT}; PRAGMA application_id = {_APPLICATION}; "
                "COMMIT;"
            )
        finally:
            db.close()

    def close(self) -> None:
        self._db.close()

    @contextmanager
    def transaction(self) -> Iterator[None]:
        """All of it is written, or none. An inner one joins the outer."""
        if self._db.in_transaction:
            yield
            return
        with self._db:
            self._db.execute("BEGIN")
            yield

    @contextmanager
    def trial(self) -> Iterator[None]:
        """Nothing that is written inside it stays."""
        self._db.execute("SAVEPOINT trial")
        try:
            yield
        finally:
            if self._db.in_transaction:
                self._db.execute("ROLLBACK TO trial")
                self._db.execute("RELEASE trial")

    def snapshot(self) -> bytes:
        return self._db.serialize()

    def _one(self, query: str, *values: object) -> Any:
        row = self._db.execute(query, values).fetchone()
        return row[0] if row else None

    # The journal

    def append(self, turn: int, kind: str, data: str) -> None:
        self._db.execute("INSERT INTO journal (turn, kind, data) VALUES (?, ?, ?)", (turn, kind, data))

    def entries(self, turn: int) -> list[tuple[str, str]]:
        return self._db.execute(
            "SELECT kind, data FROM journal WHERE turn = ? ORDER BY seq", (turn,)
        ).fetchall()

    def last_turn(self) -> int:
        return int(self._one(_LAST_TURN))

    def extent(self) -> list[int]:
        """Grows with every entry and every version of a post."""
        return [self._one("SELECT max(seq) FROM journal"), self.last_version()]

    # Posts

    def add_version(self, turn: int, channel: str, post_id: str, data: str) -> None:
        self._db.execute(
            "INSERT INTO posts (turn, channel, id, data) VALUES (?, ?, ?, ?)", (turn, channel, post_id, data)
        )

    def last_version(self) -> int:
        return int(self._one("SELECT coalesce(max(seq), 0) FROM posts"))

    def versions(self, turn: int) -> list[tuple[int, str, str | None, str | None]]:
        """A turn's versions in the order seen: number, data, and the basis and data of the reading."""
        return self._db.execute(
            "SELECT seq, posts.data, basis, readings.data FROM posts LEFT JOIN readings ON post = seq"
            f" WHERE turn = ? AND {_NOT_VOID} ORDER BY seq",
            (turn,),
        ).fetchall()

    def versions_of(self, channel: str, post_id: str) -> list[tuple[int, str]]:
        """One post's versions in any turn: turn and data."""
        return self._db.execute(
            f"SELECT turn, data FROM posts WHERE channel = ? AND id = ? AND {_NOT_VOID} ORDER BY seq",
            (channel, post_id),
        ).fetchall()

    def authors(self) -> set[str]:
        """Everyone whose post was ever seen, as the forum writes their name."""
        query = (
            "SELECT DISTINCT json_extract(data, '$.post.author') FROM posts"
            " WHERE NOT json_extract(data, '$.pasted')"
        )
        return {row[0] for row in self._db.execute(query)}

    def post_ids(self, channel: str) -> set[str]:
        return {row[0] for row in self._db.execute("SELECT id FROM posts WHERE channel = ?", (channel,))}

    def keep_reading(self, version: int, basis: str, data: str) -> None:
        self._db.execute("REPLACE INTO readings VALUES (?, ?, ?)", (version, basis, data))

    # Secrets

    def add_chain(self, first_turn: int, chain: list[bytes]) -> None:
        """`chain` is a commitment, then the secrets of `first_turn` and those after it."""
        self._db.execute(
            "INSERT INTO chains (first_turn, secrets) VALUES (?, ?)", (first_turn, b"".join(chain))
        )

    def return_to_chain(self, commitment: bytes) -> None:
        """Use again a chain that another had replaced."""
        self._db.execute(
            "INSERT INTO chains (first_turn, secrets)"
            " SELECT first_turn, secrets FROM chains WHERE substr(secrets, 1, ?) = ? LIMIT 1",
            (_SECRET, commitment),
        )

    def _link(self, turn: int, back: int) -> bytes:
        link = self._one(
            "SELECT substr(secrets, (? - first_turn + 1) * ? + 1, ?) FROM chains"
            " WHERE first_turn <= ? ORDER BY seq DESC",
            *(turn - back, _SECRET, _SECRET, turn),
        )
        return bytes(link or b"")

    def secret(self, turn: int) -> bytes:
        """Empty if the chain has run out."""
        return self._link(turn, 0)

    def commitment(self, turn: int) -> bytes:
        """What the secret of `turn` hashes to."""
        return self._link(turn, 1)

    def hidden_key(self, turn: int, purpose: str) -> bytes:
        """A key that is fixed with the chain of `turn`, but that none of its secrets gives away."""
        last = self._one(
            "SELECT substr(secrets, ?) FROM chains WHERE first_turn <= ? ORDER BY seq DESC", -_SECRET, turn
        )
        return hmac.digest(last, purpose.encode(), "sha256")

    # Scratch

    def recall(self, key: str, default: Any = None) -> Any:
        value = self._one("SELECT value FROM scratch WHERE key = ?", key)
        return default if value is None else json.loads(value)

    def scratch(self) -> dict[str, str]:
        return dict(self._db.execute("SELECT key, value FROM scratch ORDER BY key"))

    def remember(self, key: str, value: object) -> None:
        text = json.dumps(value, ensure_ascii=False)
        if text != self._one("SELECT value FROM scratch WHERE key = ?", key):
            self._db.execute("REPLACE INTO scratch VALUES (?, ?)", (key, text))


@contextmanager
def storage_faults(folder: Path) -> Iterator[None]:
    """Words a fault of the disk or the database."""
    try:
        yield
    except BrokenPipeError:  # Whoever reads our output has left, which is no fault of the disk.
        raise
    except (sqlite3.Error, OSError) as error:
        raise PbpError(
            ByFrontEnd(
                terminal=_(
                    "Cannot read or write in {folder}: {cause}.", folder=folder, cause=os_cause(error)
                ),
                desk=_("The game's files cannot be read or written."),
            ),
            _("Check free space and permissions, then try again; what was already recorded is safe."),
            ByFrontEnd(
                terminal=_("If the record is damaged, use `pbp restore`."),
                desk=_("If the record is damaged, restore the game from a backup."),
            ),
        ) from error
