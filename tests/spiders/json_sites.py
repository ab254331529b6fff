"""What the tests of the platforms with JSON APIs have in common."""

import json

from jobcrawl.demo.server import Reply
from tests.shared import SHARED


def saved(platform, name):
    return json.loads((SHARED / "platforms" / platform / "captures" / f"{name}.json").read_bytes())


def answer(world, path_end, reply, status=200):
    """Answer every path that ends so with a Reply, or with a value as JSON."""
    reply = reply if isinstance(reply, Reply) else Reply.json(reply, status)
    return world.serve(lambda hit: reply if hit.path.endswith(path_end) else None)


def vary(site, method, changes):
    """Lay `changes[job.id]` over the rows or the details that a site builds."""
    build = getattr(site, method)
    setattr(site, method, lambda job: build(job) | changes.get(job.id, {}))
    return site


def scrape(world, platform, **arguments):
    return {item["source_job_id"]: item for item in world.scrape(platform, **arguments)}


def pay_of(item):
    return tuple(item[f"pay_{part}"] for part in ("min", "max", "currency", "period"))


def check_expected(items, platform, name):
    """Compare a crawl of a saved list with the postings that are recorded beside it."""
    expected = saved(platform, f"{name}.json.expected")
    assert len(items) == expected["distinct_postings"]
    for wanted in expected["first"] + expected["odd"]:
        item = items[wanted["id"]]
        assert item["title"] == " ".join(wanted["title"].split())
        assert item["source_company_name"] == wanted.get("company")
        if wanted["deadline"] in (None, "9999-12-31"):
            undated = "open_ended" if "company" in wanted else "not_provided"
            assert item["deadline_state"] == undated
        else:
            assert item["deadline_at"].startswith(wanted["deadline"][:19])
