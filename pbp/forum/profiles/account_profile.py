"""How an engine's login, inbox and forms work, as data. docs/forums.md explains each key."""

import re
import tomllib
from collections.abc import Callable
from functools import cache
from pathlib import Path
from typing import Annotated, Any
from urllib.parse import urljoin

import soupsieve
from cssselect import SelectorError
from lxml.etree import XPathError
from pydantic import AfterValidator, Field

from pbp.errors import PbpError
from pbp.files import read_toml
from pbp.forum.profiles.selectors import compiled
from pbp.messages import _
from pbp.settings import Invalid, Settings, checked

_BUILT_IN = Path(__file__).parent / "account"


@cache
def selector(css: str) -> soupsieve.SoupSieve:
    return soupsieve.compile(css.replace(":contains(", ":-soup-contains("))


def _valid_selector(css: str, parse: Callable[[str], object] = selector) -> str:
    try:
        if css:
            parse(css)
    except (SelectorError, soupsieve.SelectorSyntaxError, NotImplementedError, XPathError) as error:
        raise Invalid(_("is not a CSS selector ({error})", error=str(error).partition("\n")[0])) from None
    return css


def _valid_pattern(pattern: str) -> str:
    try:
        re.compile(pattern)
    except re.error as error:
        raise Invalid(_("is not a regular expression ({error})", error=error)) from None
    return pattern


Css = Annotated[str, AfterValidator(_valid_selector)]
Sign = Annotated[str, AfterValidator(lambda css: _valid_selector(css, lambda one: compiled((one,))))]
"""A selector that is looked for on threads' pages too."""
Pattern = Annotated[str, AfterValidator(_valid_pattern)]


class Account(Settings):
    """Addresses are relative to the thread's. An empty value matches nothing."""

    site: Pattern = ""
    detect: Sign = ""
    member: Sign = 'a[href*="logout"], a[href*="log-out"], a[href*="signout"], form[action*="logout"]'
    inbox_notice: Sign = ""
    key_header: str = Field("", pattern=r"^[A-Za-z-]*$")

    form_delay: float = Field(0, ge=0, le=60)
    tick: tuple[str, ...] = ()
    untick: tuple[str, ...] = ()
    errors: Css = ""
    notice: Css = ""
    captcha: Css = ""
    stale: Pattern = ""
    flood: Pattern = ""
    flood_wait: float = Field(30, ge=0, le=120)
    duplicate: Pattern = ""

    login_url: str = ""
    username_field: str = "username"
    password_field: str = "password"
    login_button: str = ""

    topic: Pattern = ""
    topic_link: Css = ""
    reply_url: str = ""
    subject_field: str = "subject"
    text_field: str = "message"
    send_button: str = ""
    held: Css = ""
    held_form: Css = ""
    held_url: Pattern = ""

    message_url: str = ""
    recipient_field: str = ""
    recipient_form: str = "{name}"
    recipient_button: str = ""
    message_field: str = "message"

    inbox_url: str = ""
    unread_url: str = ""
    inbox: Css = ""
    inbox_full: Css = ""
    inbox_row: Css = ""
    inbox_link: Css = ""
    inbox_excerpt: Css = ""
    inbox_sender: Css = ""
    inbox_latest: Css = ""
    inbox_next: Css = ""
    message_id: Pattern = ""
    sender_id: Pattern = ""

    delete_box: str = ""
    delete_fields: dict[str, str] = Field(default_factory=dict)
    delete_button: str = ""
    confirm_button: str = ""

    view_url: str = ""
    message_page: Sign = ""
    message: Css = ""
    message_number: Css = ""
    message_sender: Css = ""
    message_subject: Css = ""
    message_body: Css = ""
    message_date: Css = ""
    quoted_lines: Pattern = ""

    def address(self, url: str, thread_url: str) -> str:
        """One of the addresses above, in full."""
        return urljoin(thread_url, url.replace("{site}", found(self.site, thread_url) or "/"))

    @property
    def can_post(self) -> bool:
        return bool(self.reply_url or self.key_header)

    @property
    def has_inbox(self) -> bool:
        return bool((self.inbox_url and self.message_url) or self.key_header)


def found(pattern: str, text: str) -> str | None:
    """What a profile's pattern finds in `text`: its first group if it has one."""
    match = re.search(pattern, text, re.IGNORECASE) if pattern else None
    return match and (match[min(1, match.re.groups)] or match[0])


def load_account(engine: str, folder: Path | None = None) -> Account:
    """The built-in keys, adjusted by `[account]` in the game's profiles/ENGINE.toml."""
    keys = dict(_built_in().get(engine, {}))
    for path in sorted(folder.glob("profiles/*.toml")) if folder else ():
        if path.stem.lower() == engine:
            own = {name.lower(): table for name, table in read_toml(path).items()}.get("account", {})
            if not isinstance(own, dict):
                raise PbpError(
                    _(
                        "In the profile {file}, account should be a table. "
                        "Write [account] on a line of its own.",
                        file=path.name,
                    )
                )
            keys |= {key.lower(): value for key, value in own.items()}
    return checked(Account, keys, f"profiles/{engine}.toml [account]")


@cache
def _built_in() -> dict[str, dict[str, Any]]:
    return {path.stem: tomllib.loads(path.read_text("utf-8")) for path in _BUILT_IN.glob("*.toml")}
