"""The proof block and the marker: the only text in a post that programs read."""

import hashlib
import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field, fields, replace
from itertools import groupby
from typing import Any

from pbp.dice.rolls import Log
from pbp.errors import PbpError
from pbp.language.text import visible
from pbp.messages import Message, Wordable, _

VERSION = 2
REMOVED = "-"
NO_SEEDS = "(none)"

_HEAD = r"pbp proof (?P<version>\d{1,4}): game (?P<game>[0-9a-f]{8}), (?P<of>[a-z]+) (?P<turn>\d{1,7})"
_REVISION = r"(?P<revision>[0-9a-f]{6}) (?P<part>\d{1,4})/(?P<parts>\d{1,4})"
_HEADER = re.compile(rf"{_HEAD}(?:, [a-z]+ {_REVISION})?")
_MARKERS = [
    re.compile(rf"^[ \t]*{form} {_REVISION}[ \t]*$", re.M)
    for form in (
        r"pbp (?P<game>[0-9a-f]{8}) (?P<kind>[a-z]+) (?P<turn>\d{1,7})",
        rf"{_HEAD}, (?P<kind>[a-z]+)",
    )
]
_CONTINUED = "continued"
_KEY = "key"

Lines = Mapping[str, str]


class ProofError(PbpError):
    """A block that is damaged, or that does not hold."""


def _key(written: str) -> Any:
    return field(default="", metadata={_KEY: written})


@dataclass(frozen=True)
class Block:
    """Its fields are the format: each `Lines` is a section, and each `_key` a key line, in this order."""

    game: str
    kind: str
    turn: int
    names: Lines = field(default_factory=dict)
    """What the text calls each character, where that is new."""
    rulings: Lines = field(default_factory=dict)
    overrides: Lines = field(default_factory=dict)
    """The facts that the GM changed before the turn was played."""
    orders: Lines = field(default_factory=dict)
    requests: Lines = field(default_factory=dict)
    dice: Lines = field(default_factory=dict)
    totals: Lines = field(default_factory=dict)
    position: Lines = field(default_factory=dict)
    seals: Lines = field(default_factory=dict)
    opens: Lines = field(default_factory=dict)
    rules: str = _key("rules")
    gm: str = _key("next gm")
    seeds: str = _key("seeds")
    beacon: str = _key("beacon")
    closed: str = _key("orders closed")
    """The deadline, only where it fell after the beacon's round."""
    next_round: str = _key("next beacon round")
    commitment: str = _key("commitment")
    secret_rolls: str = _key("secret rolls")
    """The commitment to the secrets that they come from."""
    secret: str = _key("secret")
    seal: str = ""
    """A digest of the lines above and of the turn before, so that no line can be changed alone."""
    text: str = field(default="", compare=False)
    """How to check the readable text. It is outside the seal, since one block may be worded anew."""
    version: int = VERSION

    @property
    def place(self) -> Message:
        return place(self.turn, self.kind)

    @property
    def seed_words(self) -> tuple[str, ...]:
        return () if self.seeds in ("", NO_SEEDS) else tuple(self.seeds.split(", "))

    def says(self, what: Wordable | str) -> Message:
        return _("{place}: {what}", place=self.place, what=what)

    def played_from(self, facts: Lines) -> Lines:
        """The facts after the GM's changes. Overrides that restate them all give their order too."""
        before = changed(facts, self.overrides)
        return changed({}, self.overrides) if before.keys() <= self.overrides.keys() else before

    def _header(self) -> str:
        return f"pbp proof {self.version}: game {self.game}, {self.kind} {self.turn}"

    def _items(self) -> list[tuple[str, str]]:
        """Each `label: value`, after the name of its section."""
        key = {written: value for written, name in _KEYS.items() if (value := getattr(self, name))}
        sections = {name: getattr(self, name) for name in _SECTIONS} | {_KEY: key}
        return [(name, ": ".join(item)) for name, section in sections.items() for item in section.items()]

    def _lines(self, items: list[tuple[str, str]]) -> list[str]:
        lines = [self._header()]
        for name, section in groupby(items, lambda item: item[0]):
            texts = [text for _name, text in section]
            if self.version == 1:
                lines += [f"# {name}", *texts]
            else:
                line = "; ".join(text.replace(";", ";;") for text in texts)
                lines.append(line if name == _KEY else f"{name}: {line}")
        return lines

    def sealed(self, previous_seal: str) -> "Block":
        text = "\n".join([previous_seal, *self._lines(self._items())])
        return replace(self, seal=hashlib.sha256(text.encode()).hexdigest()[:16])

    def pieces(self, limit: int) -> list[str]:
        """The block as text, in pieces of about `limit` characters that can go in separate posts."""
        pieces: list[list[tuple[str, str]]] = [[]]
        length = 0
        for name, text in self._items():
            if length and length + len(text) > limit:
                pieces.append([])
                length = 0
            pieces[-1].append((name, text))
            length += len(text) + 2
        last = f"seal: {self.seal}" + (f"; text: {self.text}" if self.text else "")
        return [
            "\n".join([*self._lines(items), last if items is pieces[-1] else _CONTINUED]) for items in pieces
        ]


_SECTIONS = [one.name for one in fields(Block) if one.type is Lines]
_KEYS = {one.metadata[_KEY]: one.name for one in fields(Block) if one.metadata}


def place(turn: int, kind: str = "turn") -> Message:
    if kind == "opening":
        return _("The opening post")
    if kind == "erratum":
        return _("Turn {turn} (erratum)", turn=turn)
    if kind == "rolls":
        return _("Turn {turn} (early answer)", turn=turn)
    if kind == "notice":
        return _("Turn {turn} (notice)", turn=turn)
    return _("Turn {turn}", turn=turn)


class BlockReader:
    """Reads one author's posts in order, joining the pieces of a block."""

    def __init__(self) -> None:
        self._head: Block | None = None
        self._sections: dict[str, dict[str, str]] = {}
        self._heading = ""
        """In format 1, the section that the next line belongs to."""
        self.revision = ""
        """That of the post whose marker the block read last has taken in."""

    def read(self, text: str) -> Iterator[Block]:
        inside = False
        for written in text.split("\n"):
            line = " ".join(written.split())
            if not inside:
                if inside := has_block(line):
                    self._begin(line)
            elif line == _CONTINUED:
                inside = False
            elif line.startswith("seal: ") and self._heading in ("", _KEY):
                inside = False
                yield self._end(line.removeprefix("seal: "))
            elif line:
                self._add(line)
        if inside:
            self.finish()

    def finish(self) -> None:
        if self._head:
            raise ProofError(self._head.says(_("the proof block stops before its last line, `seal`.")))

    def _begin(self, line: str) -> None:
        header = _HEADER.fullmatch(line)
        if not header:
            raise ProofError(_("A proof block's first line is damaged: {line}", line=line[:100]))
        head = Block(header["game"], header["of"], int(header["turn"]), version=int(header["version"]))
        if not 1 <= head.version <= VERSION:
            raise ProofError(
                head.says(
                    _("proof format {number} is unknown to this pbp. Upgrade pbp.", number=head.version)
                )
            )
        if head != self._head:
            self.finish()
            self._head, self._sections, self._heading = head, {}, ""
            self.revision = header["revision"] or ""

    def _add(self, line: str) -> None:
        assert self._head
        if self._head.version > 1:
            name, _colon, rest = line.partition(": ")
            name, rest = (name, rest) if name in _SECTIONS else (_KEY, line)
            items = [item.strip().replace(";;", ";") for item in re.findall("(?:[^;]|;;)+", rest)] or [""]
        elif line.startswith("# ") and line[2:] in (*_SECTIONS, _KEY) and line[2:] not in self._sections:
            name = self._heading = line[2:]
            items = []
        else:
            name, items = self._heading, [line]
        section = self._sections.setdefault(name, {})
        for item in items:
            label, _colon, value = item.partition(": ")
            if not name or not value or label in section or (name == _KEY and label not in _KEYS):
                raise ProofError(
                    self._head.says(_("this line does not belong in a proof block: {line}", line=line[:200]))
                )
            section[label] = value

    def _end(self, last_line: str) -> Block:
        assert self._head
        seal, _label, text = last_line.partition("; text: ")
        read: dict[str, Any] = {_KEYS[label]: value for label, value in self._sections.pop(_KEY, {}).items()}
        read |= self._sections
        block, self._head = replace(self._head, seal=seal, text=text, **read), None
        return block


def check_seal(block: Block, previous: str) -> None:
    if block.sealed(previous).seal != block.seal:
        broken = _(
            "the line `seal: {seal}` does not match. A line of this block, or of the one before it, "
            "was changed after it was drafted.",
            seal=block.seal,
        )
        raise ProofError(block.says(broken))


def has_block(text: str) -> bool:
    return bool(re.search(r"^[ \t]*pbp +proof +\d+:", text, re.M))


def without_proof(text: str) -> str:
    """What is there for people to read."""
    proof = rf"(?ms)^[ \t]*pbp +proof +\d+:.*?^[ \t]*(?:seal: [^\n]*|{_CONTINUED}[ \t]*)$"
    return _MARKERS[0].sub("", re.sub(proof, "", text))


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
    """By this the tool knows a part of its post in the thread: the proof's first line, or the last line."""

    game: str
    kind: str
    turn: int
    revision: str
    part: int
    parts: int

    def __str__(self) -> str:
        return f"pbp {self.game} {self.kind} {self.turn} {self.revision} {self.part}/{self.parts}"

    def put_on(self, body: str) -> str:
        """Never longer than `body` with the marker on a line of its own."""
        marked, in_proof = re.subn(
            rf"(?m)^{_HEAD}$", rf"\g<0>, {self.kind} {self.revision} {self.part}/{self.parts}", body, count=1
        )
        return marked if in_proof else f"{body}\n\n{self}".lstrip("\n")


def find_markers(text: str) -> list[Marker]:
    return [_marker(found) for found in _markers_in(text)]


def marked_parts(text: str) -> Iterator[tuple[Marker, str]]:
    """Each marker with the text that may be its part's: a forum may merge posts, and a paste may too."""
    found = _markers_in(text)
    starts = [0, *(one.start() for one in found), len(text)]
    for at, one in enumerate(found):
        yield _marker(one), text[starts[at] : one.end() if one.re is _MARKERS[0] else starts[at + 2]]


def _markers_in(text: str) -> list[re.Match[str]]:
    return sorted((one for form in _MARKERS for one in form.finditer(text)), key=re.Match.start)


def _marker(found: re.Match[str]) -> Marker:
    turn, part, parts = map(int, found.group("turn", "part", "parts"))
    return Marker(found["game"], found["kind"], turn, found["revision"], part, parts)
