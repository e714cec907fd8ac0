from datetime import UTC, datetime
from zoneinfo import ZoneInfo

import pytest

from pbp.errors import PbpError
from pbp.messages import LANGUAGES
from pbp.referee.setup.schedule import read_moment, read_slots
from pbp.referee.setup.zones import cities, read_zone, zone_name

MOSCOW = ZoneInfo("Europe/Moscow")
NOW = datetime(2026, 12, 28, 12, tzinfo=MOSCOW)


@pytest.mark.parametrize(
    ("spoken", "plain"),
    [
        ("в 21:00", "21:00"),
        ("Каждый день до 21.00", "21:00"),
        ("по средам и субботам в 9:30", "wed, sat 09:30"),
        ("every Monday at 20:00", "mon 20:00"),
        ("10.05, 21.05", "10:05 21:05"),
        ("9.00 21.00", "09:00 21:00"),
    ],
)
def test_a_deadline_may_be_a_phrase(spoken, plain):
    assert read_slots(spoken) == read_slots(plain)


@pytest.mark.parametrize("text", ["10.01 21:00", "5.03 в 21.00", "10.01, 21:00", "10.01.2027 21:00"])
def test_a_date_is_never_taken_for_a_second_time_of_day(text):
    with pytest.raises(PbpError, match="looks like a date"):
        read_slots(text)


@pytest.mark.parametrize(
    ("text", "local"),
    [
        ("10.01 21:00", (2027, 1, 10, 21)),
        ("до 30.12.2026, 9:00", (2026, 12, 30, 9)),
        ("20.12 21:00", (2026, 12, 20, 21)),
        ("завтра в 23:00", (2026, 12, 29, 23)),
        ("в 20:00", (2026, 12, 29, 20)),
        ("on Friday at 18:00", (2027, 1, 1, 18)),
        ("1 день", (2026, 12, 29, 21)),
    ],
)
def test_a_turn_is_extended_to_a_spoken_moment(text, local):
    deadline = NOW.replace(hour=21).astimezone(UTC)
    assert read_moment(text, deadline, MOSCOW, NOW) == datetime(*local, tzinfo=MOSCOW)


@pytest.mark.parametrize(
    ("name", "hours"),
    [
        ("Москва", 3),
        ("moscow", 3),
        ("UTC+3", 3),
        ("gmt −05:00", -5),
        ("МСК+4", 7),
        ("+2", 2),
        ("нью-йорк", -5),
        ("europe/berlin", 1),
        ("utc", 0),
    ],
)
def test_a_zone_is_a_city_or_an_offset(name, hours):
    assert NOW.astimezone(read_zone(name)).utcoffset().total_seconds() == hours * 3600


@pytest.mark.parametrize("name", ["", "Нарния", "UTC+40", "UTC+5:30"])
def test_what_is_no_zone_is_refused(name):
    with pytest.raises(PbpError, match="not a time zone"):
        read_zone(name)


@pytest.mark.parametrize("language", LANGUAGES)
def test_every_zone_is_read_back_from_its_name(language):
    keys = [*cities(language), "Etc/GMT-3", "Etc/GMT+11", "UTC"]
    assert [read_zone(zone_name(key, language)).key for key in keys] == keys
