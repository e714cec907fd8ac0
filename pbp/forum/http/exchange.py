"""One request and its answer, bounded in time and size. Only the gateway uses it."""

import threading
import time
from collections.abc import Mapping
from concurrent.futures import Future
from dataclasses import dataclass, field
from email.message import Message
from typing import Any
from urllib.parse import urljoin, urlsplit

import requests
import urllib3.exceptions
from requests.cookies import RequestsCookieJar, extract_cookies_to_jar

from pbp.forum.errors import ForumError, NotAThread
from pbp.messages import _


@dataclass(frozen=True)
class Limits:
    """Seconds, and bytes after decompression."""

    connect: float = 10
    read: float = 30
    total: float = 60
    size: int = 16 * 2**20


@dataclass(frozen=True)
class Reply:
    status: int
    url: str = field(repr=False)
    body: bytes = field(repr=False)
    headers: Mapping[str, str] = field(default_factory=dict, repr=False)

    @property
    def charset(self) -> str:
        """Nothing for Latin-1: servers add it by default, and it fits any bytes."""
        header = Message()
        header["Content-Type"] = self.headers.get("Content-Type", "")
        charset = header.get_content_charset("")
        return "" if charset in ("iso-8859-1", "latin1") else charset

    @property
    def location(self) -> str | None:
        """Where it redirects to."""
        if self.status not in (301, 302, 303, 307, 308) or "Location" not in self.headers:
            return None
        # HTTP libraries read headers as Latin-1, and servers write addresses in UTF-8.
        return joined(
            self.url, self.headers["Location"].encode("latin-1", "replace").decode(errors="replace")
        )


class Unreachable(ForumError):
    """No connection was made, so nothing was sent."""


class TooSlow(ForumError):
    pass


def joined(base: str, link: str) -> str:
    try:
        return urljoin(base, link.strip())
    except ValueError:
        raise ForumError(
            _("{host} gave a link that is not an address. Try again later.", host=host_of(base))
        ) from None


def host_of(url: str) -> str:
    """All that an error says of an address: the rest may hold a session id."""
    return urlsplit(url).netloc.rpartition("@")[2]


def exchange(
    session: requests.Session, request: requests.PreparedRequest, jar: RequestsCookieJar, limits: Limits
) -> Reply:
    """Socket time-outs restart with every byte, so the total is kept by waiting on another thread."""
    answer: Future[Reply] = Future()
    deadline = time.monotonic() + limits.total

    def work() -> None:
        try:
            answer.set_result(_receive(session, request, jar, limits, deadline))
        except Exception as error:
            answer.set_exception(error)

    threading.Thread(target=work, daemon=True).start()
    try:
        return answer.result(limits.total)
    except (OSError, ValueError, urllib3.exceptions.HTTPError) as error:
        failure = _explained(error, host_of(request.url or ""))
    # Raised out here so that the library's error, which may quote a header, is not attached to ours.
    raise failure


def _receive(
    session: requests.Session,
    request: requests.PreparedRequest,
    jar: RequestsCookieJar,
    limits: Limits,
    deadline: float,
) -> Reply:
    url = request.url or ""
    environment: Mapping[str, Any] = session.merge_environment_settings(url, {}, True, None, None)
    # The adapter, unlike the session, follows no redirect and reads no .netrc.
    adapter = session.get_adapter(url)
    with adapter.send(request, timeout=(limits.connect, limits.read), **environment) as response:
        extract_cookies_to_jar(jar, request, response.raw)  # type: ignore[no-untyped-call]
        body = bytearray()
        while chunk := response.raw.read1(2**16, decode_content=True):
            body += chunk
            if time.monotonic() > deadline:
                raise TimeoutError
            if len(body) > limits.size:
                raise ForumError(
                    _(
                        "{host} sent a page over the limit of {limit} MB. Check that the address "
                        "is a thread's.",
                        host=host_of(url),
                        limit=limits.size // 2**20,
                    )
                )
        return Reply(response.status_code, url, bytes(body), response.headers)


def _explained(error: Exception, host: str) -> ForumError:
    reason = getattr(error.args[0], "reason", None) if error.args else None
    if isinstance(error, requests.exceptions.SSLError):
        return ForumError(
            _(
                "No secure connection to {host} could be made. Check its certificate in a browser, and "
                "this computer's clock.",
                host=host,
            )
        )
    if isinstance(reason, urllib3.exceptions.ConnectTimeoutError | urllib3.exceptions.ProxyError):
        return Unreachable(
            _("Cannot connect to {host}. Check the address and the network, or try again later.", host=host)
        )
    if isinstance(error, TimeoutError | requests.Timeout | urllib3.exceptions.TimeoutError):
        return TooSlow(_("{host} took too long to answer. Try again later.", host=host))
    return NotAThread(
        "partial", _("The answer from {host} was cut short or garbled. Try again later.", host=host)
    )
