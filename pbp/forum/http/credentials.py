"""A GM's password, API key or browser cookies, and the private file that may hold the first two."""

import os
import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from pathlib import Path
from typing import Literal, NamedTuple, Self, get_args

from pbp.errors import PbpError
from pbp.files import decode, os_cause, read_bytes, read_toml, write_whole
from pbp.forum.errors import LOG_IN_AGAIN
from pbp.forum.http.origins import origin_of
from pbp.messages import ByFrontEnd, Joined, _

SECRETS_FILE = "secrets.toml"
SecretKind = Literal["password", "api_key", "user_key"]
_VARIABLES = {"password": "PBP_PASSWORD", "api_key": "PBP_API_KEY"}
_ENTER_IT = _("Enter it in “Settings”, under “Forum login”.")


class Cookie(NamedTuple):
    domain: str
    path: str
    secure: bool
    expires: int | None
    name: str
    value: str

    def __repr__(self) -> str:
        return f"Cookie({self.name!r} for {self.domain})"


@dataclass(frozen=True)
class Credentials:
    username: str | None = None
    password: str | None = field(default=None, repr=False)
    api_key: str | None = field(default=None, repr=False)
    cookies: tuple[Cookie, ...] = field(default=(), repr=False)
    user_key: str | None = field(default=None, repr=False)
    """A Discourse member's own."""

    @classmethod
    def of(cls, username: str | None, secrets: Mapping[str, str], cookies: tuple[Cookie, ...] = ()) -> Self:
        """`secrets` are by their kind."""
        api_key, user_key = (secrets.get(kind, "").strip() for kind in ("api_key", "user_key"))
        if not re.fullmatch(r"[!-~]*", api_key + user_key):
            raise PbpError(
                _("The API key has a space or a letter that no key has. Copy it from the forum again.")
            )
        return cls(username, secrets.get("password"), api_key or None, cookies, user_key or None)


def load_credentials(
    folder: Path, username: str | None, cookies: Path | None, url: str = "", home: str = ""
) -> Credentials | None:
    """Only the secrets that belong to the site of `url`. One that does not name its site belongs to `home`.

    `cookies` is a browser's cookies.txt, relative to `folder` unless it is a full path.
    """
    if username is None and cookies is None:
        return None
    path, secrets, strangers = folder / SECRETS_FILE, dict[str, str](), False
    # With no account named, whatever secret lies about was meant for another forum.
    for at_hand in filter(None, _secrets_at_hand(path)) if username else ():
        if not url or origin_of(at_hand.pop("origin", home or url)).covers(origin_of(url)):
            secrets = at_hand
            break
        strangers = True
    if strangers and not secrets and cookies is None:
        raise PbpError(
            _(
                "The saved password or key is for another site than {site}, so pbp has not sent it there.",
                site=origin_of(url),
            ),
            LOG_IN_AGAIN,
        )
    if not secrets and cookies is None:
        raise PbpError(
            _("There is no password for {username}.", username=username),
            ByFrontEnd(
                terminal=_(
                    "Run `pbp login`, put password = '...' (or api_key = '...') in {path}, or set "
                    "PBP_PASSWORD or PBP_API_KEY.",
                    path=path,
                ),
                desk=_ENTER_IT,
            ),
        )
    return Credentials.of(username, secrets, _read_cookies(folder / cookies.expanduser()) if cookies else ())


def is_in_environment(secret: str) -> bool:
    return secret in map(os.environ.get, _VARIABLES.values())


def save_secret(folder: Path, url: str = "", **secret: str) -> None:
    """In place of any other, and for the site of `url` alone."""
    import tomlkit

    path, kept = folder / SECRETS_FILE, secret | ({"origin": str(origin_of(url))} if url else {})
    try:
        write_whole(path, "# Keep this file to yourself.\n" + tomlkit.dumps(kept))
    except OSError as error:
        raise PbpError(
            _(
                "Cannot save the password: {reason}. Check the permissions of the game's folder, and the "
                "free space.",
                reason=os_cause(error),
            )
        ) from None


def _secrets_at_hand(path: Path) -> Iterator[dict[str, str]]:
    yield {key: os.environ[name] for key, name in _VARIABLES.items() if os.environ.get(name)}
    if path.exists():
        _refuse_shared(path)
        secrets = _read_secrets(path)
        yield secrets if secrets.keys() - {"origin"} else {}


def _read_secrets(path: Path) -> dict[str, str]:
    # One message for every fault, since a more exact one could quote the secret.
    fault = PbpError(
        ByFrontEnd(
            terminal=_(
                "{path} should hold only password = '...' or api_key = '...', "
                "each on its own line, in straight quotes. Mend it.",
                path=path,
            ),
            desk=Joined((_("The saved password cannot be read."), _ENTER_IT)),
        )
    )
    try:
        secrets = {key.lower(): value for key, value in read_toml(path).items()}
    except PbpError:
        raise fault from None
    if not all(
        key in (*get_args(SecretKind), "origin") and isinstance(value, str) for key, value in secrets.items()
    ):
        raise fault
    return {key: value for key, value in secrets.items() if value}


def _refuse_shared(path: Path) -> None:
    if os.name == "posix" and path.stat().st_mode & 0o077:
        raise PbpError(
            ByFrontEnd(
                terminal=_(
                    'Other users of this computer can read {path}. Make it private: chmod 600 "{path}"',
                    path=path,
                ),
                desk=_(
                    "Other users of this computer can read the file “{name}”. In its properties, allow only "
                    "yourself to read it.",
                    name=path.name,
                ),
            )
        )


def _read_cookies(path: Path) -> tuple[Cookie, ...]:
    # The standard library's reader insists on a header line and quotes a bad line, secret and all.
    text = decode(read_bytes(path), str(path))
    line = (
        r"^(?:#HttpOnly_)?([^#\s]+)[ \t]+(\w+)[ \t]+(/\S*)[ \t]+(\w+)"
        r"[ \t]+(-?\d\S*)?[ \t]+(\S+)(.*)"
    )
    cookies = tuple(
        Cookie(_domain(domain, wide), at, secure.upper() == "TRUE", _expiry(expires), name, value.strip())
        for domain, wide, at, secure, expires, name, value in re.findall(line, text, re.MULTILINE)
    )
    if not cookies:
        raise PbpError(
            _(
                "{name} holds no cookies. Export them from the browser in the Netscape (cookies.txt) format.",
                name=path.name,
            ),
            field="forum.cookies",
        )
    _refuse_shared(path)
    return cookies


def _domain(written: str, subdomains: str) -> str:
    """A leading dot marks a cookie that is for subdomains too."""
    return ("." + written.lstrip(".") if subdomains.upper() == "TRUE" else written).lower()


def _expiry(written: str) -> int | None:
    """None unless it is a time in seconds: the forum will say whether such a cookie still holds.

    Browsers write 0, -1 or nothing for one that lasts until they close, and a spreadsheet writes 1.8E+09.
    """
    seconds = re.fullmatch(r"([1-9]\d{0,19})(?:[.,]\d+)?", written)
    return int(seconds[1]) if seconds else None
