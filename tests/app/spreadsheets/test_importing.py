"""`job import` and `job export`. Today is Monday, 2026-03-02."""

import csv
import io
from datetime import date, datetime, time

import openpyxl
import pytest
from playwright.sync_api import expect

from jobcrawl.demo.sites import Job

HEADINGS = ["회사명", "직무", "지원일", "진행상황", "1차 면접일", "연봉", "비고"]
ROWS = [
    ["한빛소프트랩", "백엔드 개발자", "2026-02-25", "서류합격", "2026-03-10 14:00", "", "추천"],
    ["(주)가람", "데이터 분석가", "2025-12-20", "불합격", "", "4,000", "첫 줄\n둘째 줄"],
    ["누리", "서버 개발자", "", "지원 예정", "", "", ""],
]
IMPORTED = {
    "백엔드 개발자": (
        *("interview", "2026-02-25", [("2026-03-10T14:00", "1차 면접")]),
        ["진행상황: 서류합격", "추천"],
    ),
    "데이터 분석가": ("rejected", "2025-12-20", [], ["연봉: 4,000", "첫 줄\n둘째 줄"]),
    "서버 개발자": ("saved", None, [], ["진행상황: 지원 예정"]),
}


@pytest.fixture(autouse=True)
def one_collected_job(scene):
    scene.company.append(Job(1, "백엔드 개발자"))
    scene.begin()
    scene.told()


@pytest.fixture
def bring(world, tmp_path):
    def imported(rows, *options, encoding="utf-8"):
        path = rows if not isinstance(rows, list) else as_csv(tmp_path, rows, encoding)
        return world.json("job", "import", path, *options)

    return imported


def as_csv(folder, rows, encoding="utf-8"):
    with (path := folder / "지원.csv").open("w", encoding=encoding, newline="") as file:
        csv.writer(file).writerows(rows)
    return path


def stored(world):
    return {
        job["title"]: (
            job["stage"],
            job["applied_at"] and job["applied_at"][:10],
            [(each["at"][:16], each["what"]) for each in job["dates"]],
            [each["text"] for each in job["notes"]],
        )
        for job in world.json("job", "list")
    }


def statuses(records):
    return [each["status"] for each in records]


def test_a_sheet_joins_what_is_collected_adds_the_rest_and_does_so_once(scene, bring):
    world = scene.world
    preview = bring([HEADINGS, *ROWS], "--dry-run")
    assert (statuses(preview), stored(world)) == (["joined", "added", "added"], {})
    records = bring([HEADINGS, *ROWS])
    assert statuses(records) == statuses(preview)
    assert [each["row"] for each in records] == [2, 3, 4]
    assert records[0]["job_id"] == world.posting(1)["job_id"]
    assert stored(world) == IMPORTED
    assert scene.told() == scene.tomorrow() == {}
    assert statuses(bring([HEADINGS, *ROWS])) == ["unchanged"] * 3
    assert stored(world) == IMPORTED


def test_korean_excels_csv_with_a_title_and_other_dates(world, bring):
    rows = [[*ROWS[0][:2], "2/25(수)", "서류합격", "3월 10일 오후 2시", "-", "추천"], *ROWS[1:]]
    rows[1] = [*ROWS[1][:2], "25.12.20", *ROWS[1][3:]]
    numbered = [[n, *row] for n, row in enumerate(rows, start=1)]
    bring([["2026 상반기 지원 현황"], [], ["No.", *HEADINGS], *numbered, [4]], encoding="cp949")
    assert stored(world) == IMPORTED


def test_a_workbook_with_real_dates_links_and_merged_cells(world, bring, tmp_path):
    book = openpyxl.Workbook()
    sheet = book.active
    sheet.append(["Company", "Position", "Date applied", "Status", "Interview date", "Time"])
    sheet.append(["Hanbit", "Backend", date(2026, 2, 25), "Interview", date(2026, 3, 10), time(14)])
    sheet.append([None, "Designer", datetime.fromisoformat("2026-02-01 09:30"), "Rejected"])
    sheet.merge_cells("A2:A3")
    sheet["B2"].hyperlink = world.posting(1)["url"] + "?utm_source=kakao"
    book.create_sheet("메모").append(["자소서 문항"])
    book.save(path := tmp_path / "지원.xlsx")
    records = bring(path)
    assert [(each["status"], each["company"]) for each in records] == [
        ("joined", "Hanbit"),
        ("added", "Hanbit"),
    ]
    assert stored(world) == {
        "백엔드 개발자": ("interview", "2026-02-25", [("2026-03-10T14:00", "Interview")], []),
        "Designer": ("rejected", "2026-02-01", [], []),
    }
    assert "“메모”" in world.cli("job", "import", path).err


def test_a_bad_row_is_named_and_loses_nothing(world, tmp_path):
    rows = [["가람", "기획자", "2월 30일", "글쎄"], ["", "", "2/3", "불합격"], ROWS[2]]
    path = as_csv(tmp_path, [HEADINGS, *rows])
    said = world.cli("job", "import", path, status=1).err
    assert "row 2: 지원일 “2월 30일” is no date" in said
    assert "row 2: “글쎄” is no stage" in said
    assert "row 3: It names no company and no job: 2/3 | 불합격" in said
    assert stored(world) == {
        "기획자": ("applied", None, [], ["진행상황: 글쎄\n지원일: 2월 30일"]),
        "서버 개발자": IMPORTED["서버 개발자"],
    }
    rows[0][2] = "2월 28일"
    world.cli("job", "import", as_csv(tmp_path, [HEADINGS, rows[0]]))
    assert stored(world)["기획자"][:2] == ("applied", "2026-02-28")


def test_a_corrected_deadline_is_taken(world, bring):
    rows = [[["기업", "직무", "마감일"], ["가람", "기획", due]] for due in ("3/32", "3/31", "3/31")]
    assert [statuses(bring(each)) for each in rows] == [["added"], ["joined"], ["unchanged"]]
    assert world.json("job", "list")[0]["deadline_at"].startswith("2026-03-31")


def test_what_the_user_has_changed_since_stands(world, bring):
    job_id = bring([HEADINGS, *ROWS])[0]["job_id"]
    world.cli("job", "apply", job_id, "--on", "2026-02-26")
    world.cli("job", "stage", job_id, "applied")
    world.cli("job", "next", job_id, "--clear")
    before = stored(world)
    assert statuses(bring([HEADINGS, *ROWS])) == ["unchanged"] * 3
    assert stored(world) == before


def test_last_years_rejection_hides_no_job_of_that_title(scene, bring):
    old = [["한빛소프트랩", title, "2025-03-04", "불합격"] for title in ("백엔드 개발자", "기획자")]
    assert statuses(bring([HEADINGS, *old])) == ["added", "added"]
    scene.company.append(Job(2, "기획자"))
    assert scene.tomorrow() == {"new": ["기획자"]}
    world = scene.world
    for number in (1, 2):
        assert world.json("job", "show", world.posting(number)["job_id"])["stage"] is None
    assert statuses(bring([HEADINGS, *old])) == ["unchanged"] * 2


def test_two_applications_for_one_title_stay_two(world, bring):
    rows = [["가람", "개발자", "2026-02-20", "면접"], ["가람", "개발자", "2025-09-01", "불합격"]]
    assert statuses(bring([HEADINGS, *rows])) == ["added", "added"]
    assert stored(world) == {
        "개발자": ("interview", "2026-02-20", [], []),
        "개발자 (2025-09-01)": ("rejected", "2025-09-01", [], []),
    }
    assert statuses(bring([HEADINGS, *rows])) == ["unchanged"] * 2


def previewed_and_brought(bring, rows):
    preview, records = bring(rows, "--dry-run"), bring(rows)
    assert statuses(preview) == statuses(records)
    assert set(statuses(bring(rows))) == {"unchanged"}
    return statuses(records)


@pytest.mark.parametrize("order", [1, -1])
def test_a_new_application_and_an_old_rejection_stay_apart(world, bring, order):
    rows = [["누리", "회계", "2025-03-10", "불합격"], ["누리", "회계", "2026-02-25", "면접", "3/3"]]
    for row in rows[::order]:
        assert previewed_and_brought(bring, [HEADINGS, row]) == ["added"]
    assert sorted(stored(world).values()) == [
        ("interview", "2026-02-25", [("2026-03-03T23:59", "1차 면접")], []),
        ("rejected", "2025-03-10", [], []),
    ]
    assert statuses(bring([HEADINGS, *rows])) == ["unchanged"] * 2


@pytest.mark.parametrize("day", ["2025-03-10", "2026-02-20", ""])
@pytest.mark.parametrize("is_one_file", [True, False])
def test_a_planned_application_joins_no_rejection(world, bring, day, is_one_file):
    rows = [["가람", "백엔드", day, "불합격"], ["가람", "백엔드", "", "지원 예정", "2026-03-09"]]
    for those in [rows] if is_one_file else [rows[:1], rows[1:]]:
        said = previewed_and_brought(bring, [[*HEADINGS[:4], "마감"], *those])
        assert said == ["added"] * len(those)
    jobs = [(each["stage"], each["status"]) for each in world.json("job", "list")]
    assert jobs == [("saved", "open"), ("rejected", "closed")]


def test_at_one_address_the_latest_application_decides(world, bring):
    posting = world.posting(1)
    rows = [
        ["한빛소프트랩", "백엔드 개발자", day, stage, posting["url"]]
        for day, stage in (("2025-03-10", "불합격"), ("2026-03-01", "지원완료"))
    ]
    assert previewed_and_brought(bring, [[*HEADINGS[:4], "링크"], *rows]) == ["added", "joined"]
    assert world.json("job", "show", posting["job_id"])["stage"] == "applied"
    assert [each["stage"] for each in world.json("job", "list")] == ["applied", "rejected"]


def test_the_preview_knows_of_the_rows_before(bring):
    rows = [HEADINGS, ROWS[2], ROWS[2], [*ROWS[2][:6], "메모"]]
    assert previewed_and_brought(bring, rows) == ["added", "unchanged", "joined"]


def test_a_job_that_was_corrected_or_has_ended_here_is_not_added_again(world, bring):
    rows = [HEADINGS, ["가람", "백엔", "", "지원 예정"], ROWS[1]]
    for record in bring(rows):
        posting_id = world.json("job", "show", record["job_id"])["id"]
        world.cli(
            "posting", "edit", posting_id, "--title", f"고침 {posting_id}", "--company", "다온"
        )
        world.cli("job", "stage", record["job_id"], "rejected")
    assert statuses(bring(rows)) == ["unchanged"] * 2


def test_a_date_moves_with_the_sheet_and_an_old_sheet_moves_nothing_back(world, bring):
    def days_after(day):
        bring([HEADINGS, ["가람", "기획", "2/25", "면접", day]])
        return [at[5:10] for at, _ in stored(world)["기획"][2]]

    assert [days_after("3/11"), days_after("3/13")] == [["03-11"], ["03-13"]]
    world.cli("job", "next", world.json("job", "list")[0]["job_id"], "3/16 1차 면접")
    assert days_after("3/13") == days_after("3/11") == ["03-16"]


def test_a_row_that_joins_by_name_keeps_its_own_link(world, bring):
    link = "https://board.example/wd/123456"
    rows = [["기업", "포지션", "링크"], ["㈜한빛소프트랩", "백엔드개발자", link]]
    assert statuses(bring(rows) + bring(rows)) == ["joined", "unchanged"]
    assert stored(world) == {"백엔드 개발자": ("saved", None, [], [link])}


def test_jobs_that_share_a_career_page_or_have_no_title_stay_apart(world, bring):
    page = "careers.garam.example"
    rows = [["기업", "포지션", "링크"], ["가람", "기획", page], ["가람", "영업", page], ["누리"]]
    assert statuses(bring(rows)) == ["added"] * 3
    assert statuses(bring(rows)) == ["unchanged"] * 3
    assert sorted(stored(world)) == ["기획", "누리", "영업"]


def test_old_and_undated_applications_bring_no_news(scene, bring):
    rows = [
        ["가람", "영업", "", "지원완료"],
        ["누리", "기획", "2025-06-02", "지원완료", "2025-06-20"],
    ]
    bring([HEADINGS, *rows, ["다온", "회계", "", "최종합격"]])
    assert [scene.told(), scene.tomorrow(), scene.tomorrow(13), scene.tomorrow()] == [{}] * 4


@pytest.mark.parametrize(
    ("language", "command"), [("ko", ["export"]), ("en", ["export"]), ("en", ["list", "--csv"])]
)
def test_an_export_brings_everything_back(world, bring, tmp_path, monkeypatch, language, command):
    def everything():
        kept = ("title", "company", "stage", "url", "status", "deadline_at", "resume", "applied_at")
        return sorted(
            [job[name] for name in (*kept, "deadline_state")]
            + [[each | {"id": 0} for each in job["dates"]]]
            + [[(each["at"][:10], each["text"]) for each in job["notes"]]]
            for job in world.json("job", "list")
        )

    job_id = bring([HEADINGS, *ROWS])[0]["job_id"]
    world.cli("job", "apply", job_id, "--resume", "=이력서 v2")
    world.cli("job", "next", job_id, "3/12 14:00~15:30", "--what", "임원 면접 · 본사")
    world.cli("job", "next", job_id, "3/20", "--what", "발표")
    world.cli("job", "next", job_id, "3/5 10:00 48시간", "--what", "과제")
    added = world.json("posting", "add", "--title", "+영업", "--deadline", "4/1 18:00")
    world.cli("job", "save", added["job_id"])
    world.cli("posting", "edit", world.json("jobs", "서버")[0]["id"], "--deadline", "상시")
    world.next_day()
    world.cli("job", "note", job_id, "\n".join(f'{n}, "줄"' for n in range(150)))
    before = everything()
    monkeypatch.setenv("JOBCRAWL_LANGUAGE", language)
    world.cli("job", *command, path := tmp_path / "out.csv")
    assert statuses(bring(path)) == ["unchanged"] * 4

    world.cli("user", "add", "mina")
    as_mina = ("--user", "mina")
    world.cli(*as_mina, "source", "add", "greenhouse", "--slug", "hanbit")
    world.cli(*as_mina, "job", "import", path)
    json = world.json
    monkeypatch.setattr(world, "json", lambda *words: json(*as_mina, *words))
    assert everything() == before


def test_the_export_speaks_the_users_language_and_excels_times(world, bring, monkeypatch):
    bring([HEADINGS, ROWS[0]])
    monkeypatch.setenv("JOBCRAWL_LANGUAGE", "ko")
    [row] = csv.DictReader(io.StringIO(world.cli("job", "export", "-").out.lstrip("\ufeff")))
    assert [row[name] for name in ("기업명", "진행 단계", "지원한 날", "다음 일정")] == [
        *("한빛소프트랩", "면접", "2026-02-25", "2026-03-10 14:00")
    ]


@pytest.mark.parametrize(
    ("content", "said"),
    [
        (b"", "no row of headings"),
        ("가람,기획자\n".encode(), "no row of headings"),
        (b"PK\x05\x06" + bytes(18), "not a readable xlsx"),
        (("회사,직무\n" + "가람,기획\n" * 1001).encode(), "at most 1000 rows"),
        (bytes(6 * 1024 * 1024), "at most 5 MB"),
    ],
    ids=["empty", "headless", "zip", "long", "large"],
)
def test_a_file_that_cannot_be_used_is_refused(world, tmp_path, content, said):
    (path := tmp_path / "a.csv").write_bytes(content)
    assert said in world.cli("job", "import", path, status=2).err
    assert stored(world) == {}


def test_on_a_phone_from_the_file_to_the_list_and_back(world, open_page, tmp_path):
    page = open_page(viewport={"width": 390, "height": 844}, locale="ko-KR")
    page.goto("/applications")
    page.get_by_role("link", name="엑셀에서 가져오기").click()
    (broken := tmp_path / "a.xlsx").write_bytes(b"nonsense")
    page.locator("[type=file]").set_input_files(broken)
    page.locator("main .primary").click()
    expect(page.get_by_role("alert")).to_contain_text("파일을 읽을 수 없")

    bad = ["<b>다온</b>", "회계", "언젠가", "지원완료"]
    page.locator("[type=file]").set_input_files(as_csv(tmp_path, [HEADINGS, *ROWS, bad], "cp949"))
    page.locator("main .primary").click()
    expect(page.locator("#doubtful li")).to_contain_text(["<b>다온</b>"])
    expect(page.locator("#sound li")).to_have_count(3)
    assert (stored(world), page.evaluate("document.documentElement.scrollWidth")) == ({}, 390)
    page.get_by_role("button", name="4건 가져오기").click()
    expect(page.locator(".job")).to_have_count(4)
    assert stored(world) == IMPORTED | {"회계": ("applied", None, [], ["지원일: 언젠가"])}

    with page.expect_download() as download:
        page.get_by_role("link", name="엑셀로 내려받기").click()
    assert download.value.path().read_text("utf-8-sig").startswith("기업명,공고명,진행 단계")
    page.locator(".job .name", has_text="회계").click()
    expect(page.get_by_role("heading", level=1)).to_have_text("회계")


@pytest.mark.parametrize("stage", ["지원완료", "불합격", ""])
@pytest.mark.parametrize("edit", [("--company", "다온"), ("--url", "example.com/2")])
def test_a_job_that_was_corrected_here_is_not_imported_again(world, bring, stage, edit):
    rows = [["회사명", "직무", "상태", "링크"], ["", "기획", stage, "https://example.com/1"]]
    bring(rows)
    world.cli("posting", "edit", world.json("job", "list")[0]["id"], *edit)
    assert statuses(bring(rows)) == ["unchanged"]


def test_imported_history_is_no_news(scene, bring, client):
    rows = [["가람", "기획", "2/10", "2/12", "서류합격"], ["누리", "영업", "9/10", "", "불합격"]]
    bring([["회사명", "직무", "지원일", "마감", "상태"], *rows])
    assert "가람" not in client.get("/").text
    assert "marked as closed" not in client.get("/applications").text
    scene.world.wait(days=1)
    assert scene.send() == []


def test_the_preview_shows_a_title_that_gets_its_day(client):
    rows = "회사명,직무,지원일,상태\n가람,마케팅,2/20,지원완료\n가람,마케팅,1/15,불합격"
    preview = client.post("/applications/import", files={"file": ("a.csv", rows.encode())})
    assert "가람 · 마케팅 (2026-01-15)" in preview.text


def test_a_company_that_is_filled_in_later_goes_to_its_job(world, bring):
    before, after = ([["회사명", "직무", "지원일"], [it, "기획", "2/20"]] for it in ("", "다온"))
    seen = [statuses(bring(rows)) for rows in (before, after, after, before)]
    assert seen == [["added"], ["joined"], ["unchanged"], ["unchanged"]]
    assert [job["company"] for job in world.json("job", "list")] == ["다온"]


@pytest.mark.parametrize(("day", "stage"), [("2025-03-10", None), ("2026-02-20", "rejected")])
def test_a_rejection_at_an_address_ends_only_a_job_that_was_up_then(world, bring, day, stage):
    rows = [
        ["회사명", "직무", "지원일", "진행상황", "링크"],
        ["한빛소프트랩", "백엔드 개발자", day, "불합격", world.posting(1)["url"]],
    ]
    bring(rows)
    assert statuses(bring(rows)) == ["unchanged"]
    assert world.json("job", "show", world.posting(1)["job_id"])["stage"] == stage
    assert [each["stage"] for each in world.json("job", "list")] == ["rejected"]
