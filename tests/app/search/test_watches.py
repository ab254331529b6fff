from jobcrawl.demo.server import Reply
from jobcrawl.demo.sites import Job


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
    assert (
        "--career YEARS takes a whole number"
        in world.cli("watch", "edit", "dev", "--career", "x", status=2).err
    )
    world.cli("watch", "edit", "dev", "--include", "react", "--company", "한빛소프트랩")
    assert _matches(world, "dev") == ["2"]
    world.cli("watch", "edit", "dev", "--include", "")
    assert world.json("watch", "list")[0]["matches"] == 3
    assert len(world.hits) == requests
    assert scene.send() == []
    assert "Watch “Dev”: 3 open now" in scene.hook.accepted[-1]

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


def test_a_job_that_met_a_removed_watch_is_not_new_when_it_meets_another(scene, world):
    world.cli("watch", "add", "a", "--include", "백엔드")
    world.cli("watch", "add", "b", "--include", "Kotlin")
    scene.begin()
    scene.company.append(job := Job(1, "백엔드 개발자"))
    assert scene.tomorrow() == {"new": [job.title]}
    world.cli("watch", "remove", "a")
    job.body, job.version = "Kotlin을 씁니다", 2
    assert scene.tomorrow() == {"changed": [job.title]}


def test_a_first_match_is_still_new_when_its_watch_is_replaced_before_the_digest(scene, world):
    scene.company.append(job := Job(1, "개발자"))
    world.cli("watch", "add", "a", "--include", "Kotlin")
    scene.begin()
    scene.send()
    job.body, job.version = "Kotlin을 씁니다", 2
    world.next_day()
    world.cli("watch", "add", "b", "--include", "Kotlin,Java")
    world.cli("watch", "remove", "a")
    assert scene.told() == {"new": [job.title]}
