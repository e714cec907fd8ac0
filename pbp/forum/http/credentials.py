"""A GM's password, API key or browser cookies, and the private file that may hold the first two."""

import os
import re
from dataclasses import dataclass, field
from pathlib import Path
from typing import NamedTuple

from pbp.errors import PbpError
from pbp.files import decode, os_cause, read_bytes, read_toml, write_whole
from pbp.messages import ByFrontEnd, Joined, _

SECRETS_FILE = "secrets.toml"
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


def load_credentials(folder: Path, username: str | None, cookies: Path | None) -> Credentials | None:
    """`cookies` is a browser's cookies.txt, relative to `folder` unless it is a full path."""
    if username is None and cookies is None:
        return None
    path = folder / SECRETS_FILE
    # With no account named, whatever secret lies about was meant for another forum.
    secrets = _secrets_at_hand(path) if username else {}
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
    api_key = secrets.get("api_key", "").strip()
    if not re.fullmatch(r"[!-~]*", api_key):
        raise PbpError(
            _("The API key has a space or a letter that no key has. Copy it from the forum again.")
        )
    jar = _read_cookies(folder / cookies.expanduser()) if cookies else ()
    return Credentials(username, secrets.get("password"), api_key or None, jar)


def save_secret(folder: Path, *, password: str | None = None, api_key: str | None = None) -> None:
    """Keeps the one that is not given. An empty string removes a secret."""
    import tomlkit

    path = folder / SECRETS_FILE
    try:
        secrets = _read_secrets(path)
    except PbpError:  # Absent or spoilt: saving anew is the way to mend it.
        secrets = {}
    given = {"password": password, "api_key": api_key}
    secrets |= {key: value for key, value in given.items() if value is not None}
    kept = {key: value for key, value in secrets.items() if value}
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


def _secrets_at_hand(path: Path) -> dict[str, str]:
    secrets = {key: os.environ[name] for key, name in _VARIABLES.items() if os.environ.get(name)}
    if secrets or not path.exists():
        return secrets
    _refuse_shared(path)
    return _read_secrets(path)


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
    if not all(key in _VARIABLES and isinstance(value, str) for key, value in secrets.items()):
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
        r"[ \t]+(?:(-?\d{1,20})\S*)?[ \t]+(\S+)(.*)"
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
    """Browsers write 0, -1 or nothing for a cookie that lasts until they close."""
    return max(int(written or 0), 0) or None
