"""Dates as forums print them. A date that the text does not settle is None."""

import re
from collections.abc import Iterable
from datetime import UTC, date, datetime, time, timedelta, timezone, tzinfo
from functools import lru_cache
from zoneinfo import ZoneInfo

from pbp.forum.profiles.reading_profile import DateOrder
from pbp.forum.text.hints import ReadingHints
from pbp.language.text import visible

Moment = tuple[datetime, int]
"""The real moment lies within this many seconds after the time."""

MAX_DATE_LENGTH = 300
_DAY = 86_400

_MONTH_NAMES = (
    "jan january янв январь января",
    "feb february фев февр февраль февраля",
    "mar march мар март марта",
    "apr april апр апрель апреля",
    "may май мая",
    "jun june июн июнь июня",
    "jul july июл июль июля",
    "aug august авг август августа",
    "sep sept september сен сент сентябрь сентября",
    "oct october окт октябрь октября",
    "nov november ноя нояб ноябрь ноября",
    "dec december дек декабрь декабря",
)
MONTHS = {name: number for number, names in enumerate(_MONTH_NAMES, 1) for name in names.split()}
_DAYS_BACK = {"today": 0, "сегодня": 0, "yesterday": 1, "вчера": 1, "позавчера": 2}
_UNITS = {
    "sec": 1,
    "сек": 1,
    "min": 60,
    "мин": 60,
    "hou": 3600,
    "час": 3600,
    "day": _DAY,
    "дн": _DAY,
    "ден": _DAY,
}
_LIKELY_LANGUAGES = ("de", "fr", "es", "it", "pt", "nl", "pl", "uk")

_WORD = r"(?P<month>[^\W\d_]{3,12})\.?"
_DAY_NUMBER = r"(?<![\d:#])(?P<day>\d\d?)(?:st|nd|rd|th|er|-?го)?"
_YEAR = r"(?P<year>(?:19|20)\d\d)(?!\d)"
_NAMED_DATES = (
    re.compile(rf"{_DAY_NUMBER}\.?[ -](?:de |of )?{_WORD},?[ -](?:de )?{_YEAR}"),
    re.compile(rf"\b{_WORD}[ -]{_DAY_NUMBER},?[ -]{_YEAR}"),
    re.compile(rf"{_YEAR}[ -]{_WORD}[ -]{_DAY_NUMBER}(?![\d:])"),
    re.compile(rf"{_DAY_NUMBER}(?:-| (?=\S+ ['’])){_WORD}(?:-| ['’])(?P<year>\d\d)(?![\d:])"),
)
_ISO = re.compile(r"\d{4}-\d\d-\d\d \d\d:\d\d:\d\d [+-](?:0\d|1[0-4])[0-5]\d")
_NUMERIC = re.compile(r"(?<![\d.])(\d{4}|\d\d?)([./-]) ?(\d\d?)\2 ?(\d{4}|\d\d?)(?![\d:])")
_CLOCK = re.compile(
    r"(?<![\d:+])(?P<hour>\d\d?)(?:[:h](?P<minute>\d\d)(?::(?P<second>\d\d)(?:\.\d+)?)?|(?= [ap]\.m\.))"
    r"(?: ?(?P<half>[ap])\.? ?m\b\.?)?(?: ?(?P<zone>z\b|[+-]\d\d:?\d\d\b|(?:utc|gmt)(?: ?[+-][\d:]+)?))?"
)
_AGO = re.compile(rf"(?:(\d{{1,4}}) |\ban? |^)({'|'.join(_UNITS)})[^\W\d]* (?:ago|назад)\b")
_OFFSET = re.compile(r"\b(?:UTC|GMT|WEZ)(?: ?([+−-]) ?(\d\d?)(?::?(\d\d)|[.,](\d\d?))?)?")


def read_date(text: str, hints: ReadingHints) -> Moment | None:
    """The first date in `text`, whatever words stand around it."""
    if _ISO.fullmatch(text) and (stamp := read_stamp(text)):
        return stamp
    text = " ".join(visible(text).lower().split())[:MAX_DATE_LENGTH]
    text = re.sub(r"\bnoon\b", "12:00", re.sub(r"\bmidnight\b", "00:00", text))
    clock = _CLOCK.search(text)
    try:
        zone = _clock_zone(clock) or hints.zone
        if zone is None:
            return None
        day = _written_day(text, hints)
        if day is None and clock and hints.now:
            day = _relative_day(text[: clock.start()], hints.now.astimezone(zone).date(), hints.language)
        if day is None:
            return _ago(text, hints.now) if hints.now else None
        return _moment(day, clock, zone)
    except (ValueError, OverflowError):
        return None


def read_stamp(value: str) -> Moment | None:
    """A machine-readable time: Unix seconds or milliseconds, or ISO 8601 with an offset."""
    try:
        if value.isdecimal() and len(value) in (9, 10, 13):
            return datetime.fromtimestamp(int(value[:10]), UTC), 1
        moment = datetime.fromisoformat(value)
    except ValueError:
        return None
    return (moment.replace(microsecond=0), 1) if moment.tzinfo and 1970 < moment.year < 9999 else None


def stated_zone(note: str) -> tzinfo | None:
    """The offset in a note such as "All times are UTC - 8 hours [ DST ]", or a zone's own name."""
    if re.fullmatch(r"[A-Z][a-z]+(?:/[A-Z][A-Za-z_ -]{1,30}){1,2}", note):
        try:
            return ZoneInfo(note.replace(" ", "_"))
        except (KeyError, ValueError, OSError):
            return None
    found = _OFFSET.search(note)
    if not found:
        return None
    sign, hours, minutes, fraction = found.groups()
    offset = timedelta(hours=float(f"{hours or 0}.{fraction or 0}"), minutes=int(minutes or 0))
    offset *= 1 if sign == "+" else -1
    if re.match(r"[^\[\]]{0,20}\[[^\]]+\]", note[found.end() :]):
        offset += timedelta(hours=1)  # phpBB 3.0 names summer time in brackets, in any language.
    return timezone(offset) if abs(offset) <= timedelta(hours=15) else None


def evident_order(texts: Iterable[str]) -> DateOrder | None:
    """The order of day and month, if one of a page's dates gives it away."""
    orders: set[DateOrder] = set()
    for found in filter(None, map(_NUMERIC.search, texts)):
        if len(found[4]) == 4 and (int(found[1]) > 12) != (int(found[3]) > 12):
            orders.add("DMY" if int(found[1]) > 12 else "MDY")
    return orders.pop() if len(orders) == 1 else None


def _clock_zone(clock: re.Match[str] | None) -> tzinfo | None:
    if not clock or not clock["zone"]:
        return None
    return stated_zone("UTC" + clock["zone"].lstrip("utcgmz"))


def _moment(day: date, clock: re.Match[str] | None, zone: tzinfo) -> Moment:
    if clock is None:
        start = datetime.combine(day, time(), zone)
        return start, int((start + timedelta(days=1)).timestamp() - start.timestamp())
    hour = int(clock["hour"])
    if clock["half"] and hour <= 12:
        hour = hour % 12 + (12 if clock["half"] == "p" else 0)
    moment = datetime.combine(day, time(hour, int(clock["minute"] or 0), int(clock["second"] or 0)), zone)
    # When the clocks go back, an hour's readings come twice.
    doubt = max(0, int(moment.replace(fold=1).timestamp() - moment.timestamp()))
    return moment, (1 if clock["second"] else 60) + doubt


def _written_day(text: str, hints: ReadingHints) -> date | None:
    numeric = _NUMERIC.search(text)
    for found in filter(None, (pattern.search(text) for pattern in _NAMED_DATES)):
        if numeric and numeric.start() < found.end():
            continue
        if month := MONTHS.get(found["month"]) or _foreign_month(found["month"], hints.language):
            return date(_full_year(int(found["year"])), month, int(found["day"]))
    return _numeric_day(numeric, hints.date_order) if numeric else None


def _numeric_day(found: re.Match[str], order: DateOrder | None) -> date:
    one, two, three = int(found[1]), int(found[3]), int(found[4])
    if len(found[1]) == 4 or (order == "YMD" and len(found[4]) < 4):
        return date(_full_year(one), two, three)
    if len(found[4]) == 4 and (max(one, two) > 12 or one == two):
        order = "DMY" if one > 12 else "MDY"
    elif order is None and found[2] == ".":
        order = "DMY"  # Wherever dates are written with dots, the day comes before the month.
    if order not in ("DMY", "MDY"):
        raise ValueError("day and month cannot be told apart")
    return date(_full_year(three), *((two, one) if order == "DMY" else (one, two)))


def _full_year(year: int) -> int:
    return year + 2000 if year < 100 else year


def _relative_day(before_clock: str, today: date, language: str | None) -> date | None:
    words = re.findall(r"[^\W\d_]+(?:['’][^\W\d_]+)?", before_clock)[-2:]
    back = next((_DAYS_BACK[word] for word in words if word in _DAYS_BACK), None)
    if back is None and language not in (None, "en", "ru"):
        found = filter(None, (_ask_dateparser(word, language, "relative-time") for word in words))
        back = next((days for moment in found if 0 <= (days := (_BASE - moment).days) <= 2), None)
    return None if back is None else today - timedelta(days=back)


def _ago(text: str, now: datetime) -> Moment | None:
    if re.search(r"just now|a moment ago|less than (a|1) minute|только что|ме\w+ минуты", text):
        count, unit = 1, 60
    elif found := _AGO.search(text):
        count, unit = int(found[1] or 1), _UNITS[found[2]]
    else:
        return None
    # Engines round up, down or to the nearest, so allow a unit either way.
    return now.astimezone(UTC) - timedelta(seconds=(count + 1) * unit), min(count + 1, 2) * unit


_BASE = datetime(2000, 6, 15)


def _foreign_month(word: str, language: str | None) -> int | None:
    found = _ask_dateparser(f"15 {word} 2000", language, "absolute-time")
    return found.month if found and (found.day, found.year) == (15, 2000) else None


@lru_cache(maxsize=1024)
def _ask_dateparser(text: str, language: str | None, parser: str) -> datetime | None:
    """Asked about one word at a time: it is slow, the answers repeat, and with more it would guess."""
    import dateparser
    from dateparser.data.languages_info import language_order

    own = language in language_order and language not in ("en", "ru")
    return dateparser.parse(
        text,
        languages=[language] if language and own else list(_LIKELY_LANGUAGES),
        settings={"RELATIVE_BASE": _BASE, "PARSERS": [parser], "STRICT_PARSING": True},
    )
