"""The proof block and the marker line: the only text in a post that programs read."""

import hashlib
import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field, replace

from pbp.dice.rolls import Log
from pbp.errors import PbpError
from pbp.language.text import visible

VERSION = 1
REMOVED = "-"
NO_SEEDS = "(none)"

_HEADER = re.compile(r"pbp proof (\d{1,4}): game ([0-9a-f]{8}), (opening|turn|erratum|notice) (\d{1,7})")
_MARKER = re.compile(
    r"^[ \t]*pbp ([0-9a-f]{8}) ([a-z]+) (\d{1,7}) ([0-9a-f]{6}) (\d{1,4})/(\d{1,4})[ \t]*$", re.M
)
_CONTINUED = "continued"
_SECTIONS = ("rulings", "overrides", "orders", "requests", "dice", "totals", "position")
_KEY_LINES = {
    "rules": "rules",
    "gm": "next gm",
    "seeds": "seeds",
    "beacon": "beacon",
    "closed": "orders closed",
    "next_round": "next beacon round",
    "commitment": "commitment",
    "secret": "secret",
}
_KEY_FIELDS = {written: name for name, written in _KEY_LINES.items()}

Lines = Mapping[str, str]


class ProofError(PbpError):
    """A block that is damaged, or that does not hold."""


@dataclass(frozen=True)
class Block:
    game: str
    kind: str
    turn: int
    rulings: Lines = field(default_factory=dict)
    overrides: Lines = field(default_factory=dict)
    """The facts that the GM changed before the turn was played."""
    orders: Lines = field(default_factory=dict)
    requests: Lines = field(default_factory=dict)
    dice: Lines = field(default_factory=dict)
    totals: Lines = field(default_factory=dict)
    position: Lines = field(default_factory=dict)
    rules: str = ""
    gm: str = ""
    seeds: str = ""
    beacon: str = ""
    closed: str = ""
    """The deadline, only where it fell after the beacon's round."""
    next_round: str = ""
    commitment: str = ""
    secret: str = ""
    seal: str = ""
    """A digest of these lines and of the turn before, so that no line can be changed alone."""

    @property
    def place(self) -> str:
        return {"opening": "The opening post", "turn": f"Turn {self.turn}"}.get(
            self.kind, f"Turn {self.turn} ({self.kind})"
        )

    @property
    def seed_words(self) -> tuple[str, ...]:
        return () if self.seeds in ("", NO_SEEDS) else tuple(self.seeds.split(", "))

    def _header(self) -> str:
        return f"pbp proof {VERSION}: game {self.game}, {self.kind} {self.turn}"

    def _body(self) -> list[str]:
        key = {written: value for name, written in _KEY_LINES.items() if (value := getattr(self, name))}
        sections: dict[str, Lines] = {name: getattr(self, name) for name in _SECTIONS} | {"key": key}
        lines = []
        for name, section in sections.items():
            if section:
                lines += [f"# {name}", *(f"{label}: {value}" for label, value in section.items())]
        return lines

    def sealed(self, previous_seal: str) -> "Block":
        text = "\n".join([previous_seal, self._header(), *self._body()])
        return replace(self, seal=hashlib.sha256(text.encode()).hexdigest()[:16])

    def pieces(self, limit: int) -> list[str]:
        """The block as text, in pieces of about `limit` characters that can go in separate posts."""
        pieces, lines, length = [], [self._header()], 0
        for line in self._body():
            if length and length + len(line) > limit:
                pieces.append("\n".join([*lines, _CONTINUED]))
                lines, length = [self._header()], 0
            lines.append(line)
            length += len(line) + 1
        return [*pieces, "\n".join([*lines, f"seal: {self.seal}"])]


class BlockReader:
    """Reads one author's posts in order, joining the pieces of a block."""

    def __init__(self) -> None:
        self._head: Block | None = None
        self._sections: dict[str, dict[str, str]] = {}
        self._section = ""

    def read(self, text: str) -> Iterator[Block]:
        inside = False
        for written in text.split("\n"):
            line = " ".join(written.split())
            if not inside:
                if inside := has_block(line):
                    self._begin(line)
            elif line == _CONTINUED:
                inside = False
            elif line.startswith("seal: ") and self._section == "key":
                inside = False
                yield self._end(line.removeprefix("seal: "))
            elif line:
                self._add(line)
        if inside:
            self.finish()

    def finish(self) -> None:
        if self._head:
            raise ProofError(f"{self._head.place}: the proof block stops before its last line, `seal`.")

    def _begin(self, line: str) -> None:
        header = _HEADER.fullmatch(line)
        if not header:
            raise ProofError(f"A proof block's first line is damaged: {line[:100]}")
        head = Block(header[2], header[3], int(header[4]))
        if int(header[1]) != VERSION:
            raise ProofError(f"{head.place}: proof format {header[1]} is unknown to this pbp. Upgrade pbp.")
        if head != self._head:
            self.finish()
            self._head, self._sections, self._section = head, {}, ""

    def _add(self, line: str) -> None:
        assert self._head
        label, _, value = line.partition(": ")
        if line.startswith("# ") and line[2:] in (*_SECTIONS, "key") and line[2:] not in self._sections:
            self._section = line[2:]
            self._sections[self._section] = {}
            return
        section = self._sections.get(self._section)
        if (
            section is None
            or not value
            or label in section
            or (self._section == "key" and label not in _KEY_FIELDS)
        ):
            raise ProofError(f"{self._head.place}: this line does not belong in a proof block: {line[:200]}")
        section[label] = value

    def _end(self, seal: str) -> Block:
        assert self._head
        key = {_KEY_FIELDS[label]: value for label, value in self._sections.pop("key").items()}
        block, self._head = replace(self._head, seal=seal, **self._sections, **key), None  # type: ignore[arg-type]
        return block


def has_block(text: str) -> bool:
    return bool(re.search(r"^[ \t]*pbp +proof +\d+:", text, re.M))


def dice_lines(log: Log) -> Lines:
    return {label: " ".join(f"d{sides}={face}" for sides, face in dice) for label, dice in log.items()}


def changes(before: Lines, after: Lines, always: tuple[str, ...] = ()) -> Lines:
    changed = {key: value for key, value in after.items() if key in always or before.get(key) != value}
    return changed | {key: REMOVED for key in sorted(before) if key not in after}


def changed(before: Lines, lines: Lines) -> Lines:
    """The inverse of `changes`."""
    return {key: value for key, value in {**before, **lines}.items() if value != REMOVED}


def proof_safe(text: str) -> str:
    """Free text in the characters that every forum leaves alone."""
    kept = re.sub(r"[^\w,.=+/()-]|_", " ", visible(text))
    return " ".join(re.sub("-{2,}", "-", kept).split())


@dataclass(frozen=True)
class Marker:
    """The last line of each part of a post, by which the tool knows it in the thread."""

    game: str
    kind: str
    turn: int
    revision: str
    part: int
    parts: int

    def __str__(self) -> str:
        return f"pbp {self.game} {self.kind} {self.turn} {self.revision} {self.part}/{self.parts}"


def find_markers(text: str) -> list[Marker]:
    return [
        Marker(game, kind, int(turn), revision, int(part), int(parts))
        for game, kind, turn, revision, part, parts in _MARKER.findall(text)
    ]
