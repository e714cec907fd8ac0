"""How an engine's login, inbox and forms work, as data. docs/forums.md explains each key."""

import re
import tomllib
from functools import cache
from pathlib import Path
from typing import Annotated, Any

from cssselect import HTMLTranslator, SelectorError
from lxml.cssselect import CSSSelector
from pydantic import AfterValidator, Field

from pbp.errors import PbpError
from pbp.files import read_toml
from pbp.messages import _
from pbp.settings import Invalid, Settings, checked

_BUILT_IN = Path(__file__).parent / "account"


@cache
def selector(css: str) -> CSSSelector:
    # lxml's own translator turns :contains() into a function that it can fail to find at run time.
    return CSSSelector(css, translator=HTMLTranslator())  # type: ignore[arg-type]


def _valid_selector(css: str) -> str:
    try:
        if css:
            selector(css)
    except SelectorError as error:
        raise Invalid(_("is not a CSS selector ({error})", error=error)) from None
    return css


def _valid_pattern(pattern: str) -> str:
    try:
        re.compile(pattern)
    except re.error as error:
        raise Invalid(_("is not a regular expression ({error})", error=error)) from None
    return pattern


Css = Annotated[str, AfterValidator(_valid_selector)]
Pattern = Annotated[str, AfterValidator(_valid_pattern)]


class Account(Settings):
    """Addresses are relative to the thread's. An empty value matches nothing."""

    detect: Css = ""
    member: Css = 'a[href*="logout"], a[href*="log-out"], a[href*="signout"], form[action*="logout"]'
    inbox_notice: Css = ""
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
    held_url: Pattern = ""

    message_url: str = ""
    recipient_field: str = ""
    recipient_button: str = ""
    message_field: str = "message"

    inbox_url: str = ""
    inbox: Css = ""
    inbox_full: Css = ""
    inbox_row: Css = ""
    inbox_link: Css = ""
    inbox_excerpt: Css = ""
    inbox_sender: Css = ""
    inbox_next: Css = ""
    message_id: Pattern = ""
    sender_id: Pattern = ""
    message_body: Css = ""
    message_date: Css = ""
    quoted_lines: Pattern = ""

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
