from dataclasses import replace
from datetime import UTC, datetime, timedelta
from zoneinfo import ZoneInfo

import pytest
from hypothesis import given
from hypothesis import strategies as st

from pbp.forum.pages.page import ReadingHints
from pbp.forum.text.dates import read_date

NOW = datetime(2027, 3, 5, 12, tzinfo=UTC)
HINTS = ReadingHints(zone=ZoneInfo("UTC"), now=NOW)


@pytest.mark.parametrize(
    ("text", "moment", "step"),
    [
        ("Thu Mar 04, 2027 9:05 pm", "04 21:05", 60),
        ("« Reply #12 on: March 04, 2027, 12:05:09 AM »", "04 00:05:09", 1),
        ("March 4, 2027, 9 p.m.", "04 21:00", 60),
        ("March 4, 2027, noon", "04 12:00", 60),
        ("4 марта 2027\xa0г. 21:05", "04 21:05", 60),
        ("Чт мар 04, 2027 9:05 pm", "04 21:05", 60),
        ("Отредактировано 04.03.2027 в 21:05", "04 21:05", 60),
        ("2027-03-04 21:05:09 +0300", "04 18:05:09", 1),
        ("2027-03-04T21:05:09Z", "04 21:05:09", 1),
        ("03-03-2027, 10h14", "03 10:14", 60),
        ("03/24/2027 21:05", "24 21:05", 60),
        ("Mar 4, 2027", "04 00:00", 86400),
        ("Вчера, 21:05", "04 21:05", 60),
        ("Today at 09:05:09 AM", "05 09:05:09", 1),
    ],
)
def test_known_forms(text, moment, step):
    assert read_date(text, HINTS) == (datetime.fromisoformat(f"2027-03-{moment}Z"), step)


@pytest.mark.parametrize(
    ("text", "language"),
    [("Do 4. März 2027, 21:05", "de"), ("jeu. 4 mars 2027 21:05", "fr"), ("Gestern, 21:05", "de")],
)
def test_other_languages(text, language):
    assert read_date(text, replace(HINTS, language=language)) == (datetime(2027, 3, 4, 21, 5, tzinfo=UTC), 60)


@pytest.mark.parametrize(
    "text", ["03-04-2027 21:05", "03/04/27 21:05", "21:05", "31.02.2027 10:00", "soon", ""]
)
def test_unsettled_dates(text):
    assert read_date(text, HINTS) is None


def test_hints():
    assert read_date("03/04/2027 21:05", replace(HINTS, date_order="DMY"))[0].month == 4
    assert read_date("03/04/2027 21:05", replace(HINTS, date_order="MDY"))[0].month == 3
    assert read_date("2027-03-04 21:05", replace(HINTS, zone=None)) is None
    assert read_date("Yesterday, 21:05", replace(HINTS, now=None)) is None


@pytest.mark.parametrize(("text", "unit"), [("5 minutes ago", 60), ("5 часов назад", 3600)])
def test_a_relative_time_covers_any_rounding(text, unit):
    start, step = read_date(text, HINTS)
    assert (NOW - start, step) == (timedelta(seconds=6 * unit), 2 * unit)


def test_an_hour_that_comes_twice():
    start, step = read_date("31.10.2027 02:30", ReadingHints(zone=ZoneInfo("Europe/Berlin")))
    assert (start.astimezone(UTC).hour, step) == (0, 3660)


@given(st.lists(st.sampled_from([*"0123456789:.-/ +", "2027", "9999", " jan ", " pm", " ago", " utc"])))
def test_any_text_gives_a_zoned_time_or_none(parts):
    found = read_date("".join(parts), HINTS)
    assert found is None or (found[0].tzinfo and found[1] > 0)
