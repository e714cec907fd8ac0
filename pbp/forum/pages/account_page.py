"""Any page of a forum that is not a thread: its links, notices and forms."""

import re
from functools import cached_property

from bs4 import BeautifulSoup, Tag

from pbp.forum.errors import NotAThread
from pbp.forum.http.exchange import Reply, joined
from pbp.forum.pages.empty_pages import cause_of
from pbp.forum.profiles.account_profile import selector
from pbp.forum.profiles.selectors import Element, every
from pbp.forum.text.documents import decode_page, parse_html
from pbp.language.text import visible
from pbp.messages import ByFrontEnd, _

_MAX_QUOTED = 300


def within(scope: Tag, css: str) -> list[Tag]:
    return selector(css).select(scope) if css else []


def words_of(tag: Tag) -> str:
    return " ".join(visible(tag.get_text()).split())


def attribute(tag: Tag, name: str, default: str = "") -> str:
    return str(tag.get(name, default))


class AccountPage:
    def __init__(self, source: str, url: str) -> None:
        self.url, self._source = url, source
        self.tree = parse_html(source)
        """For what is shared with threads' pages, which are too many for BeautifulSoup's pace."""

    @classmethod
    def of(cls, reply: Reply) -> "AccountPage":
        return cls(decode_page(reply.body, reply.charset), reply.url)

    @cached_property
    def soup(self) -> BeautifulSoup:
        return BeautifulSoup(self._source, "lxml")

    @property
    def has_frame(self) -> bool:
        """Whether it begins as a page, and not as a fragment of one."""
        return re.search(r"<(?:!doctype|html|head|body)\b", self._source, re.I) is not None

    @property
    def whole(self) -> bool:
        return not self.has_frame or re.search(r"</(?:html|body)>", self._source, re.I) is not None

    def signs(self, css: str) -> list[Element]:
        return every(self.tree, (css,)) if css else []

    def find(self, css: str) -> list[Tag]:
        return within(self.soup, css)

    def words(self, css: str, secret: str = "") -> str:
        """Short enough to quote in an error, and without `secret`, which a forum may echo."""
        said, hidden = " ".join(map(words_of, self.find(css))), " ".join(visible(secret).split())
        return (said.replace(hidden, "…") if hidden else said)[:_MAX_QUOTED].strip()

    def link(self, tag: Tag) -> str:
        return joined(self.url, attribute(tag, "href"))

    @property
    def refresh(self) -> str | None:
        """Where a "please wait" page sends the browser."""
        for meta in self.find('head meta[http-equiv="refresh" i]'):
            if target := re.search(r"url\s*=\s*(\S+)", attribute(meta, "content"), re.I):
                return joined(self.url, target[1])
        return None

    def form_with(self, field: str) -> Tag | None:
        """XenForo's editor renames its field."""
        forms = self.find("form")
        return next(
            (
                form
                for form in forms
                for key in ("name", "data-original-name")
                if form.find(None, {key: field})
            ),
            None,
        )

    def refusal(self) -> NotAThread:
        """Why this is not the page that was asked for."""
        cause = cause_of(self.tree, self._source, whole=self.whole)
        if cause != "unknown engine":
            return NotAThread(cause)
        return NotAThread(
            cause,
            _("The forum's page lacks the form or list that pbp expects. Check that the account may use it."),
            ByFrontEnd(terminal=_("If it may, adjust [account] in the forum's profile (docs/forums.md).")),
        )


def whole_page(reply: Reply) -> AccountPage:
    page = AccountPage.of(reply)
    if not page.whole:
        raise NotAThread("partial")
    return page


def refuse_status(reply: Reply) -> None:
    """An error page is never a thread, whatever it holds."""
    if reply.status < 400:
        return
    cause = AccountPage.of(reply).refusal().cause if reply.body.strip() else "unknown engine"
    if cause in ("unknown engine", "partial"):
        cause = "missing" if reply.status in (404, 410) else "login" if reply.status == 401 else "no access"
    raise NotAThread(cause)
