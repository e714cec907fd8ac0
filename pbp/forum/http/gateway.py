"""The only way out to the network: polite, bounded, and sending secrets to one origin alone."""

import re
import time
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import replace
from datetime import UTC, datetime, timedelta
from email.utils import mktime_tz, parsedate_tz
from math import ceil
from typing import Self

import requests
from requests.cookies import RequestsCookieJar

from pbp import __version__
from pbp.forum.errors import ForumError, NotAThread
from pbp.forum.http.cache import Cache, KeptPage
from pbp.forum.http.credentials import Cookie
from pbp.forum.http.exchange import Limits, Reply, Unreachable, exchange, host_of
from pbp.forum.http.origins import origin_of
from pbp.messages import _

__all__ = ["Gateway", "Limits", "RateLimited", "Reply", "ServerTrouble"]

USER_AGENT = f"pbp-referee/{__version__} (a play-by-post game's referee, run by its GM)"
LIMITS = Limits()
MAX_REDIRECTS = 8
RETRY_PAUSES = (1, 3)
LONGEST_SLEEP = 30
LONGEST_HOLD = 24 * 3600


class RateLimited(NotAThread):
    """The request was refused, or not even sent, because the forum asked for a pause."""

    def __init__(self, host: str, seconds: float) -> None:
        minutes = max(1, ceil(seconds / 60))
        super().__init__(
            "rate limit",
            _(
                "{host} asks for a pause (a rate limit). Try again in {minutes} min.",
                host=host,
                minutes=minutes,
            ),
        )
        self.seconds = seconds


class ServerTrouble(ForumError):
    def __init__(self, reply: Reply) -> None:
        host = host_of(reply.url)
        super().__init__(
            _(
                "{host} has trouble of its own (HTTP {status}). Try again later.",
                host=host,
                status=reply.status,
            )
        )
        self.reply = reply


class Gateway:
    """Answers under HTTP 500 are returned, bar 429; anything else is a `ForumError`."""

    def __init__(
        self,
        origin_url: str,
        *,
        cache: Cache | None = None,
        gap: float = 1.0,
        sleep: Callable[[float], None] = time.sleep,
        clock: Callable[[], float] = time.time,
        limits: Limits | None = None,
    ) -> None:
        self.origin = origin_of(origin_url)
        self.sleep = sleep
        self.longest_sleep = LONGEST_SLEEP
        self.secret_headers: dict[str, str] = {}
        self.viewer = ""
        """Whose pages are kept: a guest's copy must not answer for a member's."""
        self._site = f"{self.origin.host}:{self.origin.port}"
        self._cache = cache or Cache(None)
        self._gap = gap
        self._clock = clock
        self._limits = limits or LIMITS
        self._session = requests.Session()
        self._jar = RequestsCookieJar()
        self._quiet_until = 0.0
        self._time_told: tuple[datetime, float] | None = None

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_error: object) -> None:
        self.close()

    def close(self) -> None:
        self._session.close()

    def get(self, url: str) -> Reply:
        """Follows redirects and retries a passing fault. An unchanged kept page comes back as 200."""
        for pause in RETRY_PAUSES:
            try:
                return self._follow(url)
            except RateLimited as limit:
                if limit.seconds > self.longest_sleep:
                    raise
            except (NotAThread, ServerTrouble, Unreachable):
                pass
            self.sleep(pause)
        return self._follow(url)

    def post(self, url: str, fields: Sequence[tuple[str, str]], headers: Mapping[str, str]) -> Reply:
        """Sent once, and only to our origin. A redirect is returned: where it leads cannot undo the post."""
        if not self.owns(url):
            raise Unreachable(
                _(
                    "The forum's form leads to another address ({host}), so nothing was sent. Use the "
                    "thread's address exactly as the browser shows it, with https:// if it has that.",
                    host=host_of(url),
                )
            )
        # A server may drop an idle connection just as it is reused, which would leave the post in doubt.
        self._session.close()
        return self._send(requests.Request("POST", url, dict(headers), data=list(fields)))

    def keep(self, reply: Reply) -> None:
        """Ask next time only whether it has changed. Only for a page found whole, or a fault would stay."""
        headers, conditions = reply.headers, {}
        if "ETag" in headers:
            conditions["If-None-Match"] = headers["ETag"]
        # Last-Modified counts whole seconds, so it cannot tell of a second change within the present one.
        elif headers.get("Last-Modified") not in (None, headers.get("Date")):
            conditions["If-Modified-Since"] = headers["Last-Modified"]
        if conditions and "no-store" not in headers.get("Cache-Control", ""):
            self._cache.set_page(
                f"{self.viewer} {reply.url}",
                KeptPage(conditions, headers.get("Content-Type", ""), reply.body),
            )

    def owns(self, url: str) -> bool:
        return self.origin.covers(origin_of(url))

    def forum_time(self) -> datetime | None:
        """The `Date` of the forum's last answer, carried forward on a clock that nobody can set."""
        if self._time_told is None:
            return None
        told, heard = self._time_told
        return told + timedelta(seconds=time.monotonic() - heard)

    def cookies(self) -> list[Cookie]:
        return [Cookie(c.domain, c.path, c.secure, c.expires, c.name, c.value or "") for c in self._jar]

    def set_cookies(self, cookies: Iterable[Cookie]) -> None:
        """Replaces all cookies. Those of other sites, as a browser's export may hold, are dropped."""
        self._jar.clear()
        # This is the cookie jar's name for a host with no dot.
        host = self.origin.host if "." in self.origin.host else f"{self.origin.host}.local"
        for cookie in cookies:
            domain = host if cookie.domain.lstrip(".") == self.origin.host != host else cookie.domain
            if domain == host or (domain.startswith(".") and f".{host}".endswith(domain)):
                self._jar.set(**cookie._replace(domain=domain)._asdict())

    def _follow(self, url: str) -> Reply:
        for _hop in range(MAX_REDIRECTS + 1):
            reply = self._get_once(url)
            if reply.location is None:
                return reply
            url = reply.location
        raise ForumError(
            _(
                "{host} redirects in a loop. Check the address in a browser, or try again later.",
                host=host_of(reply.url),
            )
        )

    def _get_once(self, url: str) -> Reply:
        origin_of(url)
        url = requests.Request("GET", url.partition("#")[0]).prepare().url or url
        kept = self._cache.page(f"{self.viewer} {url}")
        conditions = kept.conditions if kept else {}
        # max-age=0: a proxy's stale copy would hide an order.
        reply = self._send(requests.Request("GET", url, {"Cache-Control": "max-age=0", **conditions}))
        if reply.status == 304 and kept:
            return replace(reply, status=200, body=kept.body, headers={"Content-Type": kept.content_type})
        return reply

    def _send(self, request: requests.Request) -> Reply:
        url = str(request.url)
        jar = RequestsCookieJar()
        request.headers |= {"User-Agent": USER_AGENT, "Accept": "*/*", "Accept-Encoding": "gzip, deflate"}
        if self.owns(url):
            # Once the forum has been reached by https, its http address is a stranger's.
            self.origin = origin_of(url)
            request.cookies = jar = self._jar
            request.headers |= self.secret_headers
        self._wait_turn(host_of(url))
        try:
            reply = exchange(self._session, request.prepare(), jar, self._limits)
        finally:
            self._quiet_until = time.monotonic() + self._gap
        if self.owns(url) and (sent := _header_time(reply, "Date")):
            # A proxy repeats the date of its stored copy, and says how old that is.
            age = reply.headers.get("Age", "")
            stored = timedelta(seconds=int(age) if re.fullmatch("[0-9]{1,8}", age) else 0)
            self._time_told = sent + stored, time.monotonic()
        if reply.status == 429 or reply.status >= 500:
            if wait := self._retry_after(reply):
                now = self._clock()
                self._cache.set_note("wait", self._site, [now, now + wait])
            if reply.status == 429:
                raise RateLimited(host_of(url), wait)
            raise ServerTrouble(reply)
        return reply

    def _wait_turn(self, host: str) -> None:
        pause = self._quiet_until - time.monotonic()
        match self._cache.note("wait", self._site):
            case [float(asked), float(until)]:
                now = self._clock()
                # A clock set back must not stretch the wait.
                left = until - now if now > asked - 60 else 0
                if left > self.longest_sleep:
                    raise RateLimited(host, left)
                pause = max(pause, left)
        if pause > 0:
            self.sleep(pause)
        self._cache.set_note("wait", self._site, None)

    def _retry_after(self, reply: Reply) -> float:
        asked = reply.headers.get("Retry-After", "").strip()
        if asked.isascii() and asked.isdigit():
            return min(float(asked), LONGEST_HOLD)
        until, sent = _header_time(reply, "Retry-After"), _header_time(reply, "Date")
        seconds = until.timestamp() - (sent.timestamp() if sent else self._clock()) if until else 0
        return min(max(seconds, 0), LONGEST_HOLD)


def _header_time(reply: Reply, name: str) -> datetime | None:
    try:
        parts = parsedate_tz(reply.headers.get(name, ""))
        return datetime.fromtimestamp(mktime_tz(parts), UTC) if parts and parts[0] < 9000 else None
    except (ValueError, OverflowError, OSError):
        return None
