"""A live job is not told as gone: asking first, unconfirmed deadlines, and details in turn."""

from datetime import date
from importlib import import_module

import pytest

from jobcrawl.demo.server import Reply
from jobcrawl.demo.sites import GreenhouseSite, Job, JumpitSite
from jobcrawl.registry import platforms
from tests.sites import saramin, wanted
from tests.world import told

ASKING = sorted(each.name for each in platforms.every() if each.capabilities.confirms_open)


def jobs(count, **more):
    return [Job(n, f"개발자 {n}", body=f"{n}번 팀", **more) for n in range(1, count + 1)]


def at_paths(replies):
    return lambda hit: next((r for end, r in replies.items() if hit.path.endswith(end)), None)


def test_only_that_very_posting_keeps_itself_open(world):
    site = world.serve(GreenhouseSite({"hanbit": jobs(7)}))
    world.add("greenhouse", "--slug", "hanbit")
    world.collect()
    kept, hidden, *_ = site.boards["hanbit"]
    site.boards["hanbit"] = [kept]
    answers = {
        "/jobs/2": Reply.json({"id": 2}),
        "/jobs/3": Reply("", 404),
        "/jobs/4": Reply("", 503),
        "/jobs/5": Reply.json({"id": 1}),
        "/jobs/6": Reply("<html>Current openings</html>"),
        "/jobs/7": Reply("", 403),
    }
    world.serve(at_paths(answers))
    assert world.next_day() == []
    assert len(world.hits) == 2
    assert world.next_day() == [("closed", n) for n in "34567"]
    run = world.last_run()
    assert (run["coverage"], world.source()["health"]) == ("complete", "healthy")
    assert [run["stats"][f"asking/{name}"] for name in ("open", "not_open", "failed")] == [1, 2, 3]
    assert [world.next_day(), world.next_day()] == [[], []]
    site.boards["hanbit"] = [kept, hidden]
    assert world.next_day() == []


def test_a_refusal_to_answer_ends_the_asking_and_costs_the_listing_nothing(world):
    site = world.serve(wanted.site(jobs(3)))
    world.add("wanted", "--category", "872")
    world.collect()
    del site.jobs[1:]
    world.serve(at_paths({"/2/details": Reply("", 429), "/3/details": Reply("", 429)}))
    world.wait(days=1)
    world.crawl("wanted", status=0)  # The first miss is not integrated before the second crawl.
    site.jobs.append(Job(4, "디자이너", body="새 본문"))
    assert world.next_day() == [("closed", "2"), ("closed", "3"), ("discovered", "4")]
    run = world.last_run()
    assert (run["coverage"], world.posting(4)["body"].split()[-1]) == ("complete", "본문")
    assert (run["stats"]["asking/failed"], run["stats"]["asking/unasked"]) == (1, 1)


@pytest.mark.parametrize("platform", [name for name in ASKING if name != "greenhouse"])
def test_each_platform_that_asks_tells_open_from_gone(world, platform):
    sites = import_module(f"tests.sites.{platform}")
    world.setenv("JOBCRAWL_SARAMIN_KEY", saramin.KEY)
    job_id = getattr(sites, "job_id", lambda job: str(job.id))
    listed, hidden, gone = jobs(3)
    world.serve(sites.site([listed, hidden, gone]))
    typed = [part for name, value in sites.SOURCE.items() for part in (f"--{name}", value)]
    world.add(platform, *(typed or ["--slug", platform]))
    world.collect()

    whole, short = sites.site([listed, hidden]), sites.site([listed])

    def is_for_one(hit):
        last = hit.query.get("id") or hit.path.removesuffix("/details")
        return last.endswith((job_id(hidden), job_id(gone)))

    world.server.sites[:] = [lambda hit: (whole if is_for_one(hit) else short)(hit)]
    assert world.next_day(7) == []  # By then even a source that lists changes is read whole.
    assert world.next_day() == [("closed", job_id(gone))]


def test_a_deadline_that_passes_unread_is_unconfirmed(world):
    class Garbling(GreenhouseSite):
        def row(self, slug, job):
            flaw = flaws.get(job.id, {})
            return super().row(slug, job) | flaw

    def unconfirmed():
        return sorted(n for n, each in world.postings().items() if each["deadline_unconfirmed"])

    flaws = {}
    due = jobs(5, deadline=date(2026, 3, 2))
    world.serve(Garbling({"hanbit": due}))
    world.add("greenhouse", "--slug", "hanbit")
    world.collect()

    outage = world.serve(lambda hit: Reply("", 500) if hit.path.endswith("/jobs") else None)
    assert world.next_day() == []
    assert unconfirmed() == list("12345")
    assert "deadline passed, not confirmed" in world.cli("posting", "show", 1).out

    world.withdraw(outage)
    due[0].deadline = date(2026, 4, 1)
    due[2].title = "리드 개발자"
    garbled = {"application_deadline": "Invalid date"}
    flaws = {3: garbled, 4: garbled, 5: {"title": None}}
    assert world.next_day() == [("changed", "1"), ("changed", "3"), ("closed", "2")]
    assert unconfirmed() == list("345")
    assert "deadline passed, not confirmed" in world.cli("digest").out

    del flaws[3]
    assert world.next_day() == [("closed", "3")]
    world.wait(days=1)
    assert world.integrate()
    assert told(world.events()[-2:]) == [("closed", "4"), ("closed", "5")]
    assert unconfirmed() == []


def test_a_saved_jobs_detail_is_read_daily_and_the_others_in_turn(world):
    listed = jobs(2)
    world.serve(JumpitSite({"1": listed}))
    world.add("jumpit", "--category", "1")
    world.collect()
    world.cli("job", "save", world.postings()["2"]["job_id"])
    for job in listed:
        job.body += " 고침"
    assert world.next_day() == [("changed", "2")]
    world.server.hits.clear()
    assert world.next_day() == []
    assert [hit.path for hit in world.hits] == ["/api/positions", "/api/position/2"]
    assert world.next_day(5) == [("changed", "1")]
