"""Ways in which sites mislead a tracker, each through a real crawl and integrate."""

from dataclasses import replace
from datetime import date

import pytest

from jobcrawl.demo.server import Reply
from jobcrawl.demo.sites import GreenhouseSite, Job, JumpitSite
from tests.world import told


def some_jobs(count):
    return [Job(n, f"개발자 {n}", body=f"본문 {n}") for n in range(1, count + 1)]


@pytest.fixture
def jobs():
    return some_jobs(6)


@pytest.fixture
def jumpit(world, jobs):
    """Six postings in pages of two, already collected once."""
    site = world.serve(JumpitSite({"1": jobs}))
    site.largest_page = 2
    world.add("jumpit", "--category", "1")
    world.collect()
    return site


@pytest.fixture
def greenhouse(world, jobs):
    site = world.serve(GreenhouseSite({"hanbit": jobs}))
    world.add("greenhouse", "--slug", "hanbit")
    world.collect()
    return site


def pages(site, *served):
    """Answer page n with the nth (jobs, total); later pages are empty."""

    def answer(hit):
        if hit.path != "/api/positions":
            return None
        jobs, total = dict(enumerate(served, 1)).get(int(hit.query["page"]), ([], 0))
        return Reply.json({"result": {"totalCount": total, "positions": [*map(site.row, jobs)]}})

    return answer


def on_page(number, reply):
    return lambda hit: reply if hit.query.get("page") == str(number) else None


def on_details(reply):
    return lambda hit: reply if hit.path.startswith("/api/position/") else None


def two_quiet_days(world, coverage):
    for _ in range(2):
        assert world.next_day() == []
        assert world.last_run()["coverage"] == coverage
    assert {each["status"] for each in world.postings().values()} == {"open"}


def test_a_total_that_drops_to_zero_on_later_pages(world, jumpit, jobs):
    world.serve(pages(jumpit, (jobs[:2], 6), (jobs[2:4], 0), (jobs[4:], 0)))
    assert world.next_day() == []
    assert (world.last_run()["coverage"], world.last_run()["seen"]) == ("complete", 6)


def test_the_first_page_served_for_ever(world, jumpit, jobs):
    world.serve(pages(jumpit, *[(jobs[:2], 6)] * 100))
    two_quiet_days(world, "truncated")
    assert world.last_run()["stats"]["list/pages"] == 2


def test_an_empty_page_in_the_middle(world, jumpit, jobs):
    world.serve(pages(jumpit, (jobs[:2], 6), ([], 6), (jobs[4:], 6)))
    two_quiet_days(world, "truncated")
    assert world.last_run()["seen"] == 4


def test_a_failing_detail_costs_only_the_body(world, jumpit, jobs):
    jobs[1].tags, jobs[1].body = ["Rust"], "새 본문"
    outage = world.serve(on_details(Reply("", 500)))
    assert world.next_day() == [("changed", "2")]
    for _ in range(2):
        assert world.next_day() == []
        assert world.last_run()["stats"]["details/failed"] == 1
        assert world.last_run()["coverage"] == "complete"
    assert (world.posting(2)["status"], world.posting(2)["body"]) == ("open", "주요업무\n본문 2")

    world.withdraw(outage)
    world.next_day()
    assert world.events()[-1]["fields"] == ["body"]
    assert world.posting(2)["body"] == "주요업무\n새 본문"


@pytest.mark.parametrize("status", [403, 429])
def test_a_block_on_details_ends_them_and_leaves_the_list(world, jobs, status):
    world.serve(JumpitSite({"1": jobs}))
    block = world.serve(on_details(Reply("", status)))
    world.add("jumpit", "--category", "1")
    assert len(world.collect()) == 6
    assert [hit.path for hit in world.hits] == ["/api/positions", "/api/position/1"]
    assert (world.last_run()["coverage"], world.last_run()["stats"]["details/put_off"]) == (
        "complete",
        5,
    )
    assert world.posting(3)["body"] is None

    world.withdraw(block)
    assert world.next_day() == []  # A body that arrives for the first time is no change.
    assert world.posting(3)["body"] == "주요업무\n본문 3"


def test_a_board_that_stays_empty_is_held_and_then_closed_once(world, greenhouse, jobs):
    jobs.clear()
    days = []
    for _ in range(6):
        days.append((world.next_day(), world.last_run()["held"], world.source()["health"]))
    closures = [("closed", str(n)) for n in range(1, 7)]
    assert days == [
        *[([], 6, "abnormal")] * 2,
        ([], 0, "healthy"),
        (closures, 0, "healthy"),
        *[([], 0, "healthy")] * 2,
    ]


def test_accepting_a_hold_closes_the_postings_and_leaves_the_source_normal(world, greenhouse, jobs):
    assert "Nothing is held" in world.cli("source", "accept", 1).out
    jobs.clear()
    world.next_day()
    assert world.source()["held"] == 6
    world.cli("source", "accept", 1)
    assert [each["closed_reason"] for each in world.postings().values()] == ["not_found_twice"] * 6
    state = ("health", "held", "open_postings", "last_error")
    assert [world.source()[key] for key in state] == ["healthy", 0, 0, None]
    digest = world.json("digest")
    assert (len(digest["gone"]), digest["trouble"]) == (6, [])
    assert world.next_day() == []
    assert world.source()["health"] == "healthy"


@pytest.mark.parametrize(
    ("page", "reply", "cause"),
    [
        (2, Reply("<html><h1>시스템 점검 안내</h1></html>"), "maintenance page"),
        (1, Reply.json({"status": 500, "message": "error", "result": None}), "expected structure"),
        (3, Reply("", 502), "HTTP 502"),
    ],
)
def test_a_bad_page_fails_the_run(world, jumpit, jobs, page, reply, cause):
    jobs[0].title = "실패한 날의 제목"
    world.serve(on_page(page, reply))
    two_quiet_days(world, "failed")
    assert cause in world.last_run()["error"]
    assert world.posting(1)["title"] == "개발자 1"


def test_fewer_rows_than_declared(world, greenhouse, jobs):
    del jobs[2:]
    greenhouse.total = lambda rows: 10
    two_quiet_days(world, "truncated")
    assert world.source()["last_error"] == "2 of 10 declared postings were listed"


def test_a_truncated_source_lets_unseen_postings_go_stale(world, greenhouse, jobs):
    gone = jobs.pop()
    greenhouse.total = lambda rows: 10
    world.next_day(29)
    assert not world.postings()["6"]["stale"]
    assert world.next_day() == []
    assert [key for key, each in world.postings("open").items() if each["stale"]] == ["6"]
    jobs.append(gone)
    assert world.next_day() == []
    assert not world.postings()["6"]["stale"]


def test_a_row_skipped_as_rows_shift_between_pages(world, jumpit, jobs):
    shifted = world.serve(pages(jumpit, (jobs[:2], 6), ([jobs[1], jobs[3]], 7), (jobs[4:], 7)))
    two_quiet_days(world, "truncated")
    world.withdraw(shifted)
    assert world.next_day() == []


def test_a_row_with_no_title_counts_as_seen(world, greenhouse, jobs):
    jobs[0].title = None
    jobs.append(Job(7, "새 공고"))
    assert world.next_day() == [("discovered", "7")]
    two_quiet_days(world, "complete")
    assert world.last_run()["stats"]["list/bad_rows"] == 1
    assert world.posting(1)["title"] == "개발자 1"


def test_a_row_with_no_id_degrades_the_run(world, greenhouse, jobs):
    jobs[0].id = None
    two_quiet_days(world, "degraded")
    assert world.source()["health"] == "abnormal"


def test_rows_that_are_all_unreadable_are_a_new_layout(world, greenhouse, jobs):
    greenhouse.row = lambda slug, job: {"id": job.id, "name": job.title}
    two_quiet_days(world, "failed")


def test_noise_is_no_change(world, greenhouse, jobs):
    jobs[0].tags = ["Data", "Platform"]
    world.next_day()
    plain = greenhouse.row

    def noisy(slug, job):
        row = plain(slug, replace(job, version=9, tags=job.tags[::-1]))
        row["absolute_url"] += "?utm_source=mail&gh_src=abc"
        row["content"] = row["content"].replace("&lt;p&gt;", "&lt;p class=x&gt;&lt;b&gt; ")
        return row | {"view_count": 77, "title": f" {job.title} "}

    greenhouse.row = noisy
    jobs.reverse()
    assert world.next_day() == []
    assert world.posting(1)["url"] == "https://job-boards.greenhouse.io/hanbit/jobs/1"


def test_an_edit_names_its_fields_and_keeps_the_old_values(world, greenhouse, jobs):
    jobs[0] = replace(jobs[0], title="리드 개발자", location="부산", deadline=date(2026, 4, 1))
    jobs[1].body = "updated_at이 움직이지 않은 수정"
    assert world.next_day() == [("changed", "1"), ("changed", "2")]
    edit = world.posting(1)["history"][-1]
    assert (edit["fields"], edit["baseline"]) == (["title", "location", "deadline"], False)
    assert (edit["before"]["title"], edit["before"]["deadline_at"]) == ("개발자 1", None)
    assert world.posting(2)["history"][-1]["fields"] == ["body"]


def test_one_id_on_two_sources_and_twice_in_one_list(world):
    job = Job(7, "개발자")
    world.serve(GreenhouseSite({"hanbit": [job, job], "naru": [replace(job, company="나루")]}))
    world.add("greenhouse", "--slug", "hanbit")
    world.add("greenhouse", "--slug", "naru")
    assert told(world.collect()) == [("discovered", "7")] * 2
    assert [each["source_id"] for each in world.json("postings")] == [1, 2]
    assert world.json("runs")[0]["attempt_log"][0]["stats"]["list/repeated_rows"] == 1


def test_a_posting_closes_and_returns_unchanged(world, greenhouse, jobs):
    our_id = world.postings()["6"]["id"]
    gone = jobs.pop()
    assert [world.next_day() for _ in range(3)] == [[], [("closed", "6")], []]
    assert world.postings()["6"]["closed_reason"] == "not_found_twice"
    jobs.append(gone)
    assert [world.next_day() for _ in range(2)] == [[("reopened", "6")], []]
    back = world.posting(6)
    assert (back["id"], back["status"], back["reopened_at"][:10]) == (our_id, "open", "2026-03-06")


def test_a_sighting_between_two_misses_starts_the_count_again(world, greenhouse, jobs):
    for _ in range(2):
        gone = jobs.pop()
        assert world.next_day() == []
        jobs.append(gone)
        assert world.next_day() == []


def test_a_deadline_is_the_end_of_the_day_in_seoul_on_any_machine(world, jumpit, jobs):
    world.setenv("TZ", "America/Los_Angeles")
    jobs[0].deadline = date(2026, 3, 3)
    world.set_now("2026-03-03T00:00:00+00:00")
    world.collect()
    assert world.postings()["1"]["status"] == "open"

    world.set_now("2026-03-03T15:00:00+00:00")
    world.process("jobcrawl-integrate")  # Not crawled that day.
    assert world.postings()["1"]["closed_reason"] == "deadline_passed"
    assert world.collect() == []  # Still listed, and still closed.
    jobs[0].deadline = date(2026, 3, 31)
    assert world.next_day() == [("reopened", "1")]


def test_a_posting_first_seen_past_its_deadline_is_no_event(world, jumpit, jobs):
    jobs.append(Job(7, "지난 공고", deadline=date(2026, 2, 1)))
    assert world.next_day() == []
    assert world.postings()["7"]["status"] == "closed"


def test_an_unparsed_deadline_keeps_the_stored_one(world, jumpit, jobs):
    jobs[0].deadline = date(2026, 3, 31)
    world.next_day()
    jobs[0].deadline = "추후 공지"
    assert world.next_day() == []
    assert world.last_run()["stats"]["deadlines/unparsed"] == 1
    assert world.postings()["1"]["deadline_at"] == "2026-03-31T23:59:59+09:00"


def test_a_posting_that_its_detail_marks_closed_stays_closed(world, jumpit, jobs):
    jobs[0].title = "숨긴 공고"
    plain = jumpit.detail
    jumpit.detail = lambda job: plain(job) | {"invisible": True}
    assert [world.next_day() for _ in range(2)] == [[("closed", "1")], []]
    assert world.postings()["1"]["closed_reason"] == "source_closed"
    jumpit.detail = plain
    assert world.next_day(7) == [("reopened", "1")]


def test_nul_and_lone_surrogates_are_cleaned(world, greenhouse, jobs):
    jobs.append(
        Job(
            7,
            "개\x00발\ud83d자\x1b",
            body="본\x00문\udc00",
            tags=["태\x00그"],
            location="서\ud800울",
        )
    )
    assert world.next_day() == [("discovered", "7")]
    stored = world.posting(7)
    assert [stored[key] for key in ("title", "body", "tags", "location")] == [
        *("개발자", "<p>본문</p>", ["태그"], "서울")
    ]


def test_a_field_of_another_type_costs_only_that_field(world, jumpit, jobs):
    jobs.append(Job(7, "새 공고", tags=[1, 2], company={"name": "한빛"}))
    assert world.next_day() == [("discovered", "7")]
    assert (world.posting(7)["tags"], world.posting(7)["company"]) == ([], None)


def test_a_keyword_is_applied_by_us_where_the_site_cannot(world):
    jobs = [Job(1, "Java 개발자"), Job(2, "JavaScript 개발자"), Job(3, "서버", tags=["java"])]
    world.serve(JumpitSite({"1": jobs}))
    world.add("jumpit", "--category", "1", "--keyword", "Java")
    assert told(world.collect()) == [("discovered", "1"), ("discovered", "3")]
    assert world.last_run()["coverage"] == "complete"


def test_only_the_first_integrated_run_is_baseline(world, jobs):
    outage = world.serve(lambda hit: Reply("", 500))
    world.add("greenhouse", "--slug", "hanbit")
    world.collect()
    world.withdraw(outage)
    world.serve(GreenhouseSite({"hanbit": jobs}))
    world.next_day()
    jobs.append(Job(7, "새 공고"))
    world.next_day()
    assert [event["baseline"] for event in world.events()] == [True] * 6 + [False]


def test_a_company_that_renames_itself_changes_no_posting(world, greenhouse, jobs):
    for job in jobs:
        job.company = "한빛랩스"
    assert world.next_day() == []
    assert {each["company"] for each in world.postings().values()} == {"한빛랩스"}
