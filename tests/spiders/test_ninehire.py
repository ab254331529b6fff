import json

from jobcrawl.demo.server import Reply
from jobcrawl.demo.sites import Job
from tests.shared import SHARED, needs_shared
from tests.sites import ninehire

CAPTURES = SHARED / "platforms/ninehire/captures"


@needs_shared
def test_synthetic_replies(plain_world):
    def saved(name):
        return json.loads((CAPTURES / f"synthetic_{name}.json").read_text())

    expected = saved("list_day1company.json.expected")["first"][0]
    replies = {
        "/": ninehire.next_page(saved("home_next_data_day1company")["props"]),
        "/identity-access/homepage/recruitments": Reply.json(saved("list_day1company")),
        f"/job_posting/{expected['address_key']}": ninehire.next_page(
            saved("detail_next_data_teamblind")["props"]
        ),
    }
    plain_world.serve(lambda hit: replies.get(hit.path))

    [item] = plain_world.scrape("ninehire", slug="any")

    assert (item["source_job_id"], item["title"]) == (expected["id"], expected["title"])
    assert (item["deadline_state"], item["employment_types"]) == ("open_ended", ["contract"])
    assert (item["career_min"], item["career_max"]) == (1, None)
    assert item["body"].startswith("<h3>")


def test_a_company_id_spares_the_blocked_home_page(plain_world):
    plain_world.serve(ninehire.site([Job(7, "백엔드 개발자")]))
    checkpoint = Reply("Vercel Security Checkpoint", 429)
    plain_world.serve(
        lambda hit: checkpoint if hit.host.endswith(".site") and hit.path != "/robots.txt" else None
    )
    assert "--slug hanbit/COMPANY-ID" in plain_world.crawl("ninehire", "-a", "slug=hanbit").err

    [item] = plain_world.scrape("ninehire", slug=f"hanbit/{ninehire.COMPANY_ID}")
    assert (item["title"], item["company"], item["body"]) == ("백엔드 개발자", "hanbit", None)
