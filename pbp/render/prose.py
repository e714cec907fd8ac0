"""The GM's prose, which is in the forum's own markup: where it can be cut without breaking that."""

import re
from dataclasses import dataclass

from pbp.language.text.bbcode import QUOTES, TAGS, VERBATIM
from pbp.render.marks import MARK, PROSE

_FENCE = r"^(`{3,20}|~{3,20})[^`~\n]{0,100}$"
_MARKUP = re.compile(rf"\[(/?)([a-z]{{1,10}})(?:[=\s][^\[\]\n]{{0,300}})?\]|{_FENCE}", re.I | re.M)
_SWALLOWING = VERBATIM | QUOTES | {"spoiler", "details", "hide", "private", "s"}
_MAX_DEPTH = 20


@dataclass(frozen=True)
class _Open:
    name: str
    opener: str
    closer: str
    verbatim: bool


def forum_markup(text: str) -> str:
    """The GM's prose, as a value that passes through a template unchanged.

    Only a quote, a code block or the like that was left open is closed, or it would take in the
    rest of the post.
    """
    text = re.sub("[\ud800-\udfff]", "", re.sub("\r\n?", "\n", text)).strip("\n").rstrip()
    pieces: list[str] = []
    lines: list[str] = []
    open_tags: list[_Open] = []
    closed = _closed_names(text)
    for line in text.split("\n"):
        lines.append(line)
        _follow(line, open_tags, closed)
        if not open_tags:
            pieces.append("\n".join(lines))
            lines = []
    if lines:
        pieces.append("\n".join(lines) + _closers(open_tags))
    return "\n".join(MARK[PROSE] + piece + MARK[f"/{PROSE}"] if piece else "" for piece in pieces)


def cut(text: str, at: int) -> tuple[str, str]:
    """The two halves, with the tags that are open at the cut closed and opened again."""
    for tag in _MARKUP.finditer(text, max(0, at - 320), at + 320):
        if 0 < tag.start() < at < tag.end():
            at = tag.start()
    open_tags: list[_Open] = []
    # A backtick stands for the rest of a line that is cut, so that its start is never taken for a fence.
    rest = "" if text.startswith("\n", at) else " `"
    _follow(text[:at] + rest, open_tags, _closed_names(text))
    return (
        text[:at].rstrip() + _closers(open_tags),
        "".join(tag.opener for tag in open_tags) + text[at:].removeprefix("\n").removeprefix(" "),
    )


def _closed_names(text: str) -> frozenset[str]:
    return _SWALLOWING | TAGS.intersection(name.lower() for name in re.findall(r"\[/(\w+)\]", text))


def _closers(open_tags: list[_Open]) -> str:
    return "".join(tag.closer for tag in reversed(open_tags))


def _follow(text: str, open_tags: list[_Open], names: frozenset[str]) -> None:
    for found in _MARKUP.finditer(text):
        fence, name = found[3], (found[2] or found[3]).lower()
        if open_tags and open_tags[-1].verbatim:
            if (fence and fence.startswith(open_tags[-1].name)) or (found[1] and name == open_tags[-1].name):
                open_tags.pop()
        elif fence:
            open_tags.append(_Open(fence, f"{found[0]}\n", f"\n{fence}", verbatim=True))
        elif found[1]:
            if depths := [depth for depth, tag in enumerate(open_tags) if tag.name == name]:
                del open_tags[depths[-1]]
        elif name in names and len(open_tags) < _MAX_DEPTH:
            # Discourse reads a block's tags only on lines of their own.
            gap = "\n" if text[found.end() : found.end() + 1] in ("", "\n") else ""
            open_tags.append(_Open(name, found[0] + gap, f"{gap}[/{name}]", name in VERBATIM))
