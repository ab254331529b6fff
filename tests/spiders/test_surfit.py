from datetime import date

import pytest

from jobcrawl import platforms
from jobcrawl.demo.server import Reply
from jobcrawl.demo.sites import Job
from jobcrawl.domain.errors import InputError
from tests.chromium import require_chromium
from tests.sites.surfit import SurfitSite
from tests.world import told

JOBS = [
    Job(68001, "데이터 엔지니어", company="누리랩(Nuri)", tags=["Spark", "SQL"]),
    Job(68002, "ML 엔지니어", location="100% 원격근무", deadline=date(2026, 4, 30)),
    Job(68003, "데이터 분석가"),
]


class Prerendered(SurfitSite):
    """The same pages with no script, which spares the tests a browser."""

    def __call__(self, hit):
        details = {f"/post/{job.id}": self.detail(job) for job in self.jobs}
        content = details.get(hit.path) or "".join(map(self.row, self.jobs))
        return None if hit.path == "/robots.txt" else Reply(f'<div id="app">{content}</div>')


@pytest.fixture
def surfit(world):
    require_chromium()
    world.add("https://jobs.surfit.io/develop/data?sort=new")
    return world


def test_a_list_is_scrolled_to_its_foot_and_each_detail_is_read(surfit):
    surfit.serve(SurfitSite(JOBS)).page_size = 1
    surfit.collect()
    first, second = surfit.posting(68001), surfit.posting(68002)
    assert len(surfit.postings()) == 3
    assert (first["company"], first["career"]) == ("누리랩(Nuri)", "3년 이상")
    assert (first["deadline_state"], first["tags"]) == ("open_ended", ["Spark", "SQL"])
    assert (second["location"], second["deadline_at"][:10]) == ("100% 원격근무", "2026-04-30")
    paths = [hit.path for hit in surfit.hits]
    assert (paths.count("/v1/jobs/list"), paths.count("/js/app.js")) == (3, 1)


def test_a_posting_that_is_no_longer_shown_stays_open(surfit):
    site = surfit.serve(Prerendered(JOBS))
    surfit.collect()
    site.jobs = JOBS[:2]
    assert [surfit.next_day() for _ in range(3)] == [[], [], []]
    assert (surfit.last_run()["coverage"], surfit.last_run()["seen"]) == ("truncated", 2)
    assert surfit.posting(68003)["status"] == "open"


def test_a_detail_without_a_company_fails_and_is_asked_for_again(surfit):
    site = surfit.serve(Prerendered(JOBS[:1]))
    site.detail = lambda job: SurfitSite.detail(site, job).replace("/company/", "/c/")
    assert told(surfit.collect()) == [("discovered", "68001")]
    assert surfit.last_run()["stats"]["details/failed"] == 1
    assert surfit.posting(68001)["company"] is None
    del site.detail
    surfit.next_day()
    assert surfit.posting(68001)["company"] == "누리랩(Nuri)"


def test_a_category_that_leads_to_the_front_page_fails(surfit):
    surfit.serve(Prerendered(JOBS))
    home = Reply(status=302, headers={"Location": "/"})
    surfit.serve(lambda hit: home if hit.path == "/develop/data" else None)
    assert surfit.collect() == []
    assert "the category leads to https://jobs.surfit.io/" in surfit.last_run()["error"]


@pytest.mark.parametrize("path", ["", "/post/68001", "/develop/unheard-of"])
def test_a_url_without_a_known_category_is_refused(path):
    with pytest.raises(InputError, match="category"):
        platforms.detect(f"https://jobs.surfit.io{path}")
