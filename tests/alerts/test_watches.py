import pytest

from jobcrawl.demo.server import Reply
from jobcrawl.demo.sites import Job
from jobcrawl.domain.alerts.watch import Candidate, Criteria
from jobcrawl.domain.errors import InputError

POSTING = {
    "title": "백 엔드 개발자",
    "company": "(주)한빛소프트랩",
    "location": "경기 성남시 분당구",
    "career_min": 3,
    "career_max": 7,
    "arrangement": "hybrid",
    "tags": ["JavaScript"],
    "body_text": "Kafka 경험 우대",
}


@pytest.mark.parametrize(
    ("criteria", "expected"),
    [
        ({}, True),
        ({"include": ["백엔드"]}, True),
        ({"include": ["Java"]}, False),
        ({"include": ["rust, kafka"]}, True),
        ({"include": ["백엔드"], "exclude": ["javascript"]}, False),
        ({"companies": ["한빛소프트랩 주식회사"]}, True),
        ({"companies": ["다온물산"]}, False),
        ({"places": ["부산", "성남"]}, True),
        ({"places": ["서울"]}, False),
        ({"career": 3}, True),
        ({"career": 0}, False),
        ({"arrangements": ["Remote", "HYBRID"]}, True),
        ({"arrangements": ["on-site"]}, False),
    ],
)
def test_matching(criteria, expected):
    assert Criteria(**criteria).cleaned().matches(Candidate(**POSTING)) is expected


def test_a_posting_that_states_no_place_or_career_is_let_through():
    assert Criteria(places=["서울"], career=0).matches(Candidate(title="개발자"))


@pytest.mark.parametrize(
    "criteria",
    [
        {"career": -1},
        {"arrangements": ["sometimes"]},
        {"include": ["Java"], "exclude": ["JAVA"]},
        {"include": ["x" * 101]},
    ],
)
def test_criteria_that_cannot_be_meant_are_refused(criteria):
    with pytest.raises(InputError):
        Criteria(**criteria).cleaned()


def _matches(world, name):
    return [each["source_job_id"] for each in world.json("watch", "show", name)]


def test_a_watch_is_evaluated_from_stored_text_and_floods_no_channel(scene):
    world = scene.world
    scene.company += [Job(1, "서버 개발자", body="Kotlin"), Job(2, "웹 개발자", tags=["React"])]
    scene.begin()
    scene.send()
    requests = len(world.hits)
    assert "서버 개발자" in world.cli("watch", "add", "Dev", "--include", "kotlin").out
    assert "watch edit" in world.cli("watch", "add", "dev", status=2).err
    assert "whole years" in world.cli("watch", "edit", "dev", "--career", "x", status=2).err
    world.cli("watch", "edit", "dev", "--include", "react", "--company", "한빛소프트랩")
    assert _matches(world, "dev") == ["2"]
    world.cli("watch", "edit", "dev", "--include", "")
    assert world.json("watch", "list")[0]["matches"] == 3
    assert scene.send() == []
    assert len(world.hits) == requests

    world.cli("source", "edit", 1, "--company", "새이름")
    assert _matches(world, "dev") == []
    scene.company.append(Job(3, "기획자", body="기획"))
    assert scene.tomorrow() == {}
    world.cli("watch", "remove", "dev")
    assert scene.send() == []
    scene.company.append(Job(4, "마케터", body="홍보"))
    assert scene.tomorrow() == {"new": ["마케터"]}


def test_a_job_whose_late_body_matches_is_announced_once_unless_it_is_of_the_baseline(scene):
    world = scene.world
    world.cli("watch", "add", "kafka", "--include", "kafka")
    no_details = world.serve(lambda hit: Reply("", 404) if "/position/" in hit.path else None)
    scene.board.append(Job(1, "오래된 공고", body="Kafka 운영"))
    scene.begin(company=False, board=True)
    job = Job(2, "데이터 엔지니어", body="Kafka 개발")
    scene.board.append(job)
    assert scene.tomorrow() == {}
    world.withdraw(no_details)
    assert world.next_day() == []
    assert scene.told() == {"new": [job.title]}
    assert _matches(world, "kafka") == ["2", "1"]

    job.body, job.tags = "Spark 개발", ["Spark"]
    assert scene.tomorrow() == {}
    assert _matches(world, "kafka") == ["1"]
    job.tags = ["Kafka"]
    assert scene.tomorrow() == {"changed": [job.title]}


def test_a_manual_posting_is_matched_at_once_and_is_news_only_for_its_deadline(scene):
    world = scene.world
    world.cli("channel", "add", scene.hook.url)
    world.cli("watch", "add", "kafka", "--include", "kafka")
    world.cli("posting", "add", "--title", "Kafka 엔지니어")
    world.cli("posting", "add", "--title", "기획자", "--deadline", scene.in_days(2))
    assert len(_matches(world, "kafka")) == 1
    assert scene.told() == {"closing": ["기획자"]}
    assert world.json("digest")["closing"][0]["news"] is None


def test_a_watch_on_a_company_follows_its_aliases_and_floods_no_channel(scene):
    world = scene.world
    world.cli("watch", "add", "pay", "--company", "빛페이")
    scene.begin()
    scene.company.append(Job(1, "서버 개발자"))
    assert scene.tomorrow() == {}
    world.cli("alias", "add", "빛페이", "(주)한빛소프트랩")
    assert _matches(world, "pay") == ["1", "900"]
    assert scene.send() == []
    scene.company.append(Job(2, "기획자", body="기획"))
    assert scene.tomorrow() == {"new": ["기획자"]}
    world.cli("alias", "remove", "빛페이")
    assert _matches(world, "pay") == []
