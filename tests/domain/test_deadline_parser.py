from datetime import UTC, date, datetime, time, timedelta
from zoneinfo import ZoneInfo

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from jobcrawl.domain.facts.deadline import ALWAYS_OPEN, Deadline, DeadlineRules, DeadlineState
from jobcrawl.domain.facts.deadline_parser import parse_deadline

SEOUL = ZoneInfo("Asia/Seoul")
seeded = settings(derandomize=True, deadline=None, max_examples=200, database=None)


def seoul(text):
    return datetime.fromisoformat(text).replace(tzinfo=SEOUL)


def read(text, at="2026-11-04 09:00", **rules):
    return parse_deadline(text, seoul(at).astimezone(UTC), DeadlineRules(**rules))


def end_of(day):
    return Deadline(DeadlineState.DATED, seoul(f"{day} 23:59:59"), day_only=True)


@pytest.mark.parametrize(
    "text",
    [
        *("2026-11-08", "2026-11-8", "2026.11.08", "2026. 11. 8.", "2026/11/08", "26-11-08"),
        *("26/11/08", "20261108", "2026년 11월 8일", "2026년 11월 8일 일요일"),
        *("11월 8일(일)까지", "~11/08(일)", "~ 11/08(일)", "~11.08 (일)", "~11. 8(일)"),
        *("11/8", "마감일:2026-11-08", "채용시까지  26-11-08"),
        *("2026.11.08 (채용 시 마감)", "D-4", "D - 4", "(D-4)", "4일 남음"),
        *("2026.10.08 ~ 2026.11.08", "2026.10.08 09:00 ~ 11.08", "2026.10.08 - 2026.11.08"),
        *("2026.10.08-2026.11.08", "10월 8일부터 11월 8일까지"),
        *("２０２６－１１－０８", "November 8, 2026", "8 Nov 2026", "Nov 8th"),
        *("D-4 (2026.11.08)",),
    ],
)
def test_spellings_of_a_day(text):
    assert read(text) == end_of("2026-11-08")


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("2026-11-08T23:59:59", "11-08 23:59:59"),
        ("2026-11-08 00:00:00", "11-08 00:00:00"),
        ("2026-11-08T23:59", "11-08 23:59:59"),
        ("2026-11-08T14:59:59.429Z", "11-08 23:59:59"),
        ("2026-11-08T15:00:00Z", "11-09 00:00:00"),
        ("2026-11-08T23:30:00.000+09:00", "11-08 23:30:00"),
        ("2026-11-08T18:00:00+0900", "11-08 18:00:00"),
        ("2026-11-08T10:00:00-05:00", "11-09 00:00:00"),
        ("2026-11-08T10:00:00.123-05:00", "11-09 00:00:00"),
        ("2026-11-08 10:00:00 +0530", "11-08 13:30:00"),
        ("2026.10.08 00:00~2026.11.08 16:00", "11-08 16:00:59"),
        ("2026.10.12(월) 00:00 ~ 2026.11.08(일) 10:00", "11-08 10:00:59"),
        ("2026.11.08 09:00 ~ 18:00", "11-08 18:00:59"),
        ("2026.11.08 24:00", "11-08 23:59:59"),
        ("11월 8일 자정", "11-08 23:59:59"),
        ("11월 8일 밤 12시", "11-08 23:59:59"),
        ("11.08 18:00", "11-08 18:00:59"),
        ("11.08. 18시", "11-08 18:00:59"),
        ("2026년 11월 8일 오후 5시 30분", "11-08 17:30:59"),
        ("11/8 PM 6:00", "11-08 18:00:59"),
        ("11/8 오후5시30", "11-08 17:30:59"),
        ("11/8 오후 5시 반", "11-08 17:30:59"),
        ("11/8 17시 10명 모집", "11-08 17:00:59"),
        ("Nov 8, 2026 5pm PST", "11-09 10:00:59"),
        ("Sun, 08 Nov 2026 09:00:00 GMT", "11-08 18:00:00"),
        ("23시마감", "11-04 23:00:59"),
        ("내일 18시 마감", "11-05 18:00:59"),
        ("202611081800", "11-08 18:00:59"),
        ("1794149999", "11-08 23:59:59"),
        ("1794149999000", "11-08 23:59:59"),
    ],
)
def test_spellings_of_a_time(text, expected):
    assert read(text) == Deadline(DeadlineState.DATED, seoul(f"2026-{expected}"))


@pytest.mark.parametrize(
    "text",
    [
        *(ALWAYS_OPEN, "상시", "채용시", "채용시까지", "채용 시 마감", "수시채용"),
        *("until_filled", "open_ended", "2026.10.08 ~ 채용시", "9999-12-31"),
        *("9999-12-31 00:00:00", "9999-12-31T23:59:59-12:00", "99991231", "2999-12-31"),
        *("2099-12-31", "99-12-31", "2070-01-01", "2070-01-01T00:00:00+09:00", "253402268399"),
        *("99991231235959", "2026.10.08 00:00~9999.12.31 23:59"),
    ],
)
def test_open_ended_on_every_platform(text):
    assert read(text) == Deadline(DeadlineState.OPEN_ENDED)


@pytest.mark.parametrize("text", ["2033-01-01", "2033-01-01T00:00:00+0900", "1988118000"])
def test_a_near_sentinel_counts_only_where_declared(text):
    assert read(text).state is DeadlineState.DATED
    assert read(text, sentinels=("2033-01-01",)).state is DeadlineState.OPEN_ENDED


@pytest.mark.parametrize(
    "text",
    [
        *("", "  ", "마감", "접수마감일", "진행예정", "3시간 전 등록"),
        *("2026-02-30", "2026-13-01", "2026-11-08 25:00", "1970-01-01", "0", "0000-00-00"),
        *("2026.10.08 ~", "03/04/2027", "11/12/26", "2026-11", "02/29", "채용 시작 전"),
        *("경력 3-5년",),
    ],
)
def test_doubtful_text_is_unparsed(text):
    assert read(text) == Deadline(DeadlineState.UNPARSED)


def test_no_text_is_not_provided():
    assert read(None) == Deadline(DeadlineState.NOT_PROVIDED)


def test_a_declared_format_settles_what_is_ambiguous():
    assert read("03/04/2027", formats=("%Y", "%d/%m/%Y")) == end_of("2027-04-03")
    assert read("29|02", "2028-02-01", formats=("%d|%m",)) == end_of("2028-02-29")
    assert read("8.11.26 18h00", formats=("%d.%m.%y %Hh%M",)).at == seoul("2026-11-08 18:00:59")


def test_a_bare_day_ends_in_the_platforms_zone():
    assert read("2026-11-08", zone="America/New_York").at == seoul("2026-11-09 13:59:59")


def test_due_today_is_open_whatever_the_machines_zone():
    now = seoul("2026-11-04 09:00").astimezone(ZoneInfo("America/Los_Angeles"))
    for text in ("2026-11-04", "오늘마감", "D-day", "D-0", "~11/04(수)"):
        deadline = parse_deadline(text, now, DeadlineRules())
        assert deadline == end_of("2026-11-04")
        assert not deadline.has_passed(now)


@pytest.mark.parametrize(
    ("text", "at", "expected"),
    [
        ("~ 01/05", "2026-12-28", "2027-01-05"),
        ("~12/28", "2027-01-02", "2026-12-28"),
        ("~12/31", "2026-04-01", "2026-12-31"),
        ("~12/31(목)", "2026-01-02", "2026-12-31"),
        ("2025.12.20 ~ 01.05", "2026-11-04", "2026-01-05"),
    ],
)
def test_the_missing_year(text, at, expected):
    assert read(text, at) == end_of(expected)


def test_a_countdown_is_one_deadline():
    texts = ["D-3", "D-2", "내일마감", "(오늘 마감)"]
    readings = {read(text, f"2026-11-0{4 + n} 00:10") for n, text in enumerate(texts)}
    assert readings == {end_of("2026-11-07")}
    assert not readings.pop().moved_to(read("23시마감", "2026-11-07 20:00"))


awkward_moments = st.builds(
    lambda day, days, seconds: (
        datetime.combine(day, time(), SEOUL) + timedelta(days, seconds)
    ).astimezone(UTC),
    st.sampled_from([date(2027, 1, 1), date(2028, 1, 1), date(2028, 2, 29), date(2027, 3, 1)]),
    st.integers(-3, 3),
    st.sampled_from([-1, 0, 1, 9 * 3600 - 1, 9 * 3600]),
)


@seeded
@given(awkward_moments, st.integers(-30, 300))
def test_every_spelling_of_a_day_agrees(now, days):
    due = now.astimezone(SEOUL).date() + timedelta(days)
    texts = [f"{due}", f"~{due:%m/%d}", f"~{due:%m.%d}({'월화수목금토일'[due.weekday()]})"]
    for text in texts + [f"D-{days}"] * (days >= 0):
        deadline = parse_deadline(text, now, DeadlineRules())
        assert deadline == end_of(due), text
        assert deadline.has_passed(now) == (days < 0)


@seeded
@given(
    st.text()
    | st.lists(st.sampled_from([*"0129-./:~ Tz+년월일시", "2026", "9999", "D-", "12"])).map("".join)
)
def test_no_text_raises_or_lets_a_sentinel_through(text):
    deadline = read(text)
    assert (deadline.at is not None) == (deadline.state is DeadlineState.DATED)
    assert deadline.at is None or 1999 <= deadline.at.year <= 2050
