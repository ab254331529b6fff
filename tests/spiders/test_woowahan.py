from datetime import date, datetime

import pytest

from jobcrawl.demo.server import Reply
from jobcrawl.demo.sites import Job
from tests.shared import needs_shared
from tests.sites.woowahan import Site
from tests.spiders.saved_replies import answering, labelled, saved
from tests.world import told


def test_every_way_of_adding_it_gives_one_source(world):
    world.serve(Site([Job(1, "서버 개발자")]))
    world.add("woowahan")
    world.add("woowahan", "--slug", "Woowahan")
    world.add("https://career.woowahan.com/recruitment/R2609008/detail?utm_source=x")
    assert "only slug" in world.cli("source", "add", "woowahan", "--slug", "b", status=2).err
    assert [source["label"] for source in world.json("source", "list")] == ["우아한형제들"]
    world.collect()
    assert world.posting("R261")["company"] == "우아한형제들"


def test_a_plain_crawl_reads_every_field(plain_world):
    site = plain_world.serve(Site([Job(1, "서버 개발자", deadline=date(2026, 4, 1)), Job(2, "QA")]))
    site.extra[1] = {"keywords": [{"recruitItemCode": "BA008001"}]}
    site.extra[2] = {"keywords": [7], "jobGroup": 3, "careerType": [], "isUnlimitedEndDate": None}
    site.extra[2] |= {"recruitEndDate": "2999-12-31 00:00:00"}
    first, odd = plain_world.scrape("woowahan", slug="woowahan")
    assert (first["company"], first["location"]) == ("우아한형제들", "서울 강남구")
    assert (first["career"], first["employment_type"]) == ("경력 3~10년", "정규직")
    assert (first["tags"], first["deadline_state"]) == (["Kotlin", "Tech"], "dated")
    assert (odd["title"], odd["tags"], odd["deadline_state"]) == ("QA", None, "open_ended")


def test_edits_flags_and_hidden_postings(world):
    edited, hidden, ended, draft = (Job(number, f"개발자 {number}") for number in range(1, 5))
    site = world.serve(Site([edited, hidden, ended, draft]))
    site.extra = {2: {"isHidden": True}, 4: {"isTemporaryStatus": True}}
    world.add("woowahan")
    world.collect()
    assert (sorted(world.postings()), world.last_run()["coverage"]) == (
        ["R261", "R262", "R263"],
        "complete",
    )

    edited.version, edited.body = 2, "새 업무를 맡습니다."
    site.extra[3] = {"isAfterOrEqualEndDay": True}
    site.jobs.remove(hidden)
    assert world.next_day() == [("changed", "R261"), ("closed", "R263")]
    edited.version = 3
    assert world.next_day() == []
    assert world.posting("R262")["status"] == "open"


def test_an_error_code_with_status_200_fails_the_run(world):
    world.serve(answering({"/w1/": Reply.json({"code": "9002", "message": "", "data": None})}))
    world.add("woowahan")
    assert told(world.collect()) == []
    assert "error 9002" in world.last_run()["error"]


@needs_shared
@pytest.mark.parametrize(
    ("name", "detailed", "words"),
    [
        ("list_2026-09.json", ("R2609005", "detail_R2609008_2026-09.json"), "경력(5년 이상)"),
        ("list_page1of3_2021-06.json", ("R2001105", "detail_R2001105_2021-06.json"), "[업무내용]"),
    ],
)
def test_saved_replies(plain_world, name, detailed, words):
    job_id, detail = detailed
    replies = {
        "/recruits?": saved("woowahan", name),
        f"/recruits/{job_id}": saved("woowahan", detail),
        "/recruits/": saved("woowahan", "detail_not_found_2026-09.json"),
    }
    plain_world.serve(answering(replies))
    items = plain_world.scrape("woowahan", slug="woowahan")
    for label, item in labelled("woowahan", name, items):
        assert item["signature_value"] == str(label["version"])
        assert _moment(item["deadline_at"]) == _moment(label["deadline"])
        assert item["deadline_state"] == ("dated" if label["deadline"] else "open_ended")
    [with_body] = [item for item in items if item["body"]]
    assert with_body["source_job_id"] == job_id
    assert words in with_body["body"]


def _moment(text):
    return text and datetime.fromisoformat(text)
