from datetime import datetime

import pytest

from jobcrawl.domain.marks.typed_dates import read_date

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
        ("3월 10일 2시", None),
        ("3/10 25:00", None),
        ("2월 30일", None),
        ("04/05/2026", None),
        ("상시채용", None),
        ("month", None),
        ("", None),
    ],
)
def test_a_date_is_read_as_it_is_meant_or_not_at_all(typed, expected):
    read = read_date(typed, WEDNESDAY, "Asia/Seoul")
    assert (read.at and read.at.strftime("%m-%d" if read.day_only else "%m-%d %H:%M")) == expected
