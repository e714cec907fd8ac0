"""Help with a schedule: weekdays and a time to pick, the zones by city, and the deadlines that result."""

from collections.abc import Iterable
from dataclasses import dataclass
from datetime import datetime
from functools import cache
from zoneinfo import ZoneInfo

from babel.dates import format_datetime, get_day_names, get_timezone_gmt

from pbp.desk.fields.controls import Control
from pbp.desk.web.forms import served
from pbp.desk.web.wording import language
from pbp.errors import PbpError
from pbp.messages import Wordable
from pbp.referee.setup import cities, means_no_deadline, read_slots, read_zone, zone_name

SHOWN = 3


@dataclass(frozen=True)
class Picker:
    days: list[tuple[str, bool]]
    """Each weekday as a schedule writes it, and whether it has a deadline."""
    time: str = ""
    upcoming: tuple[str, ...] = ()
    fault: Wordable | None = None


def picker(controls: Iterable[Control]) -> Picker:
    shown = {control.name: control.shown for control in controls}
    names = [
        name.lower() for _number, name in sorted(get_day_names("abbreviated", locale=language()).items())
    ]
    if means_no_deadline(shown["schedule.deadline"]):
        return Picker([(name, False) for name in names])
    try:
        slots = read_slots(shown["schedule.deadline"] or "21:00")
        zone = read_zone(shown["schedule.timezone"] or "UTC")
    except PbpError as error:
        return Picker([(name, True) for name in names], fault=error)
    moments = [served().clock()]
    for _count in range(SHOWN):
        moments.append(slots.after(moments[-1], zone))
    return Picker(
        [(name, number in slots.weekdays) for number, name in enumerate(names)],
        f"{slots.times[0]:%H:%M}" if slots.times else "",
        tuple(format_datetime(one, "EEE, d MMMM, HH:mm", zone, language()) for one in moments[1:]),
    )


@cache
def zones(language: str) -> list[tuple[str, str]]:
    """Each zone's name, with its present offset."""
    names = ((zone_name(key, language), datetime.now(ZoneInfo(key))) for key in cities(language))
    return sorted(
        (name, get_timezone_gmt(now).replace("GMT", "UTC")) for name, now in names if "/" not in name
    )
