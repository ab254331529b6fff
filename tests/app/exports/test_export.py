"""`jobcrawl export`."""

import csv
import json
from datetime import date, datetime

from icalendar import Calendar

from jobcrawl.demo.sites import GreenhouseSite, Job, JumpitSite


def entries(world, *filters):
    calendar = Calendar.from_ical(world.cli("export", "--format", "ics", *filters).out)
    return {
        str(each["uid"]): (str(each["summary"]), each.decoded("dtstart"))
        for each in calendar.walk("VEVENT")
    }


def test_csv_keeps_korean_and_holds_no_formula(world, tmp_path):
    titles = ['개발자, "시니어"', '=HYPERLINK("x")', "+1", "-1", "@SUM(A1)", "＝1+1"]
    for title in titles:
        world.cli("posting", "add", f"--title={title}", "--location", "서울; 부산")
    path = tmp_path / "공고.CSV"
    world.cli("export", "--output", path)
    assert path.read_bytes().startswith(b"\xef\xbb\xbfid,")
    with path.open(encoding="utf-8-sig", newline="") as file:
        rows = list(csv.DictReader(file))
    assert [row["title"] for row in rows] == [titles[0], *(f"'{each}" for each in titles[1:])]
    assert (rows[0]["places"], rows[0]["company"]) == ("부산; 서울", "")

    world.cli("posting", "close", 1)
    for filters in ([], ["--status", "closed"], ["--status", "all", "--source", 1]):
        lines = world.cli("export", "--format", "jsonl", *filters).out.splitlines()
        assert list(map(json.loads, lines)) == world.json("postings", *filters)


def test_the_calendar_has_one_lasting_entry_a_job(world):
    title = "개발자; 결제, END:VEVENT"
    board = [Job(10, title, deadline=date(2026, 3, 20)), Job(11, "상시")]
    world.serve(JumpitSite({"1": board}))
    world.add("jumpit", "--category", "1")
    world.collect()
    [(uid, entry)] = entries(world).items()
    assert entry == (f"한빛소프트랩: {title}", date(2026, 3, 20))

    own = [Job(1, title)]
    world.serve(GreenhouseSite({"hanbit": own}))
    source = world.add("greenhouse", "--slug", "hanbit")
    world.collect()
    assert world.posting(1)["copies"]
    assert entries(world) == {uid: entry}
    assert entries(world, "--source", source) == {}

    own[0].deadline = date(2026, 3, 25)
    world.next_day()
    world.setenv("JOBCRAWL_TIMEZONE", "UTC")
    assert entries(world) == {uid: (entry[0], datetime.fromisoformat("2026-03-25T14:59Z"))}


def test_a_mistake_leaves_the_file_alone(world, tmp_path):
    path = tmp_path / "kept.csv"
    path.write_text("kept")
    assert "no source" in world.cli("export", "-o", path, "--source", 9, status=2).err
    assert path.read_text() == "kept"
    assert "cannot write" in world.cli("export", "-o", tmp_path / "no/such.csv", status=2).err
    assert "--format" in world.cli("export", "-o", tmp_path / "jobs.xlsx", status=2).err
    assert world.cli("export").out.count("\r\n") == 1
