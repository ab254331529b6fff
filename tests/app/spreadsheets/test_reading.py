"""The words and dates of people's spreadsheets."""

from datetime import datetime
from zoneinfo import ZoneInfo

import pytest

from jobcrawl.app.spreadsheets.rules.entries import read_entries
from jobcrawl.files.sheets import Row

NOW = datetime(2026, 3, 2, 7, tzinfo=ZoneInfo("Asia/Seoul"))
STAGES = {
    "saved": "관심; 지원 예정; 미지원; 자소서 작성중; Wishlist; Not applied; 지원X",
    "applied": "지원완료; 서류 접수; 서류 결과 대기; 서류전형 진행중; Applied; No response; "
    "서류 합격 발표 대기; 서류 합격 대기",
    "interview": "서류합격; 서합; 1차 면접; 1차 합격; 면접 예정; 면접 준비중; 코테 통과; "
    "최종 면접; 최종 합격 발표 대기; 서류 전형 합격; 서류 통과; Phone screen; Interviewing",
    "offer": "최종합격; 최합 🎉; 합격; 최종 면접 합격; 처우협의; Offer",
    "rejected": "불합격; 서류 불합격; 서탈; 1차 면접 탈락; 서류합격 → 면접 탈; No offer; "
    "Not accepted; Rejected, no feedback",
    "withdrawn": "지원취소; 면접 포기; 최종합격 (입사 포기); Offer declined",
}


def read(headings, *rows):
    cells = [["회사", *headings], *(["가람", *row] for row in rows)]
    return read_entries({"": [Row(*each) for each in enumerate(cells, 1)]}, NOW, "Asia/Seoul")[0]


@pytest.mark.parametrize(
    ("text", "stage"), [(it, stage) for stage, those in STAGES.items() for it in those.split("; ")]
)
def test_stage_words(text, stage):
    [entry] = read(["상태"], [text])
    assert (entry.stage, entry.problems) == (stage, [])


@pytest.mark.parametrize(
    ("cells", "stage"),
    [
        ({"전형": "서류", "결과": "합격"}, "interview"),
        ({"전형": "1차 면접", "결과": "불합격"}, "rejected"),
        ({"서류 결과": "합격", "1차 면접": "", "최종 결과": ""}, "interview"),
        ({"서류": "합격", "면접": "불합격(2/20)"}, "rejected"),
        ({"서류": "합격", "면접": "합격", "최종 합격 여부": "O"}, "offer"),
        ({"서류": "O", "1차 면접": "FALSE"}, "applied"),
        ({"서류": "O", "1차 면접": "X", "결과": "불합격"}, "rejected"),
        ({"Test": "Passed"}, "interview"),
        ({"서류": "제출"}, "applied"),
        ({"서류": "대기"}, "applied"),
        ({"면접일": "3/10"}, "interview"),
        ({"서류 발표일": "3/10", "지원일": "2/20"}, "applied"),
        ({"지원 여부": "O"}, "applied"),
        ({"지원 여부": "X"}, "saved"),
        ({"지원 여부": "미지원"}, "saved"),
        ({"지원일": "2/20", "면접 후기": "탈락할 줄 알았다"}, "applied"),
        ({"상태": "지원 예정", "지원일": "3/20"}, "saved"),
    ],
)
def test_a_stage_that_is_spread_over_columns(cells, stage):
    [entry] = read(list(cells), list(cells.values()))
    assert (entry.stage, entry.problems) == (stage, [])


@pytest.mark.parametrize(
    "text",
    [
        *("2025-12-20", "2025.12.20.", "2025. 12. 20", "25/12/20", "20251220", "251220", "46011"),
        *("2025년 12월 20일 토요일", "12/20", "12월 20일", "12.20(토)", "20-Dec", "20-Dec-25"),
        *("Dec 20, 2025", "12/20/2025", "20.12.2025", "12/20/25", "2025-12-20 00:00:00"),
        *("2025-12-20 오후 3:04:05", "2025-12-20T07:00:00.123456+09:00"),
    ],
)
def test_spellings_of_a_day(text):
    [entry] = read(["지원일"], [text])
    assert (str(entry.applied_on), entry.problems) == ("2025-12-20", [])


@pytest.mark.parametrize(
    "text", ["어제", "금요일", "2/3/2026", "2026-03-09", "1999-01-01", "2월 중"]
)
def test_a_day_in_doubt_is_named_and_kept(text):
    [entry] = read(["지원일"], [text])
    assert (entry.applied_on, entry.notes[0].text) == (None, f"지원일: {text}")
    assert text in entry.problems[0]


def test_other_rows_show_which_number_is_the_month():
    assert str(read(["Applied"], ["2/3/2026"], ["1/25/2026"])[0].applied_on) == "2026-02-03"
    assert str(read(["Applied"], ["1/2/2026"], ["25/1/2026"])[0].applied_on) == "2026-02-01"


def test_a_date_with_no_year_follows_its_application():
    rows = (["2025-03-01", "3/10"], ["12/20", "1/5"], ["", "10/15"], ["", "4/1"])
    days = [str(each.dates[0].at.date()) for each in read(["지원일", "면접일"], *rows)]
    assert days == ["2025-03-10", "2026-01-05", "2025-10-15", "2026-04-01"]


def test_a_date_with_no_year_is_never_before_its_application():
    late, early = read(["지원일", "면접일", "마감일"], ["2/25", "7/15", "7/15"], ["2/25", "2/20"])
    assert {str(it.at.date()) for it in (*late.dates, late.deadline)} == {"2026-07-15"}
    assert (early.dates, len(early.problems)) == ([], 1)


@pytest.mark.parametrize(
    ("heading", "text"),
    [
        *(("상태", it) for it in ("Application accepted", "No interview", "서류 마감", "면접 X")),
        *(("상태", "Not rejected"), ("상태", "오퍼 없음"), ("서류", "글쎄")),
    ],
)
def test_a_stage_in_doubt_is_named_and_kept(heading, text):
    [entry] = read([heading], [text])
    assert (entry.stage, entry.notes[0].text) == ("saved", f"{heading}: {text}")
    assert text in entry.problems[0]


@pytest.mark.parametrize(
    ("step", "text", "stage"),
    [
        *((it, "2/15 합격", "interview") for it in ("서류 결과", "인적성", "코테", "1차 면접")),
        *(("서류 결과", it, "interview") for it in ("2/15 통과", "합격(2/15)", "2월 15일 합격")),
        *(("1차 면접", it, "rejected") for it in ("2/15 불합격", "2/15탈락", "불합격 (2/15)")),
        ("최종 결과", "2/15 합격", "offer"),
        ("2차 면접", "2/15 최종합격", "offer"),
    ],
)
def test_a_step_with_its_day_and_its_result(step, text, stage):
    [entry] = read(["지원일", step], ["2/10", text])
    assert (entry.stage, entry.problems) == (stage, [])
    assert [(str(it.at.date()), it.what) for it in entry.dates] == [("2026-02-15", step)]


@pytest.mark.parametrize(("marks", "named"), [("OOX", "1차면접: X"), ("XXX", "서류: X")])
def test_a_crossed_step_is_named(marks, named):
    [entry] = read(["서류", "인적성", "1차면접"], list(marks))
    [problem] = entry.problems
    assert f"“{named}” may mean failed" in problem
