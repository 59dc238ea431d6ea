import time
from datetime import UTC, date, datetime, timedelta, timezone

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from app.dates import parse_moment, shows_day_first
from store.errors import InvalidInputError

seeded = settings(derandomize=True, database=None, deadline=None)
days = st.dates(date(1900, 1, 1), date(2999, 12, 31))


@pytest.mark.parametrize(
    "text",
    [
        *("2026-03-25", " 2026-3-25 ", "20260325", "2026/03/25", "2026.03.25", "2026年3月25日"),
        *("25 March 2026", "Mar 25, 2026", "25-MAR-2026", "Wednesday, the 25th of March 2026"),
        *("25.03.2026", "25/3/2026", "03/25/2026", "25. 3. 2026", "25\xa0Mar\xa02026"),
    ],
)
def test_a_date_stays_a_date(text):
    moment = parse_moment(text)
    assert (type(moment), moment) == (date, date(2026, 3, 25))


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("2026-03-04T00:30:00+13:00", "2026-03-04T00:30:00+13:00"),
        ("2026-03-04T00:30:00.123456789Z", "2026-03-04T00:30:00.123456+00:00"),
        ("2026-03-04 09:05 -0800", "2026-03-04T09:05:00-08:00"),
        ("4 March 2026 at 3pm GMT+2", "2026-03-04T15:00:00+02:00"),
        ("Mar 4, 2026, 12:15 AM UTC", "2026-03-04T00:15:00+00:00"),
        ("Wed, 04 Mar 2026 10:00:00 +0530", "2026-03-04T10:00:00+05:30"),
        ("4.3.2026 14.30 UTC", "2026-03-04T14:30:00+00:00"),
    ],
)
def test_an_instant_keeps_its_offset(text, expected):
    assert parse_moment(text).isoformat() == expected


@pytest.mark.skipif(not hasattr(time, "tzset"), reason="the zone cannot be changed here")
def test_a_time_without_a_zone_gets_the_local_offset_of_its_day():
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("TZ", "CET-1CEST,M3.5.0,M10.5.0/3")
        time.tzset()
        moments = [parse_moment(text) for text in ("2026-01-10 09:00", "2026-07-10T09:00")]
    time.tzset()
    assert [moment.isoformat() for moment in moments] == [
        "2026-01-10T09:00:00+01:00",
        "2026-07-10T09:00:00+02:00",
    ]


@pytest.mark.parametrize(
    ("text", "advice"),
    [
        ("03/04/2026", "Write 2026-04-03 or 2026-03-04"),
        ("03-04-2026 10:00", "Write 2026-04-03 or 2026-03-04"),
        *[(text, "not a full date") for text in ("March 2026", "3 March", "2026", "2026-03")],
        *[(text, "not a full date") for text in ("3 March 26", "10:30", "Friday", "", "46085")],
        ("2026-02-30", "exists"),
        ("2026-03-04 25:00", "exists"),
        ("1899-12-31", "1900 to 2999"),
        ("3000-01-01T00:00", "1900 to 2999"),
        ("2026-03-04 10:00 CST", "time zone"),
        ("2026-03-04 15:00 pm", "24-hour"),
    ],
)
def test_a_refusal_names_the_value_and_the_fix(text, advice):
    with pytest.raises(InvalidInputError, match=advice) as refusal:
        parse_moment(text)
    assert f"“{text}”" in str(refusal.value)


def test_a_known_order_settles_only_ambiguous_dates():
    assert parse_moment("03/04/2026", day_first=True) == date(2026, 4, 3)
    assert parse_moment("03/04/2026", day_first=False) == date(2026, 3, 4)
    assert parse_moment("25/04/2026", day_first=False) == date(2026, 4, 25)
    assert parse_moment("04/04/2026") == date(2026, 4, 4)
    texts = ("25/12/2026", "12/25/2026", "03/04/2026", "2026-12-25")
    assert [shows_day_first(text) for text in texts] == [True, False, None, None]


@seeded
@given(days, st.sampled_from(["%Y-%m-%d", "%Y/%m/%d", "%d.%m.%Y", "%d %B %Y", "%a, %b %d, %Y"]))
def test_every_day_survives_its_spellings(day, spelling):
    assert parse_moment(day.strftime(spelling)) == day


@seeded
@given(days, st.times(), st.integers(-14 * 60, 14 * 60), st.sampled_from("T "))
def test_every_instant_survives_iso(day, clock, minutes, separator):
    instant = datetime.combine(day, clock, timezone(timedelta(minutes=minutes)))
    assert parse_moment(instant.isoformat(separator)).isoformat() == instant.isoformat()


@seeded
@given(st.lists(st.sampled_from([*"0139-/.:T Z+,²٣", "2026", "12", "Mar", "pm"])).map("".join))
def test_any_text_gives_a_moment_in_range_or_a_refusal(text):
    try:
        moment = parse_moment(text)
    except InvalidInputError:
        return
    assert 1900 <= moment.year <= 2999
    assert not isinstance(moment, datetime) or moment.astimezone(UTC) == moment
