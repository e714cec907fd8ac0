"""A forum engine as data: where its pages keep posts, authors, dates and links."""

import re
import tomllib
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field, fields, replace
from functools import cache
from pathlib import Path
from typing import Any, Literal, get_args

from pbp.errors import PbpError, suggest
from pbp.files import read_toml
from pbp.forum.addresses import without_session
from pbp.messages import ByFrontEnd, Wordable, _

DateOrder = Literal["DMY", "MDY", "YMD"]


@dataclass(frozen=True)
class Profile:
    """docs/profiles.md describes each key. Every tuple of strings is a list of selectors."""

    name: str
    dialect: str = "bbcode"
    max_length: int = 10_000
    gm_only_text: bool = False

    sign: str = ""
    post: tuple[str, ...] = ()
    post_id: tuple[str, ...] = ("@id",)
    post_id_pattern: str = r"(\d+)$"
    deleted: tuple[str, ...] = ()
    held: tuple[str, ...] = ()
    author: tuple[str, ...] = ()
    badge: tuple[str, ...] = ()
    author_id: tuple[str, ...] = ()
    author_id_pattern: str = r"(\d+)"
    time: tuple[str, ...] = ()
    edit_note: tuple[str, ...] = ()
    body: tuple[str, ...] = ()

    quote: tuple[str, ...] = ()
    quote_heading: str = ""
    keep: tuple[str, ...] = ()
    code: tuple[str, ...] = ()
    hidden: tuple[str, ...] = ()
    drop: tuple[str, ...] = ()
    smileys: Mapping[str, str] = field(default_factory=dict, hash=False)

    zone_note: tuple[str, ...] = ()
    date_order: DateOrder | None = None
    footer: tuple[str, ...] = ()
    partial_view: tuple[str, ...] = ()

    next: tuple[str, ...] = ()
    previous: tuple[str, ...] = ()
    current_page: tuple[str, ...] = ()
    page_links: tuple[str, ...] = ()
    thread_pattern: str = ""
    page_pattern: str = ""
    foreign_pattern: str = ""
    to_first_page: Mapping[str, str] = field(default_factory=dict, hash=False)
    oldest_first: str = ""

    def first_page(self, url: str) -> str:
        """The address of the thread's first page. A link that names only a post comes back as it is."""
        url = without_session(url)
        for pattern, replacement in self.to_first_page.items():
            url = re.sub(pattern, replacement, url)
        return re.sub(r"(?<=[?&])&+", "", url).rstrip("?&")

    def narrowed(self, classes: str) -> "Profile":
        """For a page with only these classes. Most selectors serve other themes."""
        from pbp.forum.profiles.selectors import possible

        narrow: dict[str, Any] = {
            key: possible(value, classes)
            for key, value in vars(self).items()
            if isinstance(value, tuple) and key != "zone_note"
        }
        return replace(self, **narrow)

    def sorted_page(self, url: str) -> str:
        """The address with what overrides a member's own order of posts, where the engine has that."""
        path, _mark, query = url.partition("?")
        forced = self.oldest_first.split("&")
        names = {pair.partition("=")[0] for pair in forced}
        kept = (pair for pair in query.split("&") if pair and pair.partition("=")[0] not in names)
        return f"{path}?{'&'.join([*kept, *forced])}" if self.oldest_first else url

    def page_beyond(self, here: str, following: str) -> str | None:
        """The address of the page after `following`, which is the page after `here`."""
        this, that = (re.search(self.page_pattern, url) for url in (here, following))
        if not (that and that.lastindex and that[that.lastindex].isdecimal()):
            return None
        place = int(that[that.lastindex])
        # A first page's address has no number: it is page 1, or offset 0.
        before = int(this[this.lastindex]) if this and this.lastindex else int(place == 2)
        start, end = that.span(that.lastindex)
        return f"{following[:start]}{2 * place - before}{following[end:]}"


class Profiles:
    """The built-in profiles, and those in `folder/profiles`, which add an engine or adjust one."""

    def __init__(self, folder: Path | None = None) -> None:
        self.folder = folder
        own: dict[str, Profile] = {}
        for path in sorted((folder / "profiles").glob("*.toml")) if folder else ():
            if not path.name.startswith("."):
                own[path.stem.casefold()] = _own_profile(path)
        # The GM's come first, so that they win when a page fits two.
        self._profiles = own | {name: profile for name, profile in _built_in().items() if name not in own}

    def __iter__(self) -> Iterator[Profile]:
        return iter(self._profiles.values())

    def names(self) -> list[str]:
        return sorted(self._profiles)

    def named(self, name: str) -> Profile:
        if profile := self._profiles.get(name.strip().casefold()):
            return profile
        raise PbpError(
            _('There is no forum engine "{name}".', name=name),
            suggest(name, self.names()),
            field="forum.engine",
        )


@cache
def _built_in() -> dict[str, Profile]:
    paths = sorted(Path(__file__).parent.glob("*.toml"))
    return {path.stem: Profile(path.stem, **_typed(tomllib.loads(path.read_text("utf-8")))) for path in paths}


_DEFAULTS = {key.name: getattr(Profile(""), key.name) for key in fields(Profile) if key.name != "name"}


def _typed(table: dict[str, Any]) -> dict[str, Any]:
    """A lone selector stands for a list of one."""
    return {
        key: (tuple(value) if isinstance(value, list) else (value,))
        if isinstance(_DEFAULTS[key], tuple)
        else value
        for key, value in table.items()
    }


def _own_profile(path: Path) -> Profile:
    name = path.stem.casefold()
    table = {key.casefold(): value for key, value in read_toml(path).items()}
    table.pop("account", None)
    for key in table:
        if key not in _DEFAULTS:
            raise PbpError(
                _('The profile {file} has an unknown key "{key}".', file=path.name, key=key),
                suggest(key, list(_DEFAULTS)),
            )
    table = _typed(table)
    for key, value in table.items():
        if fault := _fault(key, value):
            raise PbpError(
                _('In the profile {file}, "{key}" {fault}.', file=path.name, key=key, fault=fault),
                ByFrontEnd(terminal=_("See docs/profiles.md.")),
            )
    if name in _built_in():
        return Profile(**vars(_built_in()[name]) | table)
    if missing := [key for key in ("post", "author", "body") if not table.get(key)]:
        raise PbpError(
            _(
                "The profile {file} describes a new engine, so it needs {keys}. To adjust a built-in "
                "engine, name the file after it.",
                file=path.name,
                keys=", ".join(missing),
            ),
            suggest(name, list(_built_in())),
        )
    return Profile(name, **table)


def _fault(key: str, value: Any) -> Wordable | None:
    default = _DEFAULTS[key]
    if key == "date_order":
        return None if value in get_args(DateOrder) else _("must be DMY, MDY or YMD")
    if type(value) is not type(default):
        return {
            str: _("must be text in quotes"),
            int: _("must be a whole number"),
            bool: _("must be true or false"),
            dict: _("must be a table"),
        }[type(default)]
    if isinstance(value, tuple | dict):
        items = value.values() if isinstance(value, dict) else value
        if not all(isinstance(item, str) for item in items):
            return _("must hold only text in quotes")
    if key == "max_length" and value < 1:
        return _("must be above zero")
    if isinstance(value, tuple):
        return next(filter(None, map(_selector_fault, value)), None)
    try:
        if key == "to_first_page":
            for pattern, replacement in value.items():
                re.sub(pattern, replacement, "")
        elif key in ("foreign_pattern", "quote_heading"):
            re.compile(value)
        elif key.endswith("_pattern") and not re.compile(value).groups:
            return _("needs round brackets around the part to keep")
    except (re.error, IndexError) as error:
        return _("is not a regular expression ({error})", error=error)
    return None


def _selector_fault(selector: str) -> Wordable | None:
    from cssselect import SelectorError
    from lxml import etree

    from pbp.forum.profiles.selectors import compiled

    try:
        if not isinstance(compiled((selector,))(etree.Element("html")), list):
            return _("holds {selector}, which selects no part of a page", selector=repr(selector))
    except (SelectorError, etree.XPathError, ValueError) as error:
        return _(
            "holds {selector}, which is neither CSS nor XPath ({error})", selector=repr(selector), error=error
        )
    return None
