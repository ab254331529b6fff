from datetime import datetime

import pytest

from jobcrawl.app.applications.cells import date_cell
from jobcrawl.app.applications.rules.typed_dates import read_date, read_deadline, read_past_day
from jobcrawl.domain.errors import InputError

WEDNESDAY = datetime.fromisoformat("2026-03-04T09:00+09:00")


@pytest.mark.parametrize(
    ("typed", "expected"),
    [
        ("2026-03-10", "03-10"),
        ("2026.3.10. 14:00", "03-10 14:00"),
        ("2026-03-10T14:00", "03-10 14:00"),
        ("2026-03-10T05:00:00Z", "03-10 14:00"),
        ("３월 １０일(화) 오후 2시 반", "03-10 14:30"),
        ("3/10 10:30~11:30", "03-10 10:30"),
        ("3/10 14:00-15:00", "03-10 14:00"),
        ("3/10 2pm", "03-10 14:00"),
        ("Tue, Mar 17 2:30 PM", "03-17 14:30"),
        ("화요일 3/17", "03-17"),
        ("내일 10시", "03-05 10:00"),
        ("모레", "03-06"),
        ("금요일 오후 3시", "03-06 15:00"),
        ("월요일", "03-09"),
        ("다음주 금 11시", "03-13 11:00"),
        ("next Friday at 14:00", "03-13 14:00"),
        *(
            (f"3/10 {clock}", "03-10 14:00")
            for clock in (
                *(
                    "PM 2:00",
                    "p.m.2:00",
                    "오후 02:00",
                    "오후 14시",
                    "낮 2시",
                    "오후 두 시",
                    "2시 PM",
                ),
                *("오후 2~3시", "2-3pm", "2시~오후 3시", "14~15시", "오후 2시부터 3시까지"),
                *("14:00 (GMT+9)", "㈫ 14：00", "14시(약 1시간 소요)", "오후 2시경입니다."),
            )
        ),
        ("3/10 오후2시30", "03-10 14:30"),
        ("3/10 11~1pm", "03-10 11:00"),
        ("3/10 저녁 7시", "03-10 19:00"),
        ("3/10 정오", "03-10 12:00"),
        ("■ 면접 일시 : 2026년 3월 10일(화) 오전 10시", "03-10 10:00"),
        ("2026년 3월 10일 (화요일) ⋅ 오후 2:00 – 3:00 (한국 표준시 - 서울)", "03-10 14:00"),
        ("Tuesday, March 10⋅2:00 – 3:00pm", "03-10 14:00"),
        ("12.10. 10~11시", "12-10 10:00"),
        ("내일(3/5) 10시", "03-05 10:00"),
        ("내일모레", "03-06"),
        ("다다음주 월욜", "03-16"),
        ("10일(화) 10시", "03-10 10:00"),
        ("다음달 3일", "04-03"),
        ("March 5th at 9am PT", "03-06 02:00"),
        ("March 10th at 9am PT", "03-11 01:00"),
        ("2026-03-10T10:00-05:00", "03-11 00:00"),
    ],
)
def test_a_date_is_read_as_it_is_meant(typed, expected):
    read = read_date(typed, WEDNESDAY, "Asia/Seoul").date
    assert read.at.strftime("%m-%d" if read.day_only else "%m-%d %H:%M") == expected
    assert read.at.year == 2026


@pytest.mark.parametrize(
    ("typed", "end", "left_out"),
    [
        ("3/10 14:00", None, []),
        ("3/7 10:00 ~ 3/8 18:00", "08 18:00", []),
        ("3/7~3/9", "09 23:59", []),
        ("과제 3월 7일부터 9일 오후 6시까지", "09 18:00", []),
        ("3/10 오후 2~3시", "10 15:00", []),
        ("3/10 14:00 (약 1시간 반 소요)", "10 15:30", []),
        ("3/10 14:00 1시간 20분", "10 15:20", []),
        ("3/10 2pm 45 min", "10 14:45", []),
        ("3/10 10:00 과제 48시간", "12 10:00", []),
        ("3/10 14:00~15:00 (1시간)", "10 15:00", []),
        ("3/10 14:00~16:00 (1시간)", "10 16:00", ["1시간"]),
        ("3/10 (2시간)", None, ["2시간"]),
        ("3/10 14:00 99999999999시간", None, ["99999999999시간"]),
    ],
)
def test_an_end_or_a_length_is_kept(typed, end, left_out):
    read = read_date(typed, WEDNESDAY, "Asia/Seoul")
    assert (read.date.ends_at and f"{read.date.ends_at:%d %H:%M}", read.left_out) == (end, left_out)


@pytest.mark.parametrize(
    ("day", "spellings"),
    [
        ("2026-03-04", "오늘; 수요일; 4일; 3/4"),
        ("2026-03-03", "어제; yesterday; 화요일; 하루 전; 1일 전; 어제 오후 3시에 지원"),
        ("2026-03-02", "그저께; 그제; 이틀 전; 2 days ago; 지난 월요일; last Monday"),
        ("2026-02-27", "금요일; 지난주 금요일; 저번 주 금; last Friday; 27일; 지난달 27일"),
        ("2026-02-25", "지난 수요일; 일주일 전; 1주 전; a week ago; last week Wed"),
        ("2026-02-18", "2주 전; 지지난주 수요일; 2026.2.18.; 26.02.18; 20260218; Feb 18"),
        ("2026-02-04", "한 달 전; 1개월 전"),
        ("2025-12-20", "12/20; 12월 20일(토); 작년 12월 20일; 2025-12-20 00:00:00"),
        ("2025-06-01", "6/1"),
        ("2026-03-10", "3/10"),  # Which is then refused, as a slip.
    ],
)
def test_a_past_day_is_read_as_it_is_meant(day, spellings):
    typed = spellings.split("; ")
    read = {each: str(read_past_day(each, WEDNESDAY, "Asia/Seoul")) for each in typed}
    assert read == dict.fromkeys(read, day)


def test_a_date_reads_back_from_the_field_that_moves_it():
    for hour in range(24):
        at = WEDNESDAY.replace(hour=hour, minute=30, second=0)
        typed = date_cell(at, day_only=False)
        assert read_date(typed, WEDNESDAY, "Asia/Seoul").date.at == at


DOUBTS = {
    "not_a_date": ("2월 30일", "04/05/2026", "month", "", "오후 2시", "다음 주", "다음 금요일"),
    "unclear_time": (
        *("3월 10일 2시", "3/10 7시", "3/10 2~3시", "3/10 25:00", "3/10 오전 12시"),
        *("3/10 오전 14시", "3/10 밤 1시", "7/10 9am PST", "3/10 PT"),
    ),
    "unread_words": (
        *("3/10 오후", "3/10 1400", "3/10 전날", "3/10 오후 2시 10분 전", "3/10 14:00 IST"),
        *("3/10 14:00 +1", "3/10 14:00 현지 시간", "3/10 14시 또는 16시"),
    ),
    "two_dates": ("3/10, 3/11", "3/10 14:00, 16:00", "내일(3/6)", "다음주 화요일(3/17)"),
    "wrong_weekday": (
        "12월 10일(금) 14:00",
        "3/10(월)",
        "2026-03-10(수)",
        "Wed, Mar 10",
        "내일(금)",
    ),
}


@pytest.mark.parametrize("read", [read_date, read_deadline])
@pytest.mark.parametrize(("typed", "code"), [(t, c) for c, texts in DOUBTS.items() for t in texts])
def test_a_doubt_is_named(read, typed, code):
    with pytest.raises(InputError) as refusal:
        read(typed, WEDNESDAY, "Asia/Seoul")
    assert refusal.value.cause.code == code


@pytest.mark.parametrize(
    ("typed", "expected"),
    [
        ("3/10 PM 6:00", "2026-03-10 18:00:59"),
        ("3/10 오후 2~3시", "2026-03-10 15:00:59"),
        ("3/10 자정까지", "2026-03-10 23:59:59"),
        ("~3/10(화)", "2026-03-10 23:59:59"),
        ("D-6 (2026.03.10)", "2026-03-10 23:59:59"),
        ("2026.03.10 (채용 시 마감)", "2026-03-10 23:59:59"),
        ("접수기간: 2026.02.27(금) 00:00 ~ 2026.03.10(화) 10:00", "2026-03-10 10:00:59"),
        ("3/2 10:00~3.10 18:00", "2026-03-10 18:00:59"),
        ("3/2(월)~10(화)", "2026-03-10 23:59:59"),
        ("2026.12.20 ~ 01.05", "2027-01-05 23:59:59"),
        *((typed, None) for typed in ("상시채용", "채용 시까지", "2026.03.02 ~ 채용시")),
    ],
)
def test_a_deadline_is_the_end_of_what_was_typed(typed, expected):
    at = read_deadline(typed, WEDNESDAY, "Asia/Seoul").at
    assert (at and f"{at:%F %T}") == expected


@pytest.mark.parametrize("typed", ["3/10부터", "3/10 ~ 3/5", "3/5 ~ 3/7 ~ 3/9"])
def test_a_period_with_no_clear_end_is_no_deadline(typed):
    with pytest.raises(InputError):
        read_deadline(typed, WEDNESDAY, "Asia/Seoul")


def test_the_terminal_says_what_was_stored_and_what_was_not(world):
    added = world.cli("posting", "add", "--title", "QA", "--deadline", "3/10 PM 6:00")
    assert "Deadline: 2026-03-10 18:00 (Tuesday)" in added.out
    said = world.cli("job", "next", 1, "1차 면접: 3/6 오후 2~3시")
    assert "next: 2026-03-06 14:00 1차 면접\nThat is Friday, 2026-03-06 at 14:00," in said.out
    assert (said.out.endswith("until 2026-03-06 15:00.\n"), said.err) == (True, "")
    said = world.cli("job", "next", 1, "내일 화상 면접", "--what", "2차 면접")
    assert "Tuesday, 2026-03-03, all day" in said.out
    assert said.err == "Not kept: 화상 면접\n"
    for typed, cause in [
        ("12월 10일(금) 14:00", "2026-12-10 is a Thursday"),
        ("3/9 ~ 3/7", "more than one day"),
        ("상시채용", "is no date"),
    ]:
        assert cause in world.cli("job", "next", 1, typed, status=2).err
    assert world.json("job", "show", 1)["next_what"] == "2차 면접"
