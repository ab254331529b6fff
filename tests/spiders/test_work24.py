from datetime import date

import pytest

from jobcrawl.demo.sites import Job
from tests.shared import needs_shared
from tests.sites.work24 import ENVIRONMENT, NOTHING, Site, xml
from tests.spiders.saved_replies import answering, labelled, saved

LONG_TITLE = "[연구소] R&D 부문 대규모 결제 플랫폼의 백엔드 개발을 이끌어 갈 경력 개발자 모집"


@pytest.fixture
def keyed(plain_world):
    plain_world.setenv(*next(iter(ENVIRONMENT.items())))
    return plain_world


def test_rows_and_their_details(keyed):
    full = Job(1, LONG_TITLE, body="A &amp;amp; B\r\nC", tags=["Java"], deadline=date(2026, 4, 1))
    site = keyed.serve(Site([full, Job(2, "웹 개발자"), Job(3, "앱 개발자"), Job(4, "영업")]))
    site.extra[2] = {"infoSvc": "OTHER", "minSal": "협의", "company": ""}
    keyed.serve(answering({"wantedAuthNo=K14003": xml("wantedDtl", NOTHING)}))
    first, passed_on, gone = keyed.scrape("work24", category="133200", keyword="개발")
    assert (first["title"], first["body"], first["career_min"]) == (LONG_TITLE, "A & B\nC", 3)
    assert (first["pay_min"], first["pay_max"], first["pay_period"]) == (41e6, None, "year")
    assert (first["tags"], first["deadline_at"][:10]) == (
        ["Java", "응용 소프트웨어 개발자"],
        "2026-04-01",
    )
    assert (passed_on["deadline_state"], passed_on["marked_closed"]) == ("open_ended", False)
    assert not [hit for hit in keyed.hits if "K14002" in hit.target]
    assert gone["marked_closed"]


def test_with_no_key_the_source_is_parked_and_nothing_is_asked(world):
    world.add("work24", "--category", "133200")
    world.collect()
    assert (world.source()["status"], world.server.hits) == ("parked", [])
    assert "set JOBCRAWL_WORK24_KEY" in world.source()["last_error"]


@needs_shared
def test_saved_list_and_detail(keyed):
    name = "api_list_2026-10.xml"
    replies = {
        "L01.do": saved("work24", name),
        "K140022610010052": saved("work24", "api_detail_K140022610010052.xml"),
        "D01.do": saved("work24", "api_error_018.xml"),
    }
    keyed.serve(answering(replies))
    items = keyed.scrape("work24", category="133200")
    labelled("work24", name, items)
    assert [(item["deadline_at"][:10], item["body"], item["marked_closed"]) for item in items] == [
        ("2026-11-30", "폐수처리시설 운영 관련 업무 지원", False),
        ("2026-10-31", None, False),
    ]


@needs_shared
@pytest.mark.parametrize(
    ("name", "outcome"),
    [
        ("api_empty_006.xml", "complete, 0 seen"),
        ("api_error_018.xml", "failed: the API answered error 018"),
        ("api_error_key.xml", "failed: the API rejected JOBCRAWL_WORK24_KEY"),
    ],
)
def test_saved_errors(keyed, name, outcome):
    keyed.serve(answering({"L01.do": saved("work24", name)}))
    assert outcome in keyed.crawl("work24", "-a", "category=133200").err
