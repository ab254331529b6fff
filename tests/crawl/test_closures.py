"""A live job is not told as gone: asking first, unconfirmed deadlines, and details in turn."""

from datetime import date, timedelta
from importlib import import_module

import pytest

from jobcrawl import platforms
from jobcrawl.demo.server import Reply
from jobcrawl.demo.sites import GreenhouseSite, Job, JumpitSite
from tests.employer import Employer
from tests.scene import Scene
from tests.sites import saramin, wanted
from tests.sites.greeting import next_page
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
    assert world.next_day() == [("closed", n) for n in "35"]
    run = world.last_run()
    assert (run["coverage"], world.source()["health"]) == ("complete", "healthy")
    assert [run["stats"][f"asking/{name}"] for name in ("open", "not_open", "failed")] == [1, 2, 3]
    assert [world.next_day(), world.next_day()] == [[], []]
    assert world.next_day() == [("closed", n) for n in "467"]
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
    assert world.next_day() == [("discovered", "4")]
    run = world.last_run()
    assert (run["coverage"], world.posting(4)["body"].split()[-1]) == ("complete", "본문")
    assert (run["stats"]["asking/failed"], run["stats"]["asking/unasked"]) == (1, 1)
    assert [world.next_day() for _ in range(3)] == [[], [], [("closed", "2"), ("closed", "3")]]


def test_one_that_says_open_stays_through_a_503_and_a_sleep_and_is_then_asked_weekly(world):
    site = world.serve(Employer(jobs(2)))
    world.add("greenhouse", "--slug", "hanbit")
    world.collect()
    site.omitted.add(2)
    assert world.next_day() == world.next_day() == []
    site.addresses_fail = True
    assert world.next_day() == []
    site.addresses_fail = False
    asked = []
    for days in (9, 1, 1, 1, 1, 1, 1, 5, 1, 1):
        world.server.hits.clear()
        assert world.next_day(days) == []
        asked.append(len(world.hits) - 1)
    assert asked == [1, 1, 1, 1, 1, 1, 0, 0, 1, 0]
    assert [each["unlisted"] for each in world.postings("open").values()] == [False, True]
    assert "open, no longer listed" in world.cli("job", "show", world.posting(2)["job_id"]).out
    site.jobs.pop()
    assert world.next_day(6) == [("closed", "2")]


def test_one_that_a_board_shows_open_has_left_the_search_after_seven_askings(world):
    site = world.serve(JumpitSite({"1": jobs(2), "2": []}))
    world.add("jumpit", "--category", "1")
    world.collect()
    site.categories["2"].append(site.categories["1"].pop())
    assert [world.next_day(days) for days in (1, 9, 1, 1, 1, 1, 1, 1)] == [[]] * 8
    assert world.next_day() == [("closed", "2")]


def test_one_that_the_budget_leaves_unasked_waits_for_its_turn(world):
    budget = platforms.get("greenhouse").capabilities.policy.detail_budget
    site = world.serve(Employer(jobs(2 * budget + 2)))
    world.add("greenhouse", "--slug", "hanbit")
    world.collect()
    site.omitted = set(range(1, budget + 1))
    del site.jobs[budget]
    assert world.next_day() == world.next_day() == []
    assert world.next_day() == [("closed", str(budget + 1))]


def test_those_kept_by_their_addresses_are_no_part_of_a_hold(world):
    site = world.serve(Employer(jobs(23)))
    world.add("greenhouse", "--slug", "hanbit")
    world.collect()
    site.omitted = set(range(1, 12))
    assert world.next_day() == world.next_day() == []
    del site.jobs[-11:]
    assert (world.next_day(), world.source()["held"], world.last_run()["held"]) == ([], 11, 11)
    world.cli("source", "accept", 1)
    assert sorted(map(int, world.postings("open"))) == list(range(1, 13))


@pytest.mark.parametrize("trouble", ["omitted", "is_down"])
def test_a_deadline_extended_out_of_the_lists_sight_is_read_at_its_own_address(world, trouble):
    site = world.serve(Employer([*jobs(2, deadline=date(2026, 3, 2)), Job(3, "총무")]))
    world.add("greenhouse", "--slug", "hanbit")
    world.collect()
    setattr(site, trouble, {1, 2})
    site.jobs[0].deadline = date(2026, 3, 20)
    told_ever = [event for _ in range(4) for event in world.next_day() if event[1]]
    assert told_ever == [("changed", "1"), ("closed", "2")]
    assert world.posting(1)["deadline_at"].startswith("2026-03-20T23:59")
    setattr(site, trouble, set())
    assert [event for event in world.next_day() if event[1]] == []


def test_asleep_over_an_extended_deadline_a_failed_try_tells_nothing_as_gone(world):
    scene = Scene(world)
    scene.company.append(job := Job(1, "백엔드 개발자", deadline=scene.in_days(2)))
    scene.begin()
    world.cli("job", "save", world.posting(1)["job_id"])
    scene.send()
    job.deadline = scene.in_days(40)
    outage = world.serve(lambda hit: Reply("", 400) if hit.host.endswith(".io") else None)
    assert world.next_day(9) == world.next_day(5) == []
    assert [line.split(":")[0] for line in scene.send()] == ["- failing"]
    assert world.posting(1)["deadline_unconfirmed"]
    world.withdraw(outage)
    assert ("changed", "1") in world.next_day()


def test_a_deadline_that_passed_in_a_pause_is_not_told_until_the_source_is_read(world):
    scene = Scene(world)
    scene.company.append(job := Job(1, "백엔드 개발자", deadline=scene.in_days(1)))
    scene.begin()
    world.cli("job", "apply", world.posting(1)["job_id"])
    world.cli("source", "disable", 1)
    job.deadline = scene.in_days(40)
    world.next_day(3)
    world.cli("source", "enable", 1)
    assert scene.send() == []
    world.collect()
    assert ["deadline:" in line for line in scene.send()] == [True]


def test_a_month_asleep_and_one_short_list_make_nothing_stale(world):
    site = world.serve(GreenhouseSite({"hanbit": jobs(3)}))
    world.add("greenhouse", "--slug", "hanbit")
    world.collect()
    site.boards["hanbit"].pop()
    site.total = lambda rows: 3
    world.next_day(35)
    assert not world.posting(3)["stale"]
    world.next_day()
    assert world.posting(3)["stale"]


@pytest.mark.parametrize("ahead", [7, 30])
def test_each_real_move_of_a_deadline_is_told_once_from_the_date_before(world, ahead):
    def moves(days):
        world.next_day(days)
        changes = [each for job in world.json("digest")["changed"] for each in job["changes"]]
        return [(each["old"][:10], each["new"][:10]) for each in changes]

    first = world.now.date() + timedelta(ahead)
    second, third = first + timedelta(1), first + timedelta(7)
    site = world.serve(GreenhouseSite({"hanbit": jobs(1, deadline=first)}))
    world.add("greenhouse", "--slug", "hanbit")
    world.collect()
    site.boards["hanbit"][0].deadline = second
    told_soon = moves(1)
    assert world.posting(1)["deadline_at"].startswith(str(second))
    assert told_soon + moves(1) + moves(1) == [(str(first), str(second))]
    site.boards["hanbit"][0].deadline = third
    assert moves(4) == [(str(second), str(third))]
    assert world.posting(1)["deadline_state"] == "dated"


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


def test_one_that_says_open_without_a_date_outlasts_its_old_deadline(world):
    site = world.serve(Employer(jobs(2)))
    site.jobs[1].deadline = world.now.date() + timedelta(days=1)
    world.add("greenhouse", "--slug", "hanbit")
    world.collect()
    site.omitted.add(2)
    site.jobs[1].deadline = None
    assert [world.next_day() for _ in range(6)] == [[]] * 6
    site.addresses_fail = True
    assert world.next_day() == []
    site.addresses_fail = False
    site.jobs.pop()
    assert world.next_day() == [("closed", "2")]


def omit_the_first(world, name, job, address=lambda hit: None):
    """Collect two jobs, and then serve a list without the first, whose own address stays."""
    sites = import_module(f"tests.sites.{name}")
    world.serve(sites.site([job, other := Job(2, "총무")]))
    world.add(name, *(f"--{option}={value}" for option, value in sites.SOURCE.items()))
    world.collect()

    def site(hit):
        if hit.path.removesuffix("/details").endswith(("/1", "Key1")):
            return address(hit) or sites.site([job, other])(hit)
        return sites.site([other])(hit)

    world.server.sites[:] = [site]


@pytest.mark.parametrize("name", ["greeting", "ninehire", "remember", "toss", "wanted"])
def test_an_address_that_shows_a_later_deadline_keeps_its_posting(world, name):
    job = Job(1, "백엔드 개발자", deadline=world.now.date() + timedelta(days=3))
    omit_the_first(world, name, job)
    job.deadline += timedelta(days=20)
    told = [kind for days in (7, 1, 1) for kind, _ in world.next_day(days)]
    assert "closed" not in told
    assert len(world.postings("open")) == 2


@pytest.mark.parametrize("name", ["greeting", "ninehire", "remember", "toss", "wanted"])
def test_an_error_with_status_200_is_no_answer(world, name):
    is_page = name in ("greeting", "ninehire")
    error = next_page({"pageProps": {"statusCode": 500}}) if is_page else Reply.json({"error": 1})
    omit_the_first(world, name, Job(1, "백엔드 개발자"), lambda hit: error)
    assert [world.next_day(7), world.next_day()] == [[], []]
    assert world.last_run()["stats"]["asking/failed"] == 1
