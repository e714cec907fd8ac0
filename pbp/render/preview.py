"""A post as the forum will show it. Safe for any text: no script, no outside load, only http(s) links."""

import re
from dataclasses import replace
from html import unescape

from markupsafe import Markup, escape

from pbp.language.text import bbcode, visible
from pbp.render.dialects import KNOWN_TAG, Dialect

_ELEMENTS = {"b": "strong", "i": "em", "u": "u", "s": "s", "strike": "s", "del": "s", "icode": "code"}
_ELEMENTS |= {"sub": "sub", "sup": "sup", "ul": "ul", "ol": "ol", "li": "li"}
_ELEMENTS |= {"table": "table", "tr": "tr", "td": "td", "th": "th"}
_FOLDED = frozenset({"spoiler", "nsfw", "hide", "private"})
_BLOCKS = _FOLDED | {"code", "pre", "quote", "list", "ul", "ol", "li", "table", "tr", "td", "th"}
_INLINE = frozenset({"strong", "em", "u", "code", "sub", "sup"})
_ADDRESS = re.compile(r"https?://[^\s<>\"]+", re.I)


def to_html(text: str, dialect: Dialect) -> Markup:
    """Images become links to them. Colours, sizes, fonts and smileys are not drawn."""
    return _markdown(text) if dialect.markdown else Markup(_inside(bbcode.parse(_clean(text)), dialect))


def to_reading(text: str, dialect: Dialect) -> Markup:
    """For a reader away from the forum: no tag is left as typed, and nothing that the forum hid is shown."""
    if dialect.markdown:
        return _markdown(text)
    tree = _readable(bbcode.parse(_clean(text)), hidden=dialect.shows & {"hide", "private"})
    return Markup(_inside(tree, replace(dialect, shows=bbcode.TAGS)))


def _clean(text: str) -> str:
    return re.sub("[\x00-\x08\x0b-\x1f\ud800-\udfff\ufffe\uffff]", "", re.sub("\r\n?", "\n", text))


def _markdown(text: str) -> Markup:
    from pbp.render.markdown_preview import markdown_to_html

    return Markup(markdown_to_html(_clean(text)))


def _readable(element: bbcode.Element, hidden: frozenset[str]) -> bbcode.Element:
    if element.tag in bbcode.VERBATIM:
        return element
    children = [
        re.sub(rf"(?i)(?!\[\*\]){KNOWN_TAG}(?<=\])", "", child)
        if isinstance(child, str)
        else _readable(child, hidden)
        for child in element.children
        if isinstance(child, str) or child.tag not in hidden
    ]
    return replace(element, children=children)


def shown_text(text: str, dialect: Dialect) -> str:
    """The author's own words as a reader sees them: no quotes, struck text, links or spoilers' titles."""
    html = re.sub(r"(?s)<(summary|s|a)\b[^>]*>.*?</\1>", "", to_html(text, dialect))
    shown, depth = [], 0
    for index, piece in enumerate(re.split(r"<(/?\w+)[^>]*>", html)):
        if index % 2:
            depth += {"blockquote": 1, "/blockquote": -1}.get(piece, 0)
            shown.append("" if piece.lstrip("/") in _INLINE else "\n")
        elif not depth:
            shown.append(unescape(piece))
    return visible("".join(shown))


def _inside(parent: bbcode.Element, dialect: Dialect) -> str:
    """A block is a line break in itself, so the line ends beside it and at its edges are not drawn."""

    def is_edge(index: int) -> bool:
        beside = parent.children[index] if 0 <= index < len(parent.children) else parent
        return not isinstance(beside, str) and beside.tag in _BLOCKS and beside.tag in dialect.shows

    html = []
    for index, child in enumerate(parent.children):
        if isinstance(child, str):
            text = child.removeprefix("\n") if is_edge(index - 1) else child
            text = text.removesuffix("\n") if is_edge(index + 1) else text
            html.append(_text(re.sub(r"\n?\[\*\]", "\n• ", text) if parent.tag == "list" else text))
        else:
            html.append(_element(child, dialect))
    return "".join(html)


def _element(element: bbcode.Element, dialect: Dialect) -> str:
    tag, option = element.tag, element.option
    if tag not in dialect.shows:
        opener = f"[{tag}={option}]" if option else f"[{tag}]"
        return f"{escape(opener)}{_inside(element, dialect)}[/{tag}]"
    if tag in ("code", "pre"):
        text = element.text()
        if "[noparse]" in dialect.code[0]:
            text = re.sub(r"(?i)\[/?noparse\]", "", text)
        text = text.strip("\n")
        return f"<pre><code>{escape(text)}</code></pre>"
    if tag in ("url", "link", "img"):
        address = (option if tag == "url" and option else element.text()).strip()
        if _ADDRESS.fullmatch(address):
            return f'<a href="{escape(address)}" rel="noopener noreferrer">{_text(element.text())}</a>'
    inside = _inside(element, dialect)
    if tag == "quote":
        cite = f"<cite>{escape(option)}</cite><br>" if option else ""
        return f"<blockquote>{cite}{inside}</blockquote>"
    if tag in _FOLDED:
        return f"<details><summary>{escape(option or '…')}</summary>{inside}</details>"
    if tag == "list":
        return f"<div>{inside.removeprefix('<br>')}</div>"
    return f"<{_ELEMENTS[tag]}>{inside}</{_ELEMENTS[tag]}>" if tag in _ELEMENTS else inside


def _text(text: str) -> str:
    return str(escape(text)).replace("\n", "<br>")
