"""Two jobs of one title look like copies until the detail of one of them has been read."""

import pytest

from jobcrawl.demo.server import Reply
from jobcrawl.demo.sites import Job
from tests import staging
from tests.boards import jobs
from tests.scene import Scene
from tests.sites import workday

TITLE, COMPANY = "백엔드 개발자", ("--company", "한빛소프트랩")
SENIOR, JUNIOR = "자격요건: 경력 10년 이상", "자격요건: 경력 1~3년"


@pytest.fixture
def scene(world):
    return Scene(world.without_crawls())


def senior_on_own_site(scene, **fields):
    scene.company.append(Job(7, TITLE, body=SENIOR, **fields))
    scene.world.add("greenhouse", "--slug", "hanbit", *COMPANY)
    scene.begin(company=False)
    scene.send()


def senior_on_a_board(scene, **fields):
    scene.board.append(Job(7, TITLE, career=(10, 15), body=SENIOR, **fields))
    scene.begin(company=False, board=True)
    scene.send()


def first_list(world, *listed):
    """A second site of the employer, whose list is stored without its details."""
    site = workday.site([*listed, *jobs(24, first=100)])
    world.serve(site)
    world.setenv("JOBCRAWL_DELAY_SCALE", "4")
    world.add("workday", "--slug", workday.SOURCE["slug"], *COMPANY)
    read_again(world)
    assert not world.posting("R100")["body_text"]
    return site


def read_again(world):
    world.wait(minutes=10)
    staging.stage("workday", world.server, lists_first=True)
    assert world.integrate()


def junior(**fields):
    return Job(70, TITLE, body=JUNIOR, **fields)


def failing(world, part_of_path):
    return world.serve(lambda hit: Reply("Unavailable", 503) if part_of_path in hit.path else None)


def listed_on(world):
    return sorted(job["platform"] for job in world.json("jobs") if job["title"] == TITLE)


@pytest.mark.parametrize(("what_fails", "days"), [("R70", 0), ("/job/", 3)])
def test_a_detail_that_comes_days_late_parts_a_job_from_a_hidden_one(
    world, scene, what_fails, days
):
    senior_on_own_site(scene)
    world.cli("job", "hide", world.posting(7)["job_id"])
    first_list(world, junior())
    trouble = failing(world, what_fails)
    read_again(world)
    for _ in range(days):
        world.next_day()
    assert listed_on(world) == []
    world.withdraw(trouble)
    world.next_day()
    world.next_day()
    assert listed_on(world) == ["workday"]


@pytest.mark.parametrize(("text", "is_new"), [(JUNIOR, True), (SENIOR, False)])
def test_a_new_posting_that_passed_for_a_copy_is_told_if_its_detail_parts_it(
    world, scene, text, is_new
):
    world.serve(workday.site(listed := jobs(2, first=100)))
    world.add("workday", "--slug", workday.SOURCE["slug"], *COMPANY)
    senior_on_own_site(scene)
    listed.append(Job(70, TITLE, body=text))
    trouble = failing(world, "R70")
    assert scene.tomorrow() == {}
    world.withdraw(trouble)
    world.next_day()
    assert any(TITLE in line for line in scene.send()) == is_new
    assert ("New (1)" in scene.hook.accepted[-1]) == is_new
    world.next_day()
    assert scene.send() == []


def test_a_new_job_that_passed_for_one_of_a_first_list_is_told_when_they_part(world, scene):
    world.add("greenhouse", "--slug", "hanbit", *COMPANY)
    scene.begin(company=False)
    first_list(world, junior())
    trouble = failing(world, "/job/")
    read_again(world)
    scene.send()
    scene.company.append(Job(7, TITLE, body=SENIOR))
    world.next_day()
    assert scene.send() == []
    world.withdraw(trouble)
    world.next_day()
    (line,) = scene.send()
    assert TITLE in line
    assert "greenhouse" in line


def test_a_job_is_told_as_gone_though_its_last_copy_never_had_a_detail(world, scene):
    world.serve(workday.site(listed := jobs(2, first=100)))
    world.add("workday", "--slug", workday.SOURCE["slug"], *COMPANY)
    senior_on_own_site(scene)
    listed.append(Job(70, TITLE, body=SENIOR))
    failing(world, "R70")

    def told_within(days):
        lines = []
        for _ in range(days):
            world.next_day()
            lines += [line for line in scene.send() if TITLE in line]
        return lines

    assert told_within(1) == []
    scene.company.pop()
    assert told_within(3) == []
    listed.pop()
    assert len(told_within(6)) == 1


@pytest.mark.parametrize(
    ("mark", "shown"), [("apply", ["jumpit", "workday"]), ("hide", ["workday"])]
)
def test_a_mark_stays_with_the_posting_that_was_shown(world, scene, mark, shown):
    senior_on_a_board(scene)
    first_list(world, junior())
    assert listed_on(world) == ["jumpit"]
    world.cli("job", mark, world.posting("R70")["job_id"])
    read_again(world)
    assert listed_on(world) == shown
    if mark == "apply":
        assert [job["platform"] for job in world.json("job", "list")] == ["jumpit"]


def test_the_employers_copy_shows_the_job_once_its_detail_has_come(world, scene):
    senior_on_a_board(scene)
    first_list(world, Job(70, TITLE, body="결제 서버를 만듭니다."))
    trouble = failing(world, "R70")
    read_again(world)
    assert listed_on(world) == ["jumpit"]
    world.withdraw(trouble)
    world.next_day()
    assert listed_on(world) == ["workday"]


def test_a_saved_jobs_reminder_links_to_the_posting_that_was_saved(world, scene):
    senior_on_a_board(scene, deadline=scene.in_days(4))
    world.cli("job", "save", world.posting(7)["job_id"])
    first_list(world, junior())
    failing(world, "/job/")
    read_again(world)
    world.next_day()
    assert ["D-3" in line for line in scene.send()] == [True]
    assert "/position/7" in scene.hook.accepted[-1]


def test_a_parted_job_is_told_as_closing_though_its_namesake_has_been(world, scene):
    senior_on_own_site(scene, deadline=scene.in_days(3))
    world.next_day()
    first_list(world, junior(deadline=scene.in_days(2)))
    assert scene.send() == []
    read_again(world)
    assert ["closes" in line and "workday" in line for line in scene.send()] == [True]


def test_a_namesake_whose_first_detail_says_closed_is_not_told_as_gone(world, scene):
    senior_on_a_board(scene)
    world.cli("job", "save", world.posting(7)["job_id"])
    site = first_list(world, job := junior())
    closed = {"jobPostingInfo": site.detail(job) | {"posted": False}}
    world.serve(lambda hit: Reply.json(closed) if "R70" in hit.path else None)
    scene.send()
    read_again(world)
    assert world.posting("R70")["status"] == "closed"
    assert scene.send() == []


def test_a_blank_description_is_not_taken_for_an_unread_one(world, scene):
    """Its row is to be read again, since its deadline moves with the calendar."""
    own = Job(7, TITLE, body="", deadline=scene.in_days(30))
    scene.company.append(own)
    world.add("greenhouse", "--slug", "hanbit", *COMPANY)
    scene.board.append(Job(8, TITLE, body=SENIOR))
    scene.begin(company=False, board=True)
    for _ in range(3):
        own.deadline = scene.in_days(31)
        world.next_day()
        assert listed_on(world) == ["greenhouse"]
