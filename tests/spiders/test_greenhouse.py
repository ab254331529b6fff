import csv
import json
from collections import Counter
from datetime import date, datetime

import pytest

from jobcrawl.demo.server import Reply
from jobcrawl.demo.sites import GreenhouseSite, Job
from tests.shared import SHARED, needs_shared
from tests.spiders.json_sites import answer, pay_of, scrape

FOLDER = SHARED / "platforms" / "greenhouse"


def read(world, changes):
    """Crawl one row for each id, with its changes laid over an ordinary one."""
    job = Job(0, "백엔드 개발자", deadline=date(2026, 4, 30), tags=["플랫폼", "개발"])
    row = GreenhouseSite({}).row("hanbit", job)
    rows = [row | {"id": job_id} | change for job_id, change in changes.items()]
    answer(world, "/hanbit/jobs", {"jobs": rows, "meta": {"total": len(rows)}})
    return scrape(world, "greenhouse", slug="hanbit")


def test_a_row_gives_every_field_and_no_other_metadata(plain_world):
    metadata = [
        {"name": "Recruiter", "value": "김담당"},
        {"name": "Prior Experience", "value": "경력 3년 이상"},
        {"name": "Employment Type", "value": "계약직"},
    ]
    pay = [{"min_cents": 12_000_000, "max_cents": 15_000_050, "currency_type": "USD"}]
    link = "https://careers.hanbit.example/?gh_jid=1"
    change = {"metadata": metadata, "pay_input_ranges": pay, "absolute_url": link}
    item = read(plain_world, {1: change})["1"]

    assert (item["title"], item["company"], item["url"]) == ("백엔드 개발자", "한빛소프트랩", link)
    assert (item["location"], item["tags"]) == ("서울 강남구", ["개발", "플랫폼"])
    assert (item["career_min"], item["employment_type"]) == (3, "계약직")
    assert pay_of(item)[:3] == (120_000, 150_000.5, "USD")
    assert datetime.fromisoformat(item["deadline_at"]) == datetime.fromisoformat(
        "2026-04-30T14:59:59Z"
    )
    assert item["body"] == "<p>함께 서비스를 만들어 갈 동료를 찾습니다.</p>"
    assert "김담당" not in str(item)
    assert plain_world.hits[0].query == {"content": "true", "pay_transparency": "true"}


def test_an_odd_value_costs_only_its_field(plain_world):
    several = [{"name": "Employment Type", "value": ["정규직", "계약직"]}]
    items = read(
        plain_world,
        {
            1: {"metadata": None, "location": None, "application_deadline": None},
            2: {"departments": [7, 8], "pay_input_ranges": "competitive", "content": None},
            3: {"departments": [], "absolute_url": None, "metadata": several},
            4: {"title": None},
        },
    )
    assert sorted(items) == ["1", "2", "3"]
    bare, reshaped, unlinked = (items[job_id] for job_id in "123")
    assert (bare["employment_type"], bare["location"]) == (None, None)
    assert bare["deadline_state"] == "not_provided"
    assert (reshaped["tags"], reshaped["body"], pay_of(reshaped)) == (None, None, (None,) * 4)
    assert unlinked["url"] == "https://job-boards.greenhouse.io/hanbit/jobs/3"
    assert unlinked["tags"] == []


@needs_shared
@pytest.mark.parametrize("board", ["daangn", "krafton"])
def test_a_saved_list_reads_into_its_expected_postings(plain_world, board):
    capture = FOLDER / "captures" / f"{board}_list_content.json"
    expected = json.loads(capture.with_suffix(".json.expected.json").read_text())
    plain_world.serve(lambda hit: Reply(capture.read_bytes()) if "jobs" in hit.path else None)
    items = {item["source_job_id"]: item for item in plain_world.scrape("greenhouse", slug=board)}
    assert len(items) == expected["distinct_postings"]
    for wanted in expected["first"] + expected["odd"]:
        item = items[wanted["id"]]
        assert (item["title"], item["deadline_text"]) == (wanted["title"], wanted["deadline"])
    assert all(item["body"].startswith("<") and item["employment_types"] for item in items.values())
    assert "private-recruit" not in json.dumps(items)


def read_series(board):
    with (FOLDER / "series" / board / "expected.tsv").open() as file:
        return list(csv.DictReader(file, delimiter="\t"))


def ids(cell):
    return set(filter(None, cell.split(",")))


def implied_events(days):
    """What the two-miss rule makes of each day's arrivals and departures."""
    listed, closed, missed_once = set(), set(), set()
    for day in days:
        appeared, disappeared = ids(day["appeared"]), ids(day["disappeared"])
        listed = (listed | appeared) - disappeared
        closing = missed_once - listed
        yield {
            "discovered": appeared - ids(day["reappeared"]),
            "reopened": appeared & closed,
            "closed": closing,
        }
        closed, missed_once = (closed - appeared) | closing, disappeared


def tracked_edits(day):
    edits = dict(edit.split(":") for edit in ids(day["other_fields_changed"]))
    tracked = {"title", "location", "application_deadline"}
    return {job_id for job_id, fields in edits.items() if tracked & set(fields.split("+"))}


@needs_shared
@pytest.mark.long
def test_two_real_boards_over_twelve_days(world):
    """Side by side on robinhood's dates; the other board has no deadlines, so any dates do."""
    series = {board: read_series(board) for board in ("coupang", "robinhood")}
    implied = {board: list(implied_events(days)) for board, days in series.items()}
    today = {}
    world.serve(lambda hit: today.get(hit.path))
    totals = Counter()
    for index, day in enumerate(series["robinhood"]):
        world.set_now(datetime.fromisoformat(f"{day['date']}T14:00:00+09:00"))
        for board, days in series.items():
            saved = FOLDER / "series" / board / f"{days[index]['date']}.json"
            today[f"/v1/boards/{board}/jobs"] = Reply(saved.read_bytes())
        world.cli("run", *(f"https://job-boards.greenhouse.io/{board}" for board in series))

        for source_id, board in enumerate(series, start=1):
            events = world.json("events", "--source", source_id)
            events = [each for each in events if each["run_date"] == str(world.now.date())]
            found = {
                kind: {each["source_job_id"] for each in events if each["type"] == kind}
                for kind in ("discovered", "reopened", "closed", "changed")
            }
            assert sum(map(len, found.values())) == len(events)
            changed = found.pop("changed")
            assert found == implied[board][index], (board, index)
            row = series[board][index]
            assert changed - ids(row["reappeared"]) <= tracked_edits(row), (board, index)
            totals.update((board, each["type"]) for each in events)
            if (board, world.now.date()) == ("robinhood", date(2026, 8, 20)):
                assert len(ids(row["updated_at_changed"])) == 124
                assert changed == tracked_edits(row)
    print(sorted(totals.items()))
