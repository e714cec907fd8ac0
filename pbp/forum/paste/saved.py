"""What a GM brings by hand: a saved page or pasted text."""

import re
from collections.abc import Sequence
from dataclasses import replace
from datetime import datetime

from pbp.errors import PbpError
from pbp.files import decode
from pbp.forum.addresses import without_session
from pbp.forum.errors import NotAThread
from pbp.forum.pages.dmam import looks_like_room, read_room, with_private_parts
from pbp.forum.posts import Page
from pbp.forum.profiles.reading_profile import Profiles
from pbp.forum.text.copied_posts import MAX_HEADER, Names, is_screen_copy, read_copied, unsigned
from pbp.forum.text.dates import read_date
from pbp.forum.text.hints import ReadingHints
from pbp.forum.text.source_text import DOUBT, Pasted, posts_of
from pbp.language.text import visible
from pbp.messages import _

MAX_LINES = 1_000_000
MAX_NESTING = 500

_PAGE = re.compile(
    r"\s*(?:<(?:!doctype|!--|\?xml|(?:html|head|body|meta|title|div|table|script|link|article|main|section|span|ol|ul|li)\b)|\{\s*\")"
    r"|(?!\s*===).{0,1000}?<(?:!doctype\s+)?html\b",
    re.I | re.S,
)
_WEB_ARCHIVE = re.compile(r"(?:From|MIME-Version):.*?Content-Type: multipart/related", re.S)
_OPENER = r"[\[{(](?:[a-zA-Z]{1,10}\])?\s?"
_OPENERS = re.compile(rf"{_OPENER}(?:{_OPENER}){{49,}}+")
_HEADER = re.compile(
    r"=== ?(?P<author>.*?), (?P<date>(?:[^\W\d]{3,9}\.? )?\d{1,4}\W[^=]{3,24}\d:\d\d[^=]{0,20}?) ?==="
)
_HIDDEN_BOX = re.compile(r"скрытый\s+текст\s*:|^[ \t]*hidden\s+text\s*:", re.I | re.M)
_HEADER_LIKE = re.compile(r"\\*\s*===.*\d:\d\d")


def read_saved(data: bytes, source: str, url: str | None, hints: ReadingHints) -> Page:
    """`source` names the file in an error."""
    start = visible(decode(data[:2048], source))
    if _WEB_ARCHIVE.match(start):
        data, url = _archived_page(data, url)
    elif not _PAGE.match(start):
        return _read_text(_lines(data, source), without_session(url or ""), hints)
    return _read_html(data, url, hints)


def _read_html(data: bytes, url: str | None, hints: ReadingHints) -> Page:
    # Text, the usual paste, needs none of these.
    from pbp.forum.pages.account_page import AccountPage
    from pbp.forum.pages.messages import is_list, no_message_shown, saved_messages
    from pbp.forum.pages.page import read_source
    from pbp.forum.paste.clipboard import FRAGMENT, read_clipping
    from pbp.forum.text.documents import decode_page

    source = decode_page(data)
    if source.lstrip().startswith("{"):
        return read_source(source, url, hints)
    page = AccountPage(source, url or "")
    if FRAGMENT in source[:1000] or not page.has_frame:
        return read_clipping(source, hints) or read_source(source, url, hints)
    messages = saved_messages(page, hints)
    if messages and not page.whole:
        raise NotAThread("partial")
    try:
        return messages or read_source(source, url, hints)
    except NotAThread as error:
        if error.cause == "unknown engine" and is_list(page, hints):
            raise no_message_shown() from None
        raise


def write_post(author: str, time: datetime, body: str) -> str:
    """A post in the transcript form. Lines of the body that could pass for a header gain a backslash."""
    lines = (f"\\{line}" if _HEADER_LIKE.match(visible(line)) else line for line in body.splitlines())
    header = f"=== {' '.join(author.split())}, {time:%Y-%m-%d %H:%M:%S %z} ==="
    return "\n".join([header, *lines]) + "\n\n"


def _archived_page(data: bytes, url: str | None) -> tuple[bytes, str | None]:
    """The page inside a browser's "single file" save."""
    from email import message_from_bytes

    for part in message_from_bytes(data).walk():
        page = part.get_payload(decode=True)
        if part.get_content_type() == "text/html" and isinstance(page, bytes):
            return page, url or part.get("Content-Location")
    return b"", url


def _lines(data: bytes, source: str) -> list[str]:
    text = visible(decode(data, source))
    if not text.strip():
        raise PbpError(_("{source} is empty. Paste it again.", source=source))
    if text.count("\n") > MAX_LINES:
        raise PbpError(
            _(
                "{source} has over {limit} lines, which is the limit. Split it.",
                source=source,
                limit=f"{MAX_LINES:,}",
            )
        )
    if any(sum(map(run[0].count, "[{(")) > MAX_NESTING for run in _OPENERS.finditer(text)):
        raise PbpError(
            _(
                "{source} is nested over {limit} levels deep, which is the limit. Check the file.",
                source=source,
                limit=MAX_NESTING,
            )
        )
    return text.split("\n")


def _read_text(lines: list[str], address: str, hints: ReadingHints) -> Page:
    profile = (hints.profiles or Profiles()).named(hints.engine) if hints.engine else None
    headers = [
        (number, header)
        for number, line in enumerate(lines)
        if "===" in line[:MAX_HEADER] and (header := _HEADER.fullmatch(" ".join(line.split())))
    ]
    # A header that a player typed in a post must not decide how the whole paste is read.
    before = lines[: headers[0][0]] if headers else lines
    if looks_like_room(before):
        return read_room(lines, address, hints)
    if headers and not is_screen_copy(before):
        pasted = _transcript(lines, headers, hints)
    else:
        pasted = read_copied(lines, hints) or [unsigned(lines)]
        if profile is None or profile.name == "dmam":
            # A DM.am post may be pasted without its header.
            pasted = list(map(with_private_parts, pasted))
    pasted = list(map(_with_hidden_box, pasted))
    may_hide = hints.gm_text or profile is None or profile.gm_only_text
    return Page("text", posts_of(pasted, ("private", "hide") if may_hide else (), address))


def _with_hidden_box(post: Pasted) -> Pasted:
    """A copy shows where mybb.ru's hidden text begins, and not where it ends."""
    public, *hidden = _HIDDEN_BOX.split(post.public)
    if not hidden:
        return post
    doubt = [DOUBT] if DOUBT in public.split("\n") else []
    return replace(post, public=public, private="\n".join([post.private, *doubt, *hidden]))


def _transcript(
    lines: Sequence[str], headers: Sequence[tuple[int, re.Match[str]]], hints: ReadingHints
) -> list[Pasted]:
    accounts = Names(hints.authors)
    title = lines[: headers[0][0]]
    posts = [unsigned(title)] if "".join(title).strip() else []
    ends = [*(number for number, _ in headers[1:]), len(lines)]
    for (number, header), end in zip(headers, ends, strict=True):
        typed = lines[number + 1 : end]
        body = "\n".join(
            line[1:] if line[:1] == "\\" and _HEADER_LIKE.match(line) else line for line in typed
        )
        author = accounts.find(header["author"]) or header["author"]
        posts.append(Pasted(author, read_date(header["date"], hints), body, body))
    return posts
