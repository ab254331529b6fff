import json

import pytest

from jobcrawl.demo.server import Reply
from tests.shared import SHARED, needs_shared

CAPTURES = SHARED / "platforms" / "jumpit" / "captures"

pytestmark = needs_shared


def serve_list(world, name):
    reply = Reply((CAPTURES / name).read_bytes())
    world.serve(lambda hit: reply if hit.path == "/api/positions" else None)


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


def test_a_saved_detail_gives_the_body(plain_world):
    serve_list(plain_world, "list_2026-05_edited.json")
    detail = (CAPTURES / "detail_53688979.json").read_bytes()
    plain_world.serve(lambda hit: Reply(detail) if hit.path.startswith("/api/position/") else None)
    body = plain_world.scrape("jumpit", category="1")[0]["body"]
    for section in ("responsibility", "qualifications", "welfares"):
        assert json.loads(detail)["result"][section] in body
