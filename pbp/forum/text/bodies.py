"""A post's HTML to its author's own text."""

import re
from enum import Enum, auto
from typing import NamedTuple

from pbp.forum.profiles.reading_profile import Profile
from pbp.forum.profiles.selectors import Element, every
from pbp.forum.text.emphasis import ENDS, marks_of, tagged
from pbp.forum.text.spoilers import find_spoilers
from pbp.language.text import visible


class Role(Enum):
    PLAIN = auto()
    DROPPED = auto()
    CODE = auto()
    HIDDEN = auto()


_BLOCKS = frozenset(
    [
        "address",
        "article",
        "aside",
        "blockquote",
        "center",
        "dd",
        "details",
        "div",
        "dl",
        "dt",
        "fieldset",
        "figure",
        "figcaption",
        "footer",
        "h1",
        "h2",
        "h3",
        "h4",
        "h5",
        "h6",
        "header",
        "hr",
        "legend",
        "li",
        "ol",
        "p",
        "pre",
        "section",
        "summary",
        "table",
        "tr",
        "ul",
    ]
)
_NEVER_WORDS = frozenset(
    [
        "blockquote",
        "q",
        "s",
        "strike",
        "del",
        "script",
        "style",
        "noscript",
        "template",
        "iframe",
        "object",
        "svg",
        "video",
        "audio",
        "button",
        "input",
        "select",
        "textarea",
        "summary",
    ]
)
_SIGNATURE = r"(?:(?:post|message|user|forum)[_-]?)?signature"
_DROPPED_CLASS = re.compile(
    r"(?:^|\s)(?:(?:bb(?:code|c)?[_-]?)?(?:quote(?:[_-]?(?:box|title|content|header|footer|main|top))?"
    rf"|strike(?:through)?)|(?:bb(?:code|c)?|mycode)[_-]?s|line-through|{_SIGNATURE}|adsbygoogle"
    r"|sp-(?:head|foot|fold)|sr-only"
    r"|\S*spoil(?:er)?[_-]*(?:title|head|header|heading|button|btn|label|toggle|trigger|caption|top|link))"
    r"(?=\s|$)",
    re.I,
)
_STRUCK_STYLE = re.compile(r"text-decoration[^;]*line-through", re.I)
_BLANK_START = re.compile(r"\A\s*\n")
_SMILEY = re.compile(r"smil|emoji|emoticon", re.I)
_SPACES = re.compile(" {2,}")


class Texts(NamedTuple):
    """The fields of a Post that come from its body."""

    text: str
    words: str
    hidden: str
    emphasised: str


def post_texts(element: Element, profile: Profile) -> Texts:
    reader = _BodyReader(element, profile)
    reader.read_children(element, reader.words)
    text = reader.text.finished()
    words = text if reader.words is reader.text else reader.words.finished()
    return Texts(text, words, reader.hidden.finished(), reader.words.emphasised())


def is_signature(element: Element) -> bool:
    return any(re.fullmatch(_SIGNATURE, name) for name in element.get("class", "").split())


class _Lines:
    """Lays text out as a browser does: spaces and the edges of blocks collapse, line breaks don't."""

    def __init__(self) -> None:
        self.parts: list[str] = []
        self._breaks = 0
        self._space = False
        self._marks: dict[int, str] = {}
        """By the index of the part that they precede."""

    def mark(self, mark: str) -> None:
        self._marks[len(self.parts)] = self._marks.get(len(self.parts), "") + mark

    def emphasised(self) -> str:
        if not self._marks:
            return ""
        return tagged(visible("".join(self._marks.get(n, "") + part for n, part in enumerate(self.parts))))

    def add(self, text: str) -> None:
        core = text.strip(" ")
        self._space |= text.startswith(" ")
        if core:
            self.add_verbatim(core)
            self._space = text.endswith(" ")

    def add_verbatim(self, text: str) -> None:
        if self.parts:
            self.parts.append("\n" * self._breaks or " " * self._space)
        self.parts.append(text)
        self._breaks, self._space = 0, False

    def line_break(self) -> None:
        self._breaks += 1

    def block_edge(self, breaks: int) -> None:
        self._breaks = max(self._breaks, breaks)

    def finished(self) -> str:
        return _BLANK_START.sub("", visible("".join(self.parts)).rstrip()) if self.parts else ""


class _BodyReader:
    def __init__(self, body: Element, profile: Profile) -> None:
        self.text, self.hidden = _Lines(), _Lines()
        self._smileys = profile.smileys
        plain = all(node.tag in ("p", "br") and not node.attrib for node in body.iterdescendants())
        self._roles = {} if plain else _roles(body, profile)
        # Most posts have neither code nor hidden text, and so are laid out only once.
        has_code = Role.CODE in self._roles.values() or next(body.iter("pre", "code"), None) is not None
        self.words = _Lines() if has_code or Role.HIDDEN in self._roles.values() else self.text

    def read_children(self, parent: Element, live: _Lines) -> None:
        """Everything goes to `text`; what can hold an order also goes to `live`."""
        # A stack of its own: a body may be nested deeper than Python recurses.
        stack = [(parent, iter(parent), live, live, "")]
        self._add(parent.text, live)
        while stack:
            element, children, live, outer, marks = stack[-1]
            child = next(children, None)
            if child is None:
                stack.pop()
                if marks:
                    live.mark(marks.translate(ENDS))
                if stack:
                    self._close(element, live, outer)
                continue
            role = self._role(child)
            self._edge(child, live)
            if role in (Role.PLAIN, Role.HIDDEN) and child.tag not in ("br", "img"):
                inner = self.hidden if role is Role.HIDDEN else live
                if marks := marks_of(child):
                    inner.mark(marks)
                stack.append((child, iter(child), inner, live, marks))
                self._add(child.text, inner)
            else:
                self._read_whole(child, role, live)
                self._close(child, live, live)

    def _close(self, element: Element, inner: _Lines, outer: _Lines) -> None:
        if inner is not outer:
            inner.block_edge(1)
        self._edge(element, outer)
        self._add(element.tail, outer)

    def _read_whole(self, element: Element, role: Role, live: _Lines) -> None:
        if element.tag == "br":
            self.text.line_break()
            if live is not self.text:
                live.line_break()
        elif role is Role.CODE:
            code = self._verbatim(element).strip("\n")
            breaks = int("\n" in code)
            self.text.block_edge(breaks)
            self.text.add_verbatim(code)
            self.text.block_edge(breaks)
            live.add(" ")
            live.block_edge(breaks)
        elif role is Role.PLAIN:
            self._add(self._smiley(element), live)
        elif isinstance(element.tag, str):
            self._add(" ", live)

    def _add(self, text: str | None, live: _Lines) -> None:
        if text:
            text = text.replace("\n", " ").replace("\t", " ").replace("\r", " ")
            text = _SPACES.sub(" ", text) if "  " in text else text
            self.text.add(text)
            if live is not self.text:
                live.add(text)

    def _edge(self, element: Element, live: _Lines) -> None:
        if element.tag in _BLOCKS:
            breaks = 2 if element.tag == "p" and element not in self._roles else 1
            self.text.block_edge(breaks)
            live.block_edge(breaks)
        elif element.tag in ("td", "th"):
            self._add(" ", live)

    def _role(self, element: Element) -> Role:
        if not isinstance(element.tag, str) or (
            (style := element.get("style")) and _STRUCK_STYLE.search(style)
        ):
            return Role.DROPPED
        if role := self._roles.get(element):
            return role
        classes = element.get("class", "")
        if classes and _DROPPED_CLASS.search(classes):
            return Role.DROPPED
        if element.tag in _NEVER_WORDS and not (element.tag == "blockquote" and "spoil" in classes.lower()):
            return Role.DROPPED
        return Role.CODE if element.tag in ("pre", "code") else Role.PLAIN

    def _smiley(self, image: Element) -> str:
        """What was typed, where the image tells. A name such as "Cool" is not the author's word."""
        name = image.get("alt", "")
        if not _SMILEY.search(f"{image.get('class')} {image.get('src', '')[:300]}"):
            return " "
        return self._smileys.get(name) or (name if name and not re.search(r"[^\W\d_]{3}", name) else " ")

    def _verbatim(self, code: Element) -> str:
        parts = [code.text or ""]
        for child in code:
            tail = child.tail or ""
            if child.tag == "br":
                # Engines that write <br> keep the line end after it too.
                parts += "\n", tail.removeprefix("\r").removeprefix("\n")
                continue
            if self._role(child) is not Role.DROPPED:
                parts.append(self._verbatim(child))
                if child.tag in _BLOCKS and not parts[-1].endswith("\n") and not tail.startswith("\n"):
                    parts.append("\n")
            parts.append(tail)
        return "".join(parts)


def _roles(body: Element, profile: Profile) -> dict[Element, Role]:
    """The parts that the profile or a spoiler's shape decides. Later entries overrule earlier ones."""
    spoilers = list(find_spoilers(body))
    return (
        dict.fromkeys(every(body, profile.quote), Role.DROPPED)
        | dict.fromkeys((part for spoiler in spoilers for part in spoiler.frame), Role.PLAIN)
        | dict.fromkeys(every(body, profile.keep), Role.PLAIN)
        | dict.fromkeys(every(body, profile.code), Role.CODE)
        | dict.fromkeys(every(body, profile.hidden), Role.HIDDEN)
        | dict.fromkeys((spoiler.label for spoiler in spoilers), Role.DROPPED)
        | dict.fromkeys(every(body, profile.drop), Role.DROPPED)
    )
