import re
from dataclasses import replace

import pytest

from jobcrawl.app.following.queries import handover as queries
from jobcrawl.demo.sites import Job
from jobcrawl.store import database, sources
from tests.sites.lever import LeverSite

LEVER = "https://jobs.lever.co/hanbit"
GREENHOUSE = "https://job-boards.greenhouse.io/hanbit"
TEAMS = ("결제", "검색", "광고", "물류", "보안", "정산", "추천", "지도", "채팅")
ROLES = ("백엔드 개발자", "디자이너", "기획자", "마케터", "데이터 분석가")
JOBS = [
    Job(number, f"{team} {role}", body=f"{team} 조직의 {role} 자리입니다.")
    for number, (team, role) in enumerate(((t, r) for t in TEAMS for r in ROLES), start=1)
]
GONE, KEPT, NEW = JOBS[:5], JOBS[5:42], JOBS[42:]


def titles(jobs):
    return sorted(job.title for job in jobs)


NEWS = {"new": titles(NEW), "gone": titles(GONE)}


def vanish(scene, before=(*GONE, *KEPT), after=(*KEPT, *NEW)):
    """The old board is read, and on the next day answers 404. Returns the new board."""
    scene.company[:] = before
    scene.begin()
    scene.send()
    del scene.company_site.boards["hanbit"]
    assert scene.tomorrow() == {"trouble": ["broken"]}
    scene.world.wait(days=1)
    return scene.world.serve(LeverSite([replace(job, id=job.id + 500) for job in after]))


def by_title(world):
    return {job["title"]: job for job in world.json("jobs")}


def test_the_user_hears_of_what_is_new_and_gone_and_of_nothing_else(world, scene):
    vanish(scene)
    before = by_title(world)
    applied, hidden = (before[job.title]["job_id"] for job in KEPT[:2])
    world.cli("job", "stage", applied, "applied")
    world.cli("job", "note", applied, "1차 면접")
    world.cli("job", "stage", hidden, "hidden")

    assert "as soon as that is read" in world.cli("source", "move", 1, LEVER).out
    assert len(by_title(world)) == 41
    world.collect()
    assert scene.told() == NEWS
    assert world.json("digest")["openings"] == []

    after = by_title(world)
    assert sorted(after) == titles([KEPT[0], *KEPT[2:], *NEW])
    for job in (KEPT[0], *KEPT[2:]):
        old, new = before[job.title], after[job.title]
        assert new["url"].startswith(LEVER)
        assert [new[key] for key in ("job_id", "first_seen_at", "company")] == [
            old[key] for key in ("job_id", "first_seen_at", "company")
        ]
    (application,) = world.json("job", "list")
    assert (application["job_id"], application["stage"]) == (applied, "applied")
    assert application["url"].startswith(LEVER)
    assert [note["text"] for note in application["notes"]] == ["1차 면접"]

    world.server.hits.clear()
    assert scene.tomorrow(8) == {}
    assert {hit.host for hit in world.hits if hit.path != scene.hook.path} == {LeverSite.host}
    assert world.json("status") == []
    old = world.source(1)
    assert (old["status"], old["moved_to"], old["open_postings"]) == ("disabled", 2, 0)
    assert (world.source(2)["name"], world.source(2)["open_postings"]) == ("한빛소프트랩", 40)


def test_the_first_run_at_the_new_address_counts_only_the_new_jobs_as_new(world, scene):
    vanish(scene)
    world.cli("source", "move", 1, LEVER)
    world.collect()
    (run,) = world.json("runs", "--source", 2)
    assert (run["seen"], run["discovered"]) == (40, 3)


def test_a_kept_job_goes_on_to_change_and_close(world, scene):
    lever = vanish(scene)
    world.cli("source", "move", 1, LEVER)
    world.collect()
    scene.send()
    lever.jobs[0].body += " 재택 근무를 합니다."
    del lever.jobs[1]
    assert scene.tomorrow() == {"changed": [KEPT[0].title]}
    assert scene.tomorrow() == {"gone": [KEPT[1].title]}


def test_a_board_that_was_added_by_hand_takes_the_jobs_at_once(world, scene):
    vanish(scene)
    first = by_title(world)[KEPT[0].title]["job_id"]
    world.add(LEVER)
    world.collect()
    scene.send()
    (twin,) = (j for j in world.json("jobs", "--source", 2) if j["title"] == KEPT[0].title)
    world.cli("job", "stage", twin["job_id"], "saved")
    scene.tomorrow()

    assert "Moved" in world.cli("source", "move", 1, LEVER).out
    assert scene.told() == NEWS
    assert [job["job_id"] for job in world.json("job", "list")] == [first]
    assert world.json("job", "show", twin["job_id"])["job_id"] == first
    assert len(world.json("postings")) == 40
    assert "Already there" in world.cli("source", "move", 1, LEVER).out
    assert scene.tomorrow() == {}


def test_a_watch_on_the_old_source_follows(world, scene):
    vanish(scene)
    world.cli("watch", "add", "분석", "--source", 1, "--include", "분석가")
    scene.send()
    world.cli("source", "move", 1, LEVER)
    world.collect()
    assert scene.told() == {"new": [NEW[-1].title], "gone": [GONE[-1].title]}
    assert world.json("digest")["newly_matched"] == 0
    assert [(w["source_id"], w["matches"]) for w in world.json("watch", "list")] == [(2, 8)]


def test_the_jobs_stay_open_until_the_new_board_can_be_read(world, scene):
    lever = vanish(scene)
    world.withdraw(lever)
    world.cli("source", "move", 1, LEVER)
    world.collect()
    assert [each["source_id"] for each in world.json("digest")["trouble"]] == [2]
    scene.send()
    assert len(by_title(world)) == 42
    assert "has moved" in world.cli("source", "collect", 1, status=2).err
    world.serve(lever)
    assert scene.tomorrow(7) == {"trouble": ["recovered"], **NEWS}


def test_another_companys_board_closes_nothing_and_is_put_right(world, scene):
    vanish(scene)
    scene.company_site.boards["daon"] = [Job(700, "경비원", "다온물산"), KEPT[0]]
    world.cli("source", "move", 1, "greenhouse", "--slug", "daon")
    world.collect()
    assert scene.told() == {"trouble": ["held"]}
    assert "lacks 41 of its 42" in world.cli("status", status=1).out
    for _ in range(2):
        world.next_day(8)
        assert scene.send() == []
    assert len(world.json("postings", "--source", 1)) == 42

    world.wait(days=1)
    world.cli("source", "move", 2, LEVER)
    world.collect()
    assert scene.told() == NEWS
    assert [source["slug"] for source in world.json("source", "list")] == ["hanbit", "hanbit"]


def test_a_held_move_is_completed_on_the_users_word(world, scene):
    vanish(scene, GONE, NEW)
    world.cli("source", "move", 1, LEVER)
    world.collect()
    scene.send()
    world.cli("source", "accept", 1)
    assert scene.told() == NEWS


def move_to_another_company(scene, *jobs):
    theirs = scene.company_site.boards["daon"] = [Job(700, "경비원", "다온물산"), *jobs]
    scene.world.cli("source", "move", 1, "greenhouse", "--slug", "daon")
    scene.world.collect()
    return theirs


def test_a_doubted_address_is_neither_told_nor_listed_until_it_is_accepted(world, scene):
    vanish(scene, GONE)
    theirs = move_to_another_company(scene, GONE[0])
    assert world.json("digest")["openings"] == []
    assert scene.told() == {"trouble": ["held"]}
    theirs.append(Job(701, "청소원", "다온물산"))
    assert "accept" in world.cli("source", "move", 1, "greenhouse", "--slug", "daon").out
    world.next_day()
    assert scene.send() == []
    assert sorted(job["title"] for job in world.json("jobs")) == titles(GONE)

    world.wait(days=1)
    world.cli("source", "accept", 1)
    assert world.json("digest")["openings"] == []
    assert scene.told() == {"new": ["경비원"], "gone": titles(GONE[1:])}
    world.collect()
    (line,) = scene.send()
    assert "청소원" in line
    assert scene.tomorrow() == {}


def test_a_wrong_move_that_was_accepted_is_put_right_by_the_next(world, scene, client):
    vanish(scene)
    applied = by_title(world)[KEPT[0].title]["job_id"]
    world.cli("job", "stage", applied, "applied")
    move_to_another_company(scene)
    card = client.get("/sources").text
    assert card.index('href="/sources/1#new-address"') < card.index("Close them now")
    assert 'id="new-address"' in client.get("/sources/1").text
    client.post("/sources/1/accept")
    scene.send()

    world.wait(days=1)
    world.cli("source", "move", 1, LEVER)
    world.collect()
    assert scene.told() == {
        "own": [KEPT[0].title],
        "new": titles(NEW),
        "reopened": titles(KEPT[1:]),
        "gone": ["경비원"],
    }
    assert by_title(world)[KEPT[0].title]["job_id"] == applied
    assert world.json("job", "list")[0]["url"].startswith(LEVER)
    assert [each["moved_to"] for each in world.json("source", "list")] == [3, 3, None]


def test_a_namesake_of_a_job_that_went_does_not_vouch_for_another_company(world, scene):
    vanish(scene, [GONE[0], *KEPT], KEPT)
    world.cli("source", "move", 1, LEVER)
    world.collect()
    scene.send()
    world.wait(days=1)
    move_to_another_company(scene, GONE[0])
    assert scene.told() == {"trouble": ["held"]}
    world.cli("source", "move", 1, LEVER)
    assert [each["moved_to"] for each in world.json("source", "list")] == [2, None]


def test_a_new_source_that_is_removed_and_added_again_keeps_the_name(world, scene):
    vanish(scene)
    world.cli("job", "stage", by_title(world)[KEPT[0].title]["job_id"], "applied")
    world.cli("source", "move", 1, LEVER)
    world.collect()
    scene.send()
    world.cli("source", "remove", 2, "--yes")
    world.add(LEVER)
    assert scene.tomorrow() == {}
    assert {job["company"] for job in world.json("jobs")} == {"한빛소프트랩"}


def test_a_mistyped_move_is_shown_and_called_off_on_either_page(world, scene, client):
    scene.begin()
    world.serve(LeverSite([]))
    client.post("/sources/1/move", data={"address": "https://jobs.lever.co/hanbt"})
    assert "may be mistyped" not in client.get("/sources/2").text
    world.collect()
    for page in (client.get(f"/sources/{each}").text for each in (1, 2)):
        for part in ("Greenhouse hanbit", "Lever hanbt", 'action="/sources/1/stay"'):
            assert part in page
    assert re.search(r"may be mistyped\.\s+Next try", client.get("/sources/2").text)

    for _ in range(2):
        assert client.post("/sources/1/stay").status_code == 303
        assert [source["status"] for source in world.json("source", "list")] == ["active"]
    scene.company.append(NEW[0])
    assert scene.tomorrow() == {"new": [NEW[0].title]}


def test_sentences_on_a_card_stand_apart(world, scene, client):
    vanish(scene)
    with database.writing() as db:
        source = sources.get(db, 1)
        sources.save(db, replace(source, offered_platform="lever", offered_slug="hanbit"))
    assert re.search(r"moved to Lever\.\s+\w", client.get("/sources").text)


def test_a_move_is_called_off_or_undone_by_moving_back(world, scene):
    vanish(scene)
    ids = {title: job["job_id"] for title, job in by_title(world).items()}
    world.cli("source", "move", 1, LEVER)
    assert "called off" in world.cli("source", "move", 1, GREENHOUSE).out
    assert [source["status"] for source in world.json("source", "list")] == ["active"]

    world.cli("source", "move", 1, LEVER)
    world.collect()
    assert scene.told() == NEWS
    scene.company_site.boards["hanbit"] = [*KEPT, *NEW]
    world.wait(days=1)
    world.cli("source", "move", 1, GREENHOUSE)
    world.collect()
    assert scene.send() == []
    jobs = by_title(world)
    assert all(job["url"].startswith(GREENHOUSE) for job in jobs.values())
    assert [jobs[job.title]["job_id"] for job in KEPT] == [ids[job.title] for job in KEPT]
    assert scene.tomorrow() == {}


def test_namesakes_are_told_apart_by_place_and_description(world, scene):
    def developer(number, place, body):
        return Job(number, "개발자", location=place, body=f"{body} 함께 운영할 분을 찾습니다")

    paying = developer(1, "서울", "결제 승인 정산 환불 원장 시스템을")
    search = developer(2, "서울", "검색 색인 랭킹 질의 분석 엔진을")
    busan = developer(3, "부산", "결제 승인 정산 환불 원장 시스템을")
    games = developer(4, "서울", "게임 서버 매칭 길드 전투 기능을")
    vanish(scene, [paying, search, busan], [games, busan, paying])
    world.cli("source", "move", 1, LEVER)
    world.collect()
    assert scene.told() == {"new": ["개발자"], "gone": ["개발자"]}
    now_at = {job["job_id"]: int(job["url"][-3:], 16) - 500 for job in world.json("jobs")}
    assert (now_at[1], now_at[3], 2 in now_at) == (paying.id, busan.id, False)


def test_jobs_that_closed_when_the_old_board_emptied_are_reopened(world, scene):
    scene.company[:] = KEPT[:2]
    scene.begin()
    scene.company.clear()
    world.next_day()
    world.cli("source", "accept", 1)
    scene.send()
    world.serve(LeverSite(KEPT[:2]))
    world.cli("source", "move", 1, LEVER)
    assert scene.tomorrow() == {"reopened": titles(KEPT[:2])}
    assert sorted(job["job_id"] for job in world.json("jobs")) == [1, 2]


def test_a_handover_that_dies_is_done_again_whole(world, scene, monkeypatch):
    vanish(scene)
    world.cli("source", "move", 1, LEVER)
    with monkeypatch.context() as patch:
        patch.setattr(queries, "forget_list", lambda *_: 1 / 0)
        with pytest.raises(ZeroDivisionError):
            world.collect()
    assert len(world.json("postings", "--source", 1)) == 42
    world.integrate()
    assert scene.told() == NEWS


def test_a_search_neither_moves_nor_is_moved_to(world, scene):
    scene.begin(board=True)
    assert "job board" in world.cli("source", "move", 2, LEVER, status=2).err
    search = "https://www.saramin.co.kr/zf_user/search/recruit?searchword=python"
    assert "job board" in world.cli("source", "move", 1, search, status=2).err
    assert [source["status"] for source in world.json("source", "list")] == ["active"] * 2


def test_the_page_and_the_api_move_a_source(world, scene, client):
    vanish(scene)
    refused = client.post("/sources/1/move", data={"address": "nowhere"})
    assert (refused.status_code, 'aria-invalid="true"' in refused.text) == (422, True)
    assert client.post("/sources/1/move", data={"address": LEVER}).status_code == 303
    assert "until the new address has been read" in client.get("/sources/1").text
    reply = client.post("/api/sources/1/move", json={"url": LEVER}).json()
    assert (reply["id"], reply["outcome"]) == (2, "waiting")
    world.collect()
    assert 'href="/sources/2"' in client.get("/sources/1").text
    assert "need a look" not in client.get("/").text


def test_a_job_is_shown_by_the_copy_that_can_still_be_read(world, scene):
    scene.company[:] = KEPT[:1]
    world.serve(LeverSite(KEPT[:1]))
    scene.begin()
    world.add(LEVER, "--company", "한빛소프트랩")

    def shown_on():
        world.next_day(7)
        return [job["platform"] for job in world.json("jobs")]

    assert shown_on() == ["greenhouse"]
    board = scene.company_site.boards.pop("hanbit")
    assert shown_on() == ["lever"]
    scene.company_site.boards["hanbit"] = board
    assert shown_on() == ["greenhouse"]


def test_an_expired_job_that_was_left_up_is_not_new_at_the_new_address(world, scene):
    expired = Job(50, "경비원", deadline=scene.in_days(1))
    scene.company.append(expired)
    scene.begin()
    job_id = by_title(world)[expired.title]["job_id"]
    scene.tomorrow(30)
    scene.company_site.boards["hanbit2"] = [replace(job, deadline=None) for job in scene.company]
    world.wait(days=1)
    world.cli("source", "move", 1, "greenhouse", "--slug", "hanbit2")
    world.collect()
    assert "new" not in scene.told()
    assert by_title(world)[expired.title]["job_id"] == job_id


@pytest.mark.parametrize("is_left_up", [True, False])
def test_an_expired_job_that_the_new_address_lists_stays_one_job(world, scene, is_left_up):
    scene.company.append(Job(50, "경비원", deadline=scene.in_days(1)))
    scene.begin()
    job_id = by_title(world)["경비원"]["job_id"]
    world.cli("job", "hide", job_id)
    scene.company_site.boards["hanbit2"] = [replace(job, id=job.id + 1) for job in scene.company]
    if not is_left_up:
        scene.company.pop()
    scene.tomorrow(3)
    scene.tomorrow(20)
    world.wait(days=1)
    world.cli("source", "move", 1, "greenhouse", "--slug", "hanbit2")
    world.collect()
    assert scene.told() == {}
    assert [each["job_id"] for each in world.json("job", "list", "--stage", "hidden")] == [job_id]
    assert [each["job_id"] for each in world.postings("closed").values()] == [job_id]
