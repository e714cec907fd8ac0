"""Time zones as a GM names them: `Europe/Moscow`, a city in either language, or `UTC+3`."""

import re
from functools import cache
from zoneinfo import ZoneInfo, available_timezones

from pbp.language.text import folded
from pbp.messages import LANGUAGES, _
from pbp.settings import Invalid

_OFFSETS = {"": 0, "utc": 0, "gmt": 0, "msk": 3, "мск": 3}
_OFFSET = re.compile(rf"({'|'.join(_OFFSETS)}) ?(?:([+-]) ?(\d\d?)(?::?00)?)?")


def read_zone(name: str) -> ZoneInfo:
    try:
        return ZoneInfo(name)
    except (KeyError, ValueError, OSError):
        written = folded(re.sub("[−–—]", "-", name))
    if written and (found := _OFFSET.fullmatch(written)):
        hours = _OFFSETS[found[1]] + (int(found[2] + found[3]) if found[2] else 0)
        # In tzdata's names the sign is reversed.
        written = f"etc/gmt{-hours:+}" if hours else "utc"
    if key := _keys().get(written):
        return ZoneInfo(key)
    raise Invalid(
        _(
            '"{name}" is not a time zone. Name a large city that keeps your time, such as "London", '
            'or write it like "UTC+3".',
            name=name,
        )
    )


@cache
def cities(language: str) -> dict[str, str]:
    """By key, the city of each zone that belongs to a country."""
    from babel.core import get_global
    from babel.dates import get_timezone_location

    keys = sorted(available_timezones() & get_global("zone_territories").keys())
    return {
        key: get_timezone_location(key, locale=language, return_city=True) for key in keys if "Etc" not in key
    }


def zone_name(key: str, language: str) -> str:
    """What `read_zone` takes for this zone, and a person knows it by."""
    if found := re.fullmatch(r"Etc/GMT([+-]\d+)", key):
        return f"UTC{-int(found[1]):+}"
    city = cities(language).get(key, key)
    return "UTC" if key == "Etc/UTC" else city if _keys().get(folded(city)) == key else key


@cache
def _keys() -> dict[str, str]:
    keys = sorted(available_timezones())
    by_last_part = {key.rpartition("/")[2].replace("_", " "): key for key in keys if "Etc" not in key}
    by_city = {city: key for language in LANGUAGES for key, city in cities(language).items()}
    names = by_last_part | by_city | {key: key for key in keys}
    return {folded(name): key for name, key in names.items()}
