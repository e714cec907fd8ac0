"""The times on a page: machine-readable where the engine gives them, else its text in the page's zone."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace
from datetime import UTC, datetime

from pbp.forum.profiles.reading_profile import Profile
from pbp.forum.profiles.selectors import Element, candidates, values
from pbp.forum.text.dates import Moment, evident_order, read_date, read_stamp, stated_zone
from pbp.forum.text.hints import ReadingHints

_MACHINE_READABLE = ("data-timestamp", "datetime", "data-time")
_PROFILE_LINK = re.compile(r"member|profile|user", re.I)
_DATED = re.compile(
    r"\d[:h]\d\d|\d[./-] ?\d\d?[./-]|(?<![#\d])(?:19|20)\d\d|ago|just now|назад|только что", re.I
)
_ZONE_PHRASES = ("All times are", "Часовой пояс", "Alle Zeit", "Heures au format", "Todos los horarios")
_ZONE_NOTES = (
    "//body//text()[{}]/..".format(" or ".join(f"contains(., '{words}')" for words in _ZONE_PHRASES)),
)


@dataclass(frozen=True)
class Stamp:
    """A time as the page gives it."""

    exact: Moment | None = None
    text: str = ""

    def moment(self, hints: ReadingHints) -> Moment | None:
        return self.exact or (read_date(self.text, hints) if self.text else None)


def posted_stamp(frame: Element, profile: Profile) -> Stamp | None:
    """The first of the profile's finds that holds a date, and not just the post's number."""
    stamps = map(stamp_of, candidates(frame, profile.time))
    return next((stamp for stamp in stamps if stamp.exact or _DATED.search(stamp.text)), None)


def stamp_of(node: Element | str) -> Stamp:
    if isinstance(node, str):
        return Stamp(read_stamp(node.strip()), node.strip())
    for element in node.iter("*"):
        for name in _MACHINE_READABLE:
            if (value := element.get(name)) and (exact := read_stamp(value)):
                return Stamp(exact)
    return Stamp(text=_date_text(node).strip())


def _date_text(element: Element) -> str:
    """With the full date from a tooltip in place of "5 minutes ago", and without users' names."""
    title = element.get("title", "")
    if element.tag in ("span", "abbr", "time") and re.search(r"\d\d\D+\d", title):
        return title
    if element.tag == "a" and _PROFILE_LINK.search(element.get("href", "").rpartition("/")[2]):
        return " "
    parts = [element.text or ""]
    for child in element:
        parts += _date_text(child) if isinstance(child.tag, str) else "", child.tail or ""
    return "".join(parts) or " "


def page_hints(root: Element, profile: Profile, stamps: Sequence[Stamp], hints: ReadingHints) -> ReadingHints:
    """The hints, completed with what the page says of its zone, language and order of day and month."""
    texts = [stamp.text for stamp in stamps if stamp.text and not stamp.exact]
    if not texts:
        return hints
    zone = hints.zone
    notes = values(root, profile.zone_note and profile.zone_note + _ZONE_NOTES)
    stated = next(filter(None, map(stated_zone, notes)), None)
    # A named zone knows its clock changes, so it stays unless the page contradicts it.
    now = hints.now or datetime.now(UTC)
    if stated and (zone is None or now.astimezone(zone).utcoffset() != now.astimezone(stated).utcoffset()):
        zone = stated
    language = (root.get("lang") or root.get("xml:lang") or "")[:2].lower() or hints.language
    # Boards that change the engine's order nearly always change its language or its 12-hour clock too.
    as_shipped = language in (None, "en") and any(re.search(r"\d-\d.*\d [AP]M", text) for text in texts)
    default = profile.date_order if as_shipped or profile.date_order != "MDY" else None
    order = hints.date_order or evident_order(texts) or default
    return replace(hints, zone=zone, language=language, date_order=order)
