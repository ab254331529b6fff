import json
from datetime import date

import pytest

from jobcrawl.demo.server import Reply
from jobcrawl.demo.sites import Job, JumpitSite
from tests.shared import SHARED, needs_shared
from tests.spiders.json_sites import scrape, vary

CAPTURES = SHARED / "platforms" / "jumpit" / "captures"


def test_a_row_and_its_detail_give_every_field(plain_world):
    site = JumpitSite({"1": [Job(1, "서버 개발자", deadline=date(2026, 4, 30), tags=["Kotlin"])]})
    row = {"locations": ["서울 마포구", "경기 성남시"], "jobCategory": "DBA, 빅데이터"}
    vary(site, "row", {1: row})
    vary(site, "detail", {1: {"welfares": "점심 제공", "qualifications": "", "manager": "김담당"}})
    plain_world.serve(site)
    item = scrape(plain_world, "jumpit", category="1")["1"]

    assert (item["title"], item["company"]) == ("서버 개발자", "한빛소프트랩")
    assert item["url"] == "https://jumpit.saramin.co.kr/position/1"
    assert item["location"] == "경기 성남시; 서울 마포구"
    assert (item["career_min"], item["career_max"]) == (3, 10)
    assert item["tags"] == ["DBA", "Kotlin", "빅데이터"]
    assert (item["deadline_at"], item["marked_closed"]) == ("2026-04-30T23:59:59+09:00", False)
    assert item["body"] == f"주요업무\n{Job.body}\n\n복지 및 혜택\n점심 제공"
    assert "김담당" not in str(item)


def test_an_odd_value_costs_only_its_field(plain_world):
    site = JumpitSite({"1": [Job(number, "개발자") for number in range(1, 6)]})
    rows = {
        1: {"newcomer": True, "minCareer": 1, "maxCareer": 2, "closedAt": "2026-04-30T23:59:59"},
        2: {"techStacks": [{"stack": "Go"}], "locations": None, "minCareer": "3"},
        3: {"alwaysOpen": False, "closedAt": None},
    }
    vary(site, "row", rows)
    vary(site, "detail", {4: {"hiddenPosition": True}, 5: {"responsibility": None}})
    plain_world.serve(site)
    items = scrape(plain_world, "jumpit", category="1")

    assert (items["1"]["career_min"], items["1"]["career_max"]) == (0, 2)
    assert [items[job_id]["deadline_state"] for job_id in "13"] == ["open_ended", "unparsed"]
    assert [items["2"][name] for name in ("tags", "location", "career")] == [None] * 3
    assert [job_id for job_id, item in items.items() if item["marked_closed"]] == ["4"]
    assert (items["5"]["title"], items["5"]["body"]) == ("개발자", None)


def serve_list(world, name):
    reply = Reply((CAPTURES / name).read_bytes())
    world.serve(lambda hit: reply if hit.path == "/api/positions" else None)


@needs_shared
@pytest.mark.parametrize(
    "name", ["2026-05_edited", "2026-07_category", "2026-07_keyword", "2026-08_latest"]
)
def test_a_saved_list_reads_into_its_expected_postings(plain_world, name):
    serve_list(plain_world, f"list_{name}.json")
    expected = json.loads((CAPTURES / f"list_{name}.json.expected.json").read_text())
    items = {item["source_job_id"]: item for item in plain_world.scrape("jumpit", category="1")}
    assert len(items) == expected["distinct_postings"]
    for wanted in expected["first"] + expected.get("odd", []):
        item = items[wanted["id"]]
        assert (item["title"], item["company"]) == (wanted["title"], wanted["company"])
        if wanted["deadline"]:
            assert item["deadline_at"] == f"{wanted['deadline']}+09:00"
        else:
            assert item["deadline_state"] == "open_ended"


@needs_shared
def test_a_saved_detail_gives_the_body(plain_world):
    serve_list(plain_world, "list_2026-05_edited.json")
    detail = (CAPTURES / "detail_53688979.json").read_bytes()
    plain_world.serve(lambda hit: Reply(detail) if hit.path.startswith("/api/position/") else None)
    body = plain_world.scrape("jumpit", category="1")[0]["body"]
    for section in ("responsibility", "qualifications", "welfares"):
        assert json.loads(detail)["result"][section] in body
