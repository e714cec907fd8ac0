"""Bytes to a tree of HTML, within limits."""

import logging
import re
from encodings.aliases import aliases

from lxml import etree

from pbp.files import MAX_FILE_BYTES, refuse_binary
from pbp.forum.errors import ForumError, NotAThread
from pbp.forum.profiles.selectors import Element
from pbp.messages import _

MAX_TAGS = 500_000
MAX_DEPTH = 500
"""Browsers stop nesting at 512. lxml drops the rest of a page at 2,048 without a word."""
MAX_STRAY_BYTES = 50

# No forum serves these, but they fit any bytes, so they would be guessed for UTF-8 with one bad byte.
_NEVER_SERVED = {"maccyrillic", "macroman", "ibm855"} | {
    name for name in aliases.values() if re.match(r"cp(?!125|866|93|949|950)|mac|hp_|iso8859_", name)
}
_REFUSED = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff]")
_TRUSTED = re.compile(r"utf|.*1251")
_TOO_DEEP = etree.XPath(f"boolean({'/*' * (MAX_DEPTH + 1)})")


def decode_page(data: bytes, charset: str = "") -> str:
    """`charset` is what the server said in its header."""
    from bs4 import UnicodeDammit

    if len(data) > MAX_FILE_BYTES:
        raise ForumError(
            _("The page is over the limit of {limit} MB. Check its address.", limit=MAX_FILE_BYTES // 2**20)
        )
    logging.getLogger("bs4.dammit").disabled = True  # It would print to a cron job's mail.
    decoded = UnicodeDammit(
        data, user_encodings=["utf-8", charset or "utf-8"], exclude_encodings=_NEVER_SERVED, is_html=True
    )
    text = decoded.unicode_markup if data else ""
    if not text or text.isspace():
        raise NotAThread("partial", _("The page is empty. Load or save it again."))
    # Only the start: a stray control character in someone's post must not stop the game.
    refuse_binary(text[:512], _("The page"))
    guessed = decoded.declared_html_encoding == "utf-8" and not _TRUSTED.match(
        decoded.original_encoding or ""
    )
    if guessed or (decoded.contains_replacement_characters and text.count("\ufffd") > MAX_STRAY_BYTES):
        # A guessed encoding would garble the players' names, and their orders would pass for strangers'.
        raise NotAThread(
            "partial",
            _(
                "The page is partial or damaged: its encoding is not the UTF-8 that it declares. Save it "
                "again from the browser, or paste the posts as text."
            ),
        )
    return text


def parse_html(text: str) -> Element:
    tags = text.count("<")
    if tags > MAX_TAGS:
        raise ForumError(
            _(
                "The page has over {limit} tags, which is the limit. Show fewer posts on a page.",
                limit=f"{MAX_TAGS:,}",
            )
        )
    parser = etree.HTMLParser(encoding="utf-8", huge_tree=True, collect_ids=False)
    root: Element | None = etree.fromstring(text.encode(errors="replace"), parser)
    if root is None:
        return etree.Element("html")
    if tags > MAX_DEPTH - 2 and _TOO_DEEP(root):
        raise ForumError(
            _(
                "The page is nested over {limit} levels deep, which is the limit. Paste the posts as text.",
                limit=MAX_DEPTH,
            )
        )
    return root


def cut_out(element: Element) -> None:
    """Take an element out of its page, leaving the text that follows it."""
    parent = element.getparent()
    if parent is not None:
        stand_in = etree.Element("span")
        stand_in.tail = storable(element.tail)
        parent.replace(element, stand_in)


def storable(text: str | None) -> str:
    """Without the characters that lxml reads but refuses to be given."""
    return _REFUSED.sub("", text) if text else ""
