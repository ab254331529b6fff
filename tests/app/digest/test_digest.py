from dataclasses import replace

import pytest
from sqlalchemy import update

from jobcrawl.demo.server import Reply
from jobcrawl.demo.sites import Job
from jobcrawl.store import database
from jobcrawl.store.tables.postings import postings

BACKEND = "백엔드 개발자"


def test_a_job_on_two_sites_is_announced_once_and_is_gone_only_with_its_last_copy(scene):
    scene.begin(board=True)
    assert scene.told() == {}
    assert scene.hook.accepted[0].startswith("Nothing new. Sources collected today: 2 of 2.")

    scene.company.append(Job(1, BACKEND))
    assert scene.tomorrow() == {"new": [BACKEND]}
    scene.board.append(Job(7, BACKEND, company="(주)한빛소프트랩"))
    assert scene.tomorrow(2) == {}
    assert scene.world.postings()["7"]["representative_id"]

    scene.board.pop()
    assert scene.tomorrow() == {}
    scene.company.pop()
    assert scene.tomorrow() == {}
    assert scene.world.postings()["7"]["status"] == "closed"
    assert scene.tomorrow() == {"gone": [BACKEND]}
    assert "removed from the company's site · greenhouse, also on jumpit" in scene.hook.accepted[-1]


def test_a_change_shows_old_and_new_values_once_for_all_copies(scene):
    scene.company.append(Job(1, BACKEND, deadline=scene.in_days(20)))
    scene.board.append(Job(7, BACKEND, deadline=scene.in_days(20)))
    scene.begin(board=True)
    later = scene.in_days(30)
    scene.company[1] = replace(scene.company[1], deadline=later, body="새 소개", version=2)
    scene.board[1] = replace(scene.board[1], body="새 소개글", career=(5, 10))
    assert scene.tomorrow() == {"changed": [BACKEND]}
    assert scene.world.json("digest")["changed"][0]["changes"] == [
        {"field": "body", "old": None, "new": None},
        {"field": "deadline", "old": "2026-03-22 23:59", "new": "2026-04-01 23:59"},
        {"field": "career", "old": "경력 3~10년", "new": "경력 5~10년"},
    ]
    scene.board[1].deadline = later
    assert scene.world.next_day() == [("changed", "7")]
    assert scene.told() == {}


def test_closing_soon_is_told_once_a_deadline(scene):
    job = Job(1, BACKEND, deadline=scene.in_days(4))
    scene.company.append(job)
    scene.begin()
    assert scene.told() == {}
    assert scene.tomorrow() == {"closing": [BACKEND]}
    scene.company.append(Job(2, "급구", deadline=scene.in_days(2)))
    assert scene.tomorrow() == {"closing": ["급구"]}
    assert "급구 · new · 서울 강남구 · closes tomorrow 23:59" in scene.hook.accepted[-1]
    job.deadline, job.version = scene.in_days(3), 2
    assert scene.tomorrow() == {"closing": [BACKEND]}
    assert "deadline: 2026-03-06 23:59 → 2026-03-07 23:59" in scene.hook.accepted[-1]
    assert scene.tomorrow() == {"gone": ["급구"]}
    assert "deadline passed" in scene.hook.accepted[-1]


def test_a_repost_is_news_only_to_a_reader_who_was_told_that_the_job_had_gone(scene):
    scene.board += [Job(1, BACKEND), Job(2, "디자이너", body="화면을 그립니다.")]
    scene.begin(company=False, board=True)
    scene.board[1].id = 11
    designer = scene.board.pop()
    assert scene.world.next_day() == [("reposted", "11")]
    assert scene.told() == {}
    assert scene.tomorrow() == {"gone": ["디자이너"]}
    assert "no longer in your search" in scene.hook.accepted[-1]

    latecomer = type(scene.hook)(scene.world, "latecomer")
    scene.world.cli("channel", "add", latecomer.url)
    scene.board.append(replace(designer, id=12))
    assert scene.tomorrow() == {"reopened": ["디자이너"]}
    assert latecomer.accepted == ["Nothing new. Sources collected today: 1 of 1."]


def test_what_came_and_went_between_two_digests_is_not_told_until_it_returns(scene):
    scene.begin()
    scene.send()
    scene.company.append(Job(1, BACKEND))
    scene.company[0] = replace(scene.company[0], location="부산", version=2)
    scene.world.next_day()
    job = scene.company.pop()
    scene.company[0] = replace(scene.company[0], location="서울 강남구", version=3)
    scene.world.next_day()
    assert scene.world.next_day() == [("closed", "1")]
    assert scene.send() == []
    scene.company.append(job)
    scene.world.next_day()
    assert len(scene.send()) == 1
    assert scene.hook.accepted[-1].startswith("1 new.")


def test_a_source_that_is_only_held_is_never_called_broken(scene):
    scene.company += [Job(n, f"공고 {n}") for n in range(12)]
    scene.begin()
    del scene.company[1:]
    for _ in range(4):
        scene.world.next_day()
        scene.send()
    assert scene.world.source()["health"] == "broken"
    assert "held: " in scene.hook.accepted[0]
    assert "broken" not in "".join(scene.hook.accepted)


def test_source_trouble_comes_first_and_once(scene):
    scene.company.append(Job(1, BACKEND))
    scene.begin()
    outage = scene.world.serve(lambda hit: Reply("", 404) if "/boards/" in hit.path else None)
    assert scene.tomorrow() == {"trouble": ["broken"]}
    assert scene.tomorrow() == {}
    assert (
        scene.hook.accepted[-1] == "No source was read. Sources collected today: 0 of 1, 1 broken."
    )
    scene.world.withdraw(outage)
    scene.world.cli("source", "enable", 1)
    scene.company.append(Job(2, "디자이너", body="화면을 그립니다."))
    assert scene.tomorrow() == {"trouble": ["recovered"], "new": ["디자이너"]}
    assert scene.hook.accepted[-1].splitlines()[2] == "Source trouble (1)"
    scene.company.clear()
    assert scene.tomorrow() == {"trouble": ["held"]}
    assert "jobcrawl source accept 1" in scene.world.cli("digest").out
    assert "jobcrawl source" not in scene.hook.accepted[-1]
    assert scene.hook.accepted[-1].endswith("Open jobcrawl's Sources page to decide.")
    scene.world.next_day()
    assert scene.send() == []
    scene.world.serve(lambda hit: Reply.json({}) if "/boards/" in hit.path else None)
    scene.world.next_day()
    assert [line.split(":")[0] for line in scene.send()] == ["- failing"]


def test_stale_and_disabled_copies_count_as_gone_but_disabling_alone_is_no_news(scene):
    scene.company.append(Job(1, BACKEND))
    scene.board += [Job(7, BACKEND), Job(8, "디자이너", body="화면을 그립니다.")]
    scene.board_site.total = lambda jobs: 50
    scene.begin(board=True)
    scene.send()
    scene.world.cli("source", "disable", 1)
    designer = scene.board.pop()
    scene.board.pop()
    assert scene.tomorrow() == {}
    assert scene.tomorrow(30) == {"gone": ["디자이너", BACKEND]}
    assert "not seen for a month" in scene.hook.accepted[-1]
    assert scene.tomorrow() == {}
    scene.board.append(designer)
    scene.world.next_day()
    assert len(scene.send()) == 1
    assert scene.hook.accepted[-1].startswith("1 reopened.")


def test_a_restricted_posting_is_marked_and_never_told_gone(scene):
    scene.begin()
    scene.company.append(Job(1, BACKEND))
    scene.world.next_day()
    with database.writing() as db:
        db.execute(
            update(postings).where(postings.c.title == BACKEND).values(access_restricted=True)
        )
    assert scene.told() == {"new": [BACKEND]}
    assert "access restricted" in scene.hook.accepted[-1]
    scene.company.pop()
    assert scene.tomorrow() == scene.tomorrow(10) == {}


def test_a_user_with_no_channel_reads_each_day_or_several_at_once(scene):
    world = scene.world
    world.add("greenhouse", "--slug", "hanbit")
    world.collect()
    scene.company.append(Job(1, BACKEND))
    world.next_day()
    assert BACKEND in world.cli("digest").out
    world.next_day()
    assert world.cli("digest").out == (
        "jobcrawl 2026-03-04: Nothing new. Sources collected today: 1 of 1.\n"
    )
    assert BACKEND in world.cli("digest", "--days", 2).out
    assert "channel add" in world.cli("digest", "--send", status=2).err


def test_a_boards_edited_repost_of_a_job_that_is_still_open_is_neither_new_nor_gone(scene):
    scene.begin(board=True)
    scene.company.append(Job(1, BACKEND))
    scene.board.append(Job(7, BACKEND))
    assert scene.tomorrow() == {"new": [BACKEND]}
    scene.board[1] = Job(8, BACKEND, body="고쳐 쓴 소개")
    assert scene.tomorrow() == scene.tomorrow() == {}
    assert [each["source_job_id"] for each in scene.world.posting(1)["copies"]] == ["8"]
    assert "listed again" in scene.world.cli("posting", "show", scene.world.posting(7)["id"]).out
    scene.company.pop()
    scene.board.pop()
    scene.world.next_day()
    assert scene.tomorrow() == {"gone": [BACKEND]}


def test_a_repost_that_only_one_of_two_searches_recognises_leaves_nothing_gone(scene):
    world = scene.world
    scene.board.append(Job(7, BACKEND))
    scene.board_site.categories["2"] = scene.board
    world.add("jumpit", "--category", "2")
    scene.begin(company=False, board=True)
    scene.board[1].id = 8
    refusals = [Reply("", 404)]
    world.serve(lambda hit: refusals.pop() if refusals and "/position/8" in hit.path else None)
    assert world.next_day() == [("discovered", "8"), ("reposted", "8")]
    assert scene.told() == {}
    assert world.next_day() == [("closed", "7")]
    assert scene.told() == {}


def test_enabling_a_source_reopens_only_the_jobs_that_it_still_lists(scene):
    jobs = [Job(1, BACKEND), Job(2, "디자이너")]
    scene.company += jobs
    scene.board += [replace(job, id=job.id + 10) for job in jobs]
    scene.begin(board=True)
    scene.world.cli("source", "disable", 1)
    del scene.board[1:], scene.company[1]
    scene.world.next_day()
    assert scene.tomorrow() == {"gone": ["디자이너", BACKEND]}
    scene.world.cli("source", "enable", 1)
    assert scene.send() == []
    scene.world.next_day()
    [line] = scene.send()
    assert "디자이너" in line
    assert scene.hook.accepted[-1].startswith("1 reopened.")
    assert scene.world.next_day() == [("closed", "1")]
    assert scene.send() == []


def test_a_name_that_has_never_matched_shows_as_that_and_is_told_once(scene):
    world = scene.world
    world.add("jumpit", "--keyword", "백앤드")
    scene.begin()
    assert scene.told() == {"trouble": ["unmatched"]}
    assert "No posting has matched “백앤드” so far" in scene.hook.accepted[-1]
    assert scene.tomorrow() == {}
    assert [(each["kind"], each["source_id"]) for each in world.json("status")] == [
        ("unmatched", 1)
    ]
    scene.board.append(Job(7, "백앤드 개발자"))
    assert scene.tomorrow() == {"new": ["백앤드 개발자"]}
    scene.board.pop()
    world.next_day()
    assert "unmatched" not in world.cli("status", status=None).out


@pytest.mark.parametrize(("next_round", "news"), [(False, {}), (True, {"new", "gone"})])
def test_an_expired_advert_goes_on_as_the_employers_own_later_copy(scene, next_round, news):
    scene.board.append(Job(11, "결제 서버 개발자", deadline=scene.in_days(5)))
    scene.begin(board=True)
    scene.told()
    scene.company.append(
        Job(1, "결제 서버 개발자", published=scene.in_days(7) if next_round else None)
    )
    assert set(scene.tomorrow(8)) == set(news)
