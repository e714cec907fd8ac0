"""Deadlines as a GM writes them, and the next one after a moment."""

import re
from dataclasses import dataclass
from datetime import UTC, date, datetime, time, timedelta
from zoneinfo import ZoneInfo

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
    "mon monday mondays пн понедельник понедельникам",
    "tue tuesday tuesdays вт вторник вторникам",
    "wed wednesday wednesdays ср среда среду средам",
    "thu thursday thursdays чт четверг четвергам",
    "fri friday fridays пт пятница пятницу пятницам",
    "sat saturday saturdays сб суббота субботу субботам",
    "sun sunday sundays вс воскресенье воскресеньям",
)
_WEEKDAY = {word: number for number, words in enumerate(_DAYS) for word in words.split()}
_FILLERS = re.compile(r"\b(?:at|on|and|by|until|every|day|daily|во?|до|по|и|кажд\w+|день|ежедневно)\b")
_CLOCK = r"([01]?\d|2[0-3])[:.]([0-5]\d)"
_DATE = r"(0?[1-9]|[12]\d|3[01])\.(0[1-9]|1[0-2])(?:\.(\d{4}))?"
_DAYS_AHEAD = {"today": 0, "сегодня": 0, "tomorrow": 1, "завтра": 1, "послезавтра": 2}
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
    clean = _FILLERS.sub(" ", clean)
    if re.search(rf"\b{_DATE}(?: +\d|, *\d+:)", clean):
        raise Invalid(
            _(
                '"{text}" looks like a date, but this deadline repeats. Write it like "21:00" or '
                '"mon, thu 21:00". To move one turn\'s deadline, extend that turn.',
                text=text,
            )
        )
    times, weekdays = [], set[int]()
    for word in clean.replace(",", " ").split():
        first, _dash, last = word.replace("–", "-").partition("-")
        if clock := re.fullmatch(_CLOCK, word):
            times.append(time(int(clock[1]), int(clock[2])))
        elif first in _WEEKDAY and (last or first) in _WEEKDAY and not times:
            start, end = _WEEKDAY[first], _WEEKDAY[last or first]
            weekdays.update((start + ahead) % 7 for ahead in range((end - start) % 7 + 1))
        else:
            raise fault
    if not times:
        raise fault
    return Slots(tuple(times), frozenset(weekdays or range(7)))


def read_moment(text: str, start: datetime, zone: ZoneInfo, now: datetime) -> datetime:
    """A length of time after `start`, or a date and time in the game's zone."""
    try:
        if re.match(r"\s*\d{4}-\d\d-\d\d[ T]\d", text):
            moment = datetime.fromisoformat(text.strip())
        else:
            moment = _spoken_moment(text, start, zone, now) or start + read_duration(text)
        moment = (moment if moment.tzinfo else moment.replace(tzinfo=zone)).astimezone(UTC)
        if moment - start <= _LONGEST:
            return moment
    except (ValueError, OverflowError):
        pass
    raise PbpError(
        _('"{text}" is not a time that pbp can use. Write it like 12h, 2d or 2027-03-08 21:00.', text=text),
        field="until",
    )


def _spoken_moment(text: str, start: datetime, zone: ZoneInfo, now: datetime) -> datetime | None:
    """`10.01 21:00`, with the day first; `tomorrow at 21:00`; or the next `fri 21:00` after `start`."""
    words = " ".join(_FILLERS.sub(" ", text.lower()).replace(",", " ").split())
    if not (found := re.fullmatch(rf"(?:(\S+) )?{_CLOCK}", words)):
        return None
    today, clock = now.astimezone(zone).date(), time(int(found[2]), int(found[3]))
    if found[1] in _DAYS_AHEAD:
        return datetime.combine(today + timedelta(days=_DAYS_AHEAD[found[1]]), clock)
    if dated := re.fullmatch(_DATE, found[1] or ""):
        day, month = int(dated[1]), int(dated[2])
        # Only a month well behind us can mean the next year: last week's date is a slip.
        year = int(dated[3] or today.year + (month < today.month - 6))
        return datetime.combine(date(year, month, day), clock)
    return read_slots(words).after(start, zone)
