"""A hidden job is never news again, and hides no other job."""

from dataclasses import replace

import pytest

from jobcrawl.demo.sites import Job
from tests.app.applications.test_marking import job_of


def test_a_hidden_job_stays_silent_however_it_comes_back(world, scene):
    body = "결제 시스템을 설계하고 운영할 분을 찾습니다. 코틀린과 스프링을 씁니다."
    job = Job(1, "서버 개발자", body=body, deadline=scene.in_days(4))
    twin, planner = Job(2, "엔지니어", body="검색 팀"), Job(3, "기획자", body="첫 해의 일")
    scene.company += [job, twin, planner, Job(4, "엔지니어", body="광고 팀")]
    scene.begin(board=True)
    scene.send()
    for each in (1, 2, 3):
        world.cli("job", "hide", job_of(world, each))
    assert "서버" not in world.cli("export", "--format", "ics").out

    job.id, planner.location, planner.version = 5, "서울 서초구", 2
    scene.board.append(replace(job, id=10, body="게시판의 글"))
    scene.company.append(Job(6, "엔지니어", body="물류 팀"))
    assert scene.tomorrow() == {"new": ["엔지니어"]}
    scene.company[1:4], scene.board[1:] = [], []
    assert scene.tomorrow() == scene.tomorrow() == {}

    scene.board += [
        replace(planner, id=11, body="게시판의 글"),
        Job(12, job.title, location="부산"),
    ]
    assert scene.tomorrow() == {"new": ["서버 개발자"]}
    del scene.board[1]
    world.next_day()
    assert scene.tomorrow() == {}

    world.wait(days=400)
    world.cli("archive", "--before", 2027)
    scene.company += [
        Job(7, job.title, body=f"{body} 2027"),
        Job(8, "기획자", body="전혀 다른 업무"),
    ]
    assert scene.tomorrow() == {"new": ["기획자"]}
    assert world.json("job", "show", job_of(world, 7))["stage"] == "hidden"
    world.cli("job", "undo", job_of(world, 7))
    scene.company.append(Job(9, "디자이너"))
    world.next_day()
    assert world.json("job", "show", job_of(world, 7))["stage"] is None


@pytest.mark.parametrize(
    ("years", "requisition", "duty", "is_hidden"),
    [
        ("신입", "R-2", "사내 도구를 만듭니다", False),
        ("신입", "R-1", "결제 시스템을 설계합니다", False),
        ("경력 3년 이상", None, "사내 도구를 만듭니다", False),
        ("경력 10년 이상", "R-2", "물류 창고의 재고를 예측하는 일을 맡습니다", False),
        ("경력 10년 이상", "R-2", "결제 시스템을 설계합니다", True),
        ("경력 10년 이상", "R-1", "사내 도구를 만듭니다", True),
    ],
)
def test_hiding_a_job_hides_no_other_opening_of_its_title(
    world, scene, years, requisition, duty, is_hidden
):
    row, requisitions = scene.company_site.row, {1: "R-1", 2: requisition}
    scene.company_site.row = lambda slug, job: (
        row(slug, job) | {"requisition_id": requisitions.get(job.id)}
    )
    text = "{}\n자격요건\n{}".format
    scene.company.append(
        Job(1, "백엔드 개발자", body=text("결제 시스템을 설계합니다", "경력 10년 이상"))
    )
    scene.begin()
    world.cli("job", "hide", job_of(world, 1))
    scene.company.pop()
    world.next_day()
    world.next_day()
    world.wait(days=20)
    scene.send()
    scene.company.append(Job(2, "백엔드 개발자", body=text(duty, years)))
    assert scene.tomorrow() == ({} if is_hidden else {"new": ["백엔드 개발자"]})


@pytest.mark.parametrize(
    "hidden", ["경력 10년 이상. 결제 플랫폼을 이끕니다.", "결제 플랫폼을 이끕니다."]
)
def test_a_graduates_opening_is_shown_though_no_fact_tells_the_two_apart(world, scene, hidden):
    row = scene.company_site.row
    scene.company_site.row = lambda slug, job: row(slug, job) | {"requisition_id": None}
    scene.company.append(Job(1, "백엔드 개발자", body=hidden))
    scene.begin()
    world.cli("job", "hide", job_of(world, 1))
    scene.company.pop()
    assert scene.tomorrow() == scene.tomorrow() == {}
    scene.company.append(Job(2, "백엔드 개발자", body="신입 채용. 주문 서버를 함께 배웁니다."))
    assert scene.tomorrow() == {"new": ["백엔드 개발자"]}
