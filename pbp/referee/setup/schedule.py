"""Deadlines as a GM writes them, and the next one after a moment."""

import re
from dataclasses import dataclass
from datetime import UTC, datetime, time, timedelta
from zoneinfo import ZoneInfo, available_timezones

from pbp.errors import PbpError
from pbp.messages import _
from pbp.settings import Invalid

_UNITS = {
    1: "s sec second seconds с сек",
    60: "m min minute minutes м мин минута минуты минут",
    3600: "h hour hours ч час часа часов",
    86400: "d day days д день дня дней",
}
_SECONDS = {word: seconds for seconds, words in _UNITS.items() for word in words.split()}
_DAYS = (
    "mon monday пн понедельник",
    "tue tuesday вт вторник",
    "wed wednesday ср среда",
    "thu thursday чт четверг",
    "fri friday пт пятница",
    "sat saturday сб суббота",
    "sun sunday вс воскресенье",
)
_WEEKDAY = {word: number for number, words in enumerate(_DAYS) for word in words.split()}
_LONGEST = timedelta(days=366)


def read_duration(text: str) -> timedelta:
    """`90m`, `8 hours`, `2d`."""
    found = re.fullmatch(r"(\d{1,8})\s*(\w+)", text.strip().lower())
    if not found or found[2] not in _SECONDS:
        raise Invalid(_('"{text}" is not a length of time. Write it like "15m", "8h" or "2d".', text=text))
    duration = timedelta(seconds=int(found[1]) * _SECONDS[found[2]])
    if duration > _LONGEST:
        raise Invalid(_('"{text}" is over the limit of a year.', text=text))
    return duration


def read_zone(name: str) -> ZoneInfo:
    try:
        return ZoneInfo(name)
    except (KeyError, ValueError, OSError):
        known = {zone.casefold(): zone for zone in available_timezones()}
    if name.casefold() in known:
        return ZoneInfo(known[name.casefold()])
    city = [zone for key, zone in sorted(known.items()) if key.endswith("/" + name.casefold())]
    raise Invalid(
        _(
            '"{name}" is not a time zone. Write one like "{example}".',
            name=name,
            example=city[0] if city else "Europe/Moscow",
        )
    )


@dataclass(frozen=True)
class Slots:
    """Times of day on some weekdays, or a fixed period."""

    times: tuple[time, ...] = ()
    weekdays: frozenset[int] = frozenset(range(7))
    period: timedelta | None = None

    def after(self, moment: datetime, zone: ZoneInfo) -> datetime:
        """The first slot later than `moment`, in UTC.

        A time that the clocks pass twice counts the first time, and one that they skip comes an hour on.
        """
        if self.period:
            step = self.period.total_seconds()
            return datetime.fromtimestamp((moment.timestamp() // step + 1) * step, UTC)
        today = moment.astimezone(zone).date()
        days = (today + timedelta(days=ahead) for ahead in range(-1, 9))
        slots = (
            datetime.combine(day, at, zone).astimezone(UTC)
            for day in days
            if day.weekday() in self.weekdays
            for at in self.times
        )
        return min(slot for slot in slots if slot > moment)


def read_slots(text: str) -> Slots:
    """`21:00`, `mon, thu 21:00`, `mon-fri 09:00, 21:00` or `every 30m`."""
    clean = text.strip().lower()
    every = re.fullmatch(r"(?:every|каждые|раз в) +(\d.*)", clean)
    if every and (period := read_duration(every[1])):
        return Slots(period=period)
    fault = Invalid(
        _('"{text}" is not a schedule. Write it like "21:00", "mon, thu 21:00" or "every 30m".', text=text)
    )
    times, weekdays = [], set[int]()
    for word in clean.replace(",", " ").split():
        first, _dash, last = word.replace("–", "-").partition("-")
        if clock := re.fullmatch(r"([01]?\d|2[0-3])[:.]([0-5]\d)", word):
            times.append(time(int(clock[1]), int(clock[2])))
        elif first in _WEEKDAY and (last or first) in _WEEKDAY and not times:
            start, end = _WEEKDAY[first], _WEEKDAY[last or first]
            weekdays.update((start + ahead) % 7 for ahead in range((end - start) % 7 + 1))
        else:
            raise fault
    if not times:
        raise fault
    return Slots(tuple(times), frozenset(weekdays or range(7)))


def read_moment(text: str, start: datetime, zone: ZoneInfo) -> datetime:
    """A length of time after `start`, or a date and time in the game's zone."""
    try:
        if not re.match(r"\s*\d{4}-\d\d-\d\d[ T]\d", text):
            return start + read_duration(text)
        moment = datetime.fromisoformat(text.strip())
        moment = (moment if moment.tzinfo else moment.replace(tzinfo=zone)).astimezone(UTC)
        if moment - start <= _LONGEST:
            return moment
    except (ValueError, OverflowError):
        pass
    raise PbpError(
        _('"{text}" is not a time that pbp can use. Write it like 12h, 2d or 2027-03-08 21:00.', text=text),
        field="until",
    )
