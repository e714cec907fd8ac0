"""Any page of a forum that is not a thread: its links, notices and forms."""

import re
from collections.abc import Mapping
from dataclasses import dataclass

import lxml.html
from lxml.html import FormElement, HtmlElement

from pbp.forum.errors import NotAThread
from pbp.forum.http.exchange import Reply, joined
from pbp.forum.pages.empty_pages import cause_of
from pbp.forum.profiles.account_profile import Account, selector
from pbp.forum.profiles.selectors import text_of
from pbp.forum.text.documents import decode_page
from pbp.messages import ByFrontEnd, _

_MAX_QUOTED = 300


def within(scope: HtmlElement, css: str) -> list[HtmlElement]:
    return list(selector(css)(scope)) if css else []


@dataclass(frozen=True)
class Submission:
    url: str
    fields: list[tuple[str, str]]
    headers: Mapping[str, str]


class Screen:
    def __init__(self, reply: Reply) -> None:
        self.url = reply.url
        self._source = decode_page(reply.body)
        parser = lxml.html.HTMLParser(encoding="utf-8")
        self.root: HtmlElement = lxml.html.document_fromstring(f"{self._source}<p>".encode(), parser)

    @property
    def whole(self) -> bool:
        return re.search(r"</(?:html|body)>", self._source, re.I) is not None

    def find(self, css: str) -> list[HtmlElement]:
        return within(self.root, css)

    def words(self, css: str, secret: str = "") -> str:
        """Short enough to quote in an error, and without `secret`, which a forum may echo."""
        said = " ".join(map(text_of, self.find(css)))
        hidden = " ".join(secret.split())
        return (said.replace(hidden, "…") if hidden else said)[:_MAX_QUOTED].strip()

    def link(self, element: HtmlElement) -> str:
        return joined(self.url, element.get("href", ""))

    @property
    def refresh(self) -> str | None:
        """Where a "please wait" page sends the browser."""
        for meta in self.find("head meta[http-equiv][content]"):
            target = re.search(r"url\s*=\s*(\S+)", meta.get("content", ""), re.I)
            if target and meta.get("http-equiv", "").lower() == "refresh":
                return joined(self.url, target[1])
        return None

    def form_with(self, field: str) -> FormElement | None:
        return next((form for form in self.root.forms if form.xpath(".//*[@name=$name]", name=field)), None)

    def refusal(self) -> NotAThread:
        """Why this is not the page that was asked for."""
        cause = cause_of(self.root, self._source, whole=self.whole)
        if cause != "unknown engine":
            return NotAThread(cause)
        return NotAThread(
            cause,
            _("The forum's page lacks the form or list that pbp expects. Check that the account may use it."),
            ByFrontEnd(terminal=_("If it may, adjust [account] in the forum's profile (docs/forums.md).")),
        )

    def filled(
        self, form: FormElement, account: Account, typed: Mapping[str, str], button: str
    ) -> Submission:
        """What a browser would send after `typed` is entered and `button` pressed."""
        offered = {field.get("name"): field.get("value", "on") for field in within(form, "input, button")}
        ticked = {name: offered[name] for name in account.tick if name in offered}
        pressed = {button: offered[button]} if button in offered else {}
        chosen = {**ticked, **typed, **pressed}
        kept = [
            (name, value or "")
            for name, value in form.form_values()
            if name not in (*chosen, *account.untick)
        ]
        return Submission(
            joined(self.url, form.get("action", "")), [*kept, *chosen.items()], {"Referer": self.url}
        )


def whole_screen(reply: Reply) -> Screen:
    screen = Screen(reply)
    if not screen.whole:
        raise NotAThread("partial")
    return screen


def refuse_status(reply: Reply) -> None:
    """An error page is never a thread, whatever it holds."""
    if reply.status < 400:
        return
    cause = Screen(reply).refusal().cause if reply.body.strip() else "unknown engine"
    if cause in ("unknown engine", "partial"):
        cause = "missing" if reply.status in (404, 410) else "login" if reply.status == 401 else "no access"
    raise NotAThread(cause)
