"""The site that an address leads to, which decides where a secret may go."""

from typing import NamedTuple
from urllib.parse import urlsplit

import requests

from pbp.forum.errors import ForumError
from pbp.messages import _


class Origin(NamedTuple):
    scheme: str
    host: str
    port: int

    def __str__(self) -> str:
        host = f"[{self.host}]" if ":" in self.host else self.host
        usual = (self.scheme, self.port) in (("http", 80), ("https", 443))
        return f"{self.scheme}://{host}" + ("" if usual else f":{self.port}")

    def covers(self, other: "Origin") -> bool:
        """The same site, or its secure twin."""
        return other == self or (self.port == 80 and other == ("https", self.host, 443))


def origin_of(url: str) -> Origin:
    """Where a request for `url` would really go: read after the HTTP library has normalised it."""
    try:
        parts = urlsplit(requests.Request("GET", url).prepare().url or "")
        port = parts.port or {"http": 80, "https": 443}.get(parts.scheme)
        if parts.scheme in ("http", "https") and parts.hostname and port and "@" not in parts.netloc:
            return Origin(parts.scheme, parts.hostname, port)
    except ValueError:
        pass
    raise ForumError(
        _(
            "That is not a web address that pbp can use. It must begin with http:// or https:// and "
            "hold no user name or password. Copy it from the browser's address bar."
        )
    )
