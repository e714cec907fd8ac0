"""A post's HTML to its author's own text."""

import re
from enum import Enum, auto
from functools import lru_cache
from typing import NamedTuple

from pbp.forum.profiles.reading_profile import Profile
from pbp.forum.profiles.selectors import Element, every
from pbp.forum.text.cooked import restore_typed
from pbp.forum.text.emphasis import TAG_MARKS, marks_of, tagged, unmarked
from pbp.forum.text.headed_quotes import headed_quotes
from pbp.forum.text.layout import BLOCK, BREAK, PARAGRAPH, laid_out, trimmed, verbatim
from pbp.forum.text.spoilers import find_spoilers


class Role(Enum):
    PLAIN = auto()
    DROPPED = auto()
    CODE = auto()
    HIDDEN = auto()


_BLOCKS = frozenset({
    "address", "article", "aside", "blockquote", "center", "dd", "details", "div", "dl", "dt", "fieldset",
    "figure", "figcaption", "footer", "h1", "h2", "h3", "h4", "h5", "h6", "header", "hr", "legend", "li",
    "ol", "p", "pre", "section", "summary", "table", "tr", "ul",
})  # fmt: skip
_NEVER_WORDS = frozenset({
    "blockquote", "q", "s", "strike", "del", "script", "style", "noscript", "template", "iframe", "object",
    "svg", "video", "audio", "button", "input", "select", "textarea", "summary",
})  # fmt: skip
_SIGNATURE = r"(?:(?:post|message|user|forum)[_-]?)?signature"
_STRUCK = r"(?:bb(?:code|c)?[_-]?)?strike(?:through)?|(?:bb(?:code|c)?|mycode)[_-]?s|line-through"
_STRUCK_CLASS = re.compile(rf"(?:^|\s)(?:{_STRUCK})(?=\s|$)", re.I)
_DROPPED_CLASS = re.compile(
    r"(?:^|\s)(?:(?:bb(?:code|c)?[_-]?)?(?:quote(?:[_-]?(?:box|title|content|header|footer|main|top))?"
    rf")|{_STRUCK}|{_SIGNATURE}|adsbygoogle"
    r"|sp-(?:head|foot|fold)|sr-only"
    r"|\S*spoil(?:er)?[_-]*(?:title|head|header|heading|button|btn|label|toggle|trigger|caption|top|link))"
    r"(?=\s|$)",
    re.I,
)
_STRUCK_STYLE = re.compile(r"text-decoration[^;]*line-through", re.I)
_SMILEY = re.compile(r"smil|emoji|emoticon", re.I)
_EDGES = dict.fromkeys(_BLOCKS, BLOCK) | {"p": PARAGRAPH, "td": " ", "th": " "}
_TAG_ROLES = dict.fromkeys(_NEVER_WORDS, Role.DROPPED) | {"pre": Role.CODE, "code": Role.CODE}


class Texts(NamedTuple):
    """The fields of a Post that come from its body."""

    text: str
    words: str
    hidden: str
    emphasised: str
    struck: str = ""


def post_texts(element: Element, profile: Profile, raw: str = "") -> Texts:
    """`raw` is what the author typed, where the engine gives it."""
    if profile.dialect == "discourse":
        restore_typed(element, raw)
    reader = _BodyReader(element, profile)
    marked = laid_out(reader.flow(element))
    text = trimmed(unmarked(marked))
    if profile.hidden and element in every(element, profile.hidden):
        return Texts(text, "", reader.words([element]), "")
    struck = reader.words(reader.struck) if reader.struck else ""
    # Most posts have neither code nor hidden text, and so are laid out only once.
    if not (reader.has_code or reader.hidden):
        return Texts(text, text, "", tagged(marked), struck)
    marked = laid_out(reader.flow(element, without=(Role.CODE, Role.HIDDEN)))
    return Texts(text, trimmed(unmarked(marked)), reader.words(reader.hidden), tagged(marked), struck)


def is_signature(element: Element) -> bool:
    return any(re.fullmatch(_SIGNATURE, name) for name in element.get("class", "").split())


class _BodyReader:
    def __init__(self, body: Element, profile: Profile) -> None:
        self._smileys = profile.smileys
        self._roles = (
            {}
            if all(node.tag in ("p", "br") and not node.keys() for node in body.iterdescendants())
            else _roles(body, profile)
        )
        self.has_code = False
        self.struck: list[Element] = []
        self.hidden: list[Element] = []
        """The outermost hidden parts. These three are known after a first `flow`."""

    def words(self, parts: list[Element]) -> str:
        flows = [self.flow(part, without=(Role.CODE,)) for part in parts]
        return trimmed(unmarked(laid_out(BLOCK.join(flows))))

    def flow(self, parent: Element, without: tuple[Role, ...] = ()) -> str:
        """What `laid_out` takes."""
        roles, parts = self._roles, [parent.text or ""]
        # A stack of its own: a body may be nested deeper than Python recurses.
        stack = [(iter(parent), "", False)]
        while stack:
            children, ending, is_hidden = stack[-1]
            for child in children:
                tag, tail = child.tag, child.tail or ""
                if not isinstance(tag, str) or tag == "br":
                    parts.append(BREAK + tail if tag == "br" else tail)
                    continue
                has_attributes = bool(child.keys())
                role = (
                    self._role(child)
                    if has_attributes
                    else roles.get(child) or _TAG_ROLES.get(tag, Role.PLAIN)
                )
                edge = BLOCK if tag == "p" and child in roles else _EDGES.get(tag, "")
                if role is Role.HIDDEN and not (without or is_hidden):
                    self.hidden.append(child)
                elif role is Role.DROPPED and not (without or is_hidden) and _is_struck(child):
                    self.struck.append(child)
                if role is Role.DROPPED or role is Role.CODE or role in without or tag == "img":
                    parts.append(edge + self._stand_in(child, role, without) + edge + tail)
                    continue
                opening, closing = marks_of(child) if has_attributes else TAG_MARKS.get(tag, ("", ""))
                parts.append(edge + opening + (child.text or ""))
                if len(child):
                    stack.append((iter(child), closing + edge + tail, is_hidden or role is Role.HIDDEN))
                    break
                parts.append(closing + edge + tail)
            else:
                parts.append(ending)
                stack.pop()
        return "".join(parts)

    def _stand_in(self, element: Element, role: Role, without: tuple[Role, ...]) -> str:
        if role is Role.CODE:
            self.has_code = True
            code = self._verbatim(element).strip("\n")
            edge = BLOCK * ("\n" in code or element in self._roles)
            return f" {edge}" if role in without else edge + verbatim(code) + edge
        return {Role.DROPPED: " ", Role.HIDDEN: ""}[role] if role is not Role.PLAIN else self._smiley(element)

    def _role(self, element: Element) -> Role:
        if not isinstance(element.tag, str) or (
            (style := element.get("style")) and _STRUCK_STYLE.search(style)
        ):
            return Role.DROPPED
        return self._roles.get(element) or _usual_role(element.tag, element.get("class", ""))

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


def _is_struck(element: Element) -> bool:
    return element.tag in ("s", "strike", "del") or bool(
        element.keys()
        and (_STRUCK_STYLE.search(element.get("style", "")) or _STRUCK_CLASS.search(element.get("class", "")))
    )


@lru_cache(maxsize=1024)
def _usual_role(tag: str, classes: str) -> Role:
    if _DROPPED_CLASS.search(classes):
        return Role.DROPPED
    return (
        Role.PLAIN if tag == "blockquote" and "spoil" in classes.lower() else _TAG_ROLES.get(tag, Role.PLAIN)
    )


def _roles(body: Element, profile: Profile) -> dict[Element, Role]:
    """The parts that the profile or a spoiler's shape decides. Later entries overrule earlier ones."""
    spoilers = list(find_spoilers(body))
    parts = (
        (every(body, profile.quote), Role.DROPPED),
        ([part for spoiler in spoilers for part in spoiler.frame], Role.PLAIN),
        (every(body, profile.keep), Role.PLAIN),
        (list(headed_quotes(body, profile.quote_heading)) if profile.quote_heading else [], Role.DROPPED),
        (every(body, profile.code), Role.CODE),
        (every(body, profile.hidden), Role.HIDDEN),
        ([spoiler.label for spoiler in spoilers], Role.DROPPED),
        (every(body, profile.drop), Role.DROPPED),
    )
    return {element: role for elements, role in parts for element in elements}
