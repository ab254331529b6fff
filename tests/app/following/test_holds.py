"""Most of a source's postings change or vanish at once."""

import pytest
from parsel import Selector

from jobcrawl.demo.sites import Job
from jobcrawl.domain.sources.health import ChangeGuard
from tests.sites.lever import LeverSite

CHANGES = {"location": "결제팀", "body": "자세한 내용은 지원 페이지에서", "title": "채용 중"}


@pytest.fixture(params=["company", "board"])
def jobs(request, scene):
    """The board gives its bodies in details."""
    listed = getattr(scene, request.param)
    listed[:] = [Job(n, f"개발자 {n}", body=f"하는 일 {n}") for n in range(1, 13)]
    scene.begin(company=request.param == "company", board=request.param == "board")
    scene.send()
    return listed


def change_all(jobs, name):
    for job in jobs:
        setattr(job, name, f"{CHANGES[name]} {job.id}")


def test_a_change_that_passes_is_one_line_of_trouble(scene, jobs):
    change_all(jobs, "location")
    assert scene.world.next_day() == []
    (line,) = scene.send()
    assert "12 postings changed in the same way at once (location)" in line
    assert (scene.world.next_day(), scene.send()) == ([], [])
    assert scene.world.posting(1)["location"] == "서울 강남구"
    for job in jobs:
        job.location = "서울 강남구"
    assert (scene.world.next_day(), scene.send(), scene.world.json("status")) == ([], [], [])


@pytest.mark.parametrize("name", CHANGES)
def test_a_change_that_lasts_is_taken_with_no_news(scene, name):
    scene.company[:] = [Job(n, f"개발자 {n}", body=f"하는 일 {n}") for n in range(1, 13)]
    scene.begin()
    change_all(scene.company, name)

    def is_taken():
        return CHANGES[name] in scene.world.json("posting", "show", 1)[name]

    for _ in range(7):
        assert (scene.world.next_day(), is_taken()) == ([], False)
    assert (scene.world.next_day(), is_taken()) == ([], True)
    assert scene.world.json("status") == []
    setattr(scene.company[0], name, "부산")
    assert scene.world.next_day() == [("changed", "1")]


def test_the_users_word_ends_it_and_real_news_is_told_meanwhile(scene, jobs):
    world = scene.world
    world.cli("watch", "add", "w", "--place", "서울")
    jobs.append(Job(13, "새 공고", body="새 일"))
    change_all(jobs, "location")
    jobs[0].title = "고친 제목"
    assert sorted(world.next_day()) == [("changed", "1"), ("discovered", "13")]
    assert scene.told()["new"] == ["새 공고"]
    assert "the next collection takes" in world.cli("source", "accept", 1).out
    assert world.json("status") == []
    assert world.next_day() == []
    assert [world.posting(n)["location"] for n in (2, 13)] == ["결제팀 2", "결제팀 13"]


def test_deadlines_may_all_move(scene, jobs):
    for days in (20, 40):
        for job in jobs:
            job.deadline = scene.in_days(days)
        events = scene.world.next_day()
    assert len(events) == 12


def test_a_held_source_shows_what_vanished_until_it_is_closed(scene, jobs, client):
    del jobs[1:]
    scene.world.next_day()
    assert len(Selector(client.get("/sources/1").text).css("#vanished a")) == 11
    after = client.post("/sources/1/accept", follow_redirects=True).text
    assert "you closed them" in after
    assert "stay open" not in after
    assert not Selector(after).css("#vanished")


def test_a_hold_outlasts_jobs_that_leave_and_come_back_under_new_ids(scene, jobs):
    change_all(jobs, "location")
    scene.world.next_day()
    del jobs[:3]
    jobs[0].id = 98
    assert scene.world.next_day() == [("reposted", "98")]
    assert scene.world.posting(12)["location"] == "서울 강남구"


def test_a_job_that_came_during_a_hold_gets_its_true_text_with_no_news(scene):
    jobs = scene.company
    jobs[:] = [Job(n, f"개발자 {n}", body=f"하는 일 {n}") for n in range(1, 13)]
    scene.begin()
    jobs.append(Job(13, "새 공고"))
    change_all(jobs, "body")
    assert scene.world.next_day() == [("discovered", "13")]
    for job in jobs:
        job.body = f"하는 일 {job.id}"
    assert scene.world.next_day() == []
    assert "하는 일 13" in scene.world.json("posting", "show", 13)["body"]


def test_bodies_count_among_those_that_were_read_and_no_doubt_lasts_for_ever():
    guard = ChangeGuard()
    guard.judge({"body": 200}, {"body": 200}, is_partial=True)
    assert guard.is_holding()
    for _ in range(14):
        guard.judge({}, {"body": 450}, is_partial=True)
    assert guard.suspect_fields == []


def pursue(world, source_job_id, stage):
    world.cli("job", "stage", world.posting(source_job_id)["job_id"], stage)


@pytest.mark.parametrize(
    ("name", "example"),
    [
        ("location", "location: 서울 강남구 → 결제팀 7"),
        ("title", "title: 개발자 7 → 채용 중 7"),
        ("body", "하는 일 7 → 자세한 내용은 지원 페이지에서 7"),
    ],
)
def test_a_held_change_names_the_users_jobs_and_shows_one_as_it_would_be(
    scene, client, name, example
):
    world = scene.world
    scene.company[:] = [Job(n, f"개발자 {n}", body=f"하는 일 {n}") for n in range(1, 15)]
    scene.begin()
    for number, stage in ((7, "saved"), (9, "applied"), (3, "hidden"), (14, "saved")):
        pursue(world, number, stage)
    scene.send()
    change_all(scene.company[:13], name)
    world.next_day()
    (line,) = scene.send()
    for text in (line, *(client.get(path).text for path in ("/", "/sources", "/sources/1"))):
        assert "Your jobs among them: 개발자 7, 개발자 9." in text
        assert example in text
    assert example in world.cli("status", status=1).out
    assert len(Selector(client.get("/sources/1").text).css("#held-values li")) == 13

    scene.company[:] = [Job(n, f"개발자 {n}", body=f"하는 일 {n}") for n in range(1, 15)]
    world.next_day()
    assert "→" not in client.get("/sources/1").text


def test_an_example_of_a_long_text_shows_where_it_differs(scene):
    opening = "우리는 모두를 위한 제품을 만드는 회사이며 서로 존중하고 함께 자랍니다. " * 3
    scene.company[:] = [Job(n, f"개발자 {n}", body=f"{opening}하는 일 {n}") for n in range(1, 13)]
    scene.begin()
    scene.send()
    for job in scene.company:
        job.body = f"{opening}더 보기"
    scene.world.next_day()
    (line,) = scene.send()
    assert "description: …함께 자랍니다. 하는 일 1 → …함께 자랍니다. 더 보기" in line
    assert "Your jobs" not in line


def test_each_held_field_has_an_example(scene):
    scene.company[:] = [Job(n, f"개발자 {n}", tags=["결제", "서버"]) for n in range(1, 13)]
    scene.begin()
    scene.send()
    for job in scene.company:
        job.location, job.tags = "결제팀", ["기타"]
    scene.world.next_day()
    (line,) = scene.send()
    assert "(location: 서울 강남구 → 결제팀)" in line
    assert "(tags: 결제, 서버 → 기타)" in line


def test_a_hold_on_closures_names_the_users_jobs(scene, jobs):
    for number in (1, 5):
        pursue(scene.world, number, "applied")
    del jobs[1:]
    scene.world.next_day()
    assert "Your jobs among them: 개발자 5." in scene.send()[0]


@pytest.mark.parametrize("is_accepted", [True, False])
def test_a_change_that_is_taken_is_told_of_the_users_own_job(scene, jobs, is_accepted):
    world = scene.world
    pursue(world, 7, "applied")
    change_all(jobs, "location")
    for _ in range(1 if is_accepted else 7):
        assert world.next_day() == []
    if is_accepted:
        world.cli("source", "accept", 1)
    scene.send()
    assert world.next_day() == [("changed", "7")]
    (line,) = scene.send()
    assert "개발자 7 · applied · location: 서울 강남구 → 결제팀 7" in line
    assert scene.tomorrow() == {}


def test_an_own_job_that_came_during_a_hold_gets_its_true_text_with_no_news(scene):
    world, jobs = scene.world, scene.company
    jobs[:] = [Job(n, f"개발자 {n}", body=f"하는 일 {n}") for n in range(1, 13)]
    scene.begin()
    jobs.append(Job(13, "새 공고"))
    for job in jobs:
        job.body = f"더 보기 {job.id}"
    world.next_day()
    world.cli("job", "stage", world.posting(13)["job_id"], "saved")
    for job in jobs:
        job.body = f"하는 일 {job.id}"
    assert world.next_day() == []


def test_the_values_of_a_hold_do_not_outlast_a_move(scene):
    world, jobs = scene.world, scene.company
    jobs[:] = [Job(n, f"개발자 {n}", body=f"하는 일 {n}") for n in range(1, 15)]
    scene.begin()
    for job in jobs:
        job.location = "결제팀"
    world.next_day()
    for job in jobs:
        job.location = "서울 강남구"
    world.serve(LeverSite(jobs))
    world.cli("source", "move", 1, "https://jobs.lever.co/hanbit")
    world.next_day()
    for job in jobs[:11]:
        job.body = "더 보기"
    world.next_day()
    [held] = world.json("digest")["trouble"]
    assert [each["field"] for each in held["stake"]["examples"]] == ["body"]
