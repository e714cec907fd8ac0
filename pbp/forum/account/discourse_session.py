"""Requests to Discourse's JSON: as a guest, with a key, or in a member's session."""

import json
import re
from collections.abc import Callable, Mapping
from typing import Any
from urllib.parse import unquote

from pbp.forum.account.visitor import Visitor
from pbp.forum.errors import LOG_IN_AGAIN, ForumError, NotAThread
from pbp.forum.http.exchange import Reply
from pbp.forum.pages.account_page import AccountPage, refuse_status
from pbp.forum.pages.discourse import empty_shell, is_empty_shell
from pbp.messages import ByFrontEnd, Setting, _

_TOPIC = re.compile(r"(.*?)/t/(?:[^/?#]*[^/?#\d][^/?#]*/)?(\d+)")
_USER_KEY_WINDOW = 65
"""Seconds. A member's key is good for 20 requests a minute, and a first reading may need more."""


def is_topic(url: str) -> bool:
    return bool(_TOPIC.match(url))


def site_and_topic(url: str) -> tuple[str, str]:
    if parts := _TOPIC.match(url):
        return parts[1], parts[2]
    raise ForumError(
        _("A Discourse topic's address looks like https://site/t/name/123. Copy it from the browser."),
        field="forum.thread",
    )


def loaded(reply: Reply) -> dict[str, Any]:
    try:
        value = json.loads(reply.body)
    except (ValueError, RecursionError):
        value = None
    return value if isinstance(value, dict) else {}


def listed(holder: Any, key: str) -> list[Any]:
    items = holder.get(key) if isinstance(holder, dict) else None
    return items if isinstance(items, list) else []


def complaint(reply: Reply) -> str:
    return " ".join(map(str, listed(loaded(reply), "errors")))[:300]


class DiscourseSession:
    def __init__(self, visitor: Visitor) -> None:
        self._visitor, self._gateway = visitor, visitor.gateway
        self.site = site_and_topic(visitor.thread_url)[0]
        self._name = ""
        """Known once Discourse has shown that it does not take us for a guest."""
        credentials = visitor.credentials
        if credentials and credentials.user_key:
            self._gateway.secret_headers = {"User-Api-Key": credentials.user_key}
            self._gateway.longest_sleep = _USER_KEY_WINDOW
        elif credentials and credentials.api_key:
            self._gateway.secret_headers = {visitor.account.key_header: credentials.api_key}
            # Discourse does not decode this header, and needs none with a key that is for one user.
            if credentials.username and credentials.username.isascii():
                self._gateway.secret_headers["Api-Username"] = credentials.username
        if self._gateway.secret_headers:
            self._name = visitor.own_name

    @property
    def username(self) -> str:
        self._name = self._name or self._current_user() or self._log_in()
        return self._name

    def get(self, path: str) -> Reply:
        reply = self._visitor.get(self.site + path)
        self._name = unquote(reply.headers.get("X-Discourse-Username", "")) or self._name
        if self._visitor.login and not self._name:
            self._name = self._current_user()
            if not self._name:
                self._name, reply = self._log_in(), self._visitor.get(self.site + path)
        return self._checked(reply)

    def post(self, path: str, fields: Mapping[str, str]) -> Callable[[], Reply]:
        """The request, ready to go: what fails before it has sent nothing."""
        headers = {} if self._gateway.secret_headers or not self.username else self._form_token()
        return lambda: self._gateway.post(self.site + path, list(fields.items()), headers)

    def _checked(self, reply: Reply) -> Reply:
        if self._gateway.secret_headers and reply.status == 403 and complaint(reply):
            raise NotAThread(
                "no access",
                _(
                    "Discourse refuses the API key, or its account may not read this. Check {setting}.",
                    setting=Setting("forum.login"),
                ),
                LOG_IN_AGAIN,
            )
        refuse_status(reply)
        if not loaded(reply):
            raise _not_json(reply)
        if self._visitor.login:
            self._visitor.login.keep()
        return reply

    def _form_token(self) -> dict[str, str]:
        token = loaded(self._checked(self._visitor.get(f"{self.site}/session/csrf.json"))).get("csrf")
        return {"X-CSRF-Token": str(token), "X-Requested-With": "XMLHttpRequest"}

    def _current_user(self) -> str:
        try:
            user = loaded(self._checked(self._visitor.get(f"{self.site}/session/current.json"))).get(
                "current_user"
            )
        except NotAThread as error:
            if error.cause not in ("missing", "login", "no access"):
                raise
            return ""
        return str(user.get("username")) if isinstance(user, dict) else ""

    def _log_in(self) -> str:
        login = self._visitor.login
        if login and (given := login.name_and_password()):
            fields = list(zip(("login", "password"), given, strict=True))
            reply = self._gateway.post(f"{self.site}/session", fields, self._form_token())
            answer = loaded(reply)
            if reply.status == 403 or "second_factor" in str(answer.get("reason")):
                raise NotAThread("login", login.refusal(None), _USE_A_KEY)
            if said := str(answer.get("error") or complaint(reply)):
                raise login.refusal(said.replace(given[1], "…")[:300])
            if name := self._current_user():
                return name
        raise NotAThread(
            "login",
            _("Discourse treats pbp as a guest. Give it a password, a key or fresh cookies."),
            LOG_IN_AGAIN,
        )


_USE_A_KEY = ByFrontEnd(
    terminal=_("On Discourse you can also approve pbp in your browser: `pbp login --user-key`."),
    desk=_("On Discourse you can also approve pbp in your browser, under “Forum login”."),
)


def _not_json(reply: Reply) -> NotAThread:
    if reply.body.lstrip()[:1] == b"{":
        return NotAThread("partial")
    page = AccountPage.of(reply)
    cause = page.refusal().cause
    if cause not in ("login", "unknown engine"):
        return NotAThread(cause)
    return empty_shell() if is_empty_shell(page.tree) and "/login" not in reply.url else NotAThread("login")
