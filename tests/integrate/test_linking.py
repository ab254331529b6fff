"""Copies of one job, through real crawls and the command line."""

from dataclasses import replace

import pytest
from sqlalchemy import text

from jobcrawl.demo.sites import GreenhouseSite, Job, JumpitSite
from jobcrawl.store import database, links

TITLE = "백엔드 개발자"


@pytest.fixture
def watch(world):
    """watch(company's jobs, a search's jobs, ...) adds those sources and collects them."""

    def start(own, *searches):
        if own is not None:
            world.serve(GreenhouseSite({"hanbit": own}))
            world.add("greenhouse", "--slug", "hanbit")
        categories = {str(code): jobs for code, jobs in enumerate(searches, 1)}
        world.serve(JumpitSite(categories))
        for code in categories:
            world.add("jumpit", "--category", code)
        world.collect()

    return start


def linked(world):
    """Each copy's source id, with its representative's."""
    rows = world.json("postings", "--status", "all")
    name = {row["id"]: row["source_job_id"] for row in rows}
    return {
        name[row["id"]]: name[row["representative_id"]] for row in rows if row["representative_id"]
    }


def ids(world, *source_job_ids):
    rows = world.postings()
    return [rows[str(each)]["id"] for each in source_job_ids]


def test_a_later_copy_joins_the_job_and_takes_over_while_it_alone_is_open(world, watch):
    own, board = [Job(1, TITLE), Job(2, "디자이너")], [Job(20, "기획자")]
    watch(own, board)
    board.append(Job(10, f"[한빛소프트랩] {TITLE} 채용", company="(주)한빛소프트랩"))
    world.next_day(2)
    assert linked(world) == {"10": "1"}
    [copy] = world.posting(1)["copies"]
    assert (copy["source_job_id"], copy["link_reason"]) == ("10", "same_title")
    assert "same company and title" in world.cli("posting", "show", *ids(world, 1)).out

    del own[0]
    world.next_day()
    assert world.next_day() == [("closed", "1")]
    assert linked(world) == {"1": "10"}

    del board[1]
    world.next_day()
    assert world.next_day() == [("closed", "10")]
    assert linked(world) == {"10": "1"}

    board.append(Job(11, TITLE, body="새 자리"))
    assert world.next_day(60) == [("discovered", "11")]
    assert linked(world) == {"10": "1"}


def test_only_the_same_company_title_and_place_link(world, watch):
    own = [Job(1, TITLE), Job(2, "C++ 개발자"), Job(3, "QA 엔지니어"), Job(4, "디자이너")]
    board = [
        Job(10, TITLE, company="다른회사"),
        Job(11, TITLE, company="(주)한빛소프트랩"),
        Job(12, "C# 개발자"),
        Job(13, "QA 엔지니어", location="부산 해운대구"),
        Job(14, "QA 엔지니어"),
        Job(15, "디자이너"),
        Job(16, "디자이너"),
    ]
    watch(own, board)
    assert linked(world) == {"11": "1", "14": "3"}


def test_one_id_is_one_job_on_a_board_but_not_across_companies(world, watch):
    world.serve(GreenhouseSite({slug: [Job(7, TITLE, company=slug)] for slug in ("ab", "cd")}))
    world.add("greenhouse", "--slug", "ab")
    world.add("greenhouse", "--slug", "cd")
    nameless = [Job(7, TITLE, company="비공개"), Job(8, "디자이너", company="비공개")]
    watch(None, nameless, [nameless[0], replace(nameless[1], id=9)])
    [copy] = [row for row in world.json("postings") if row["representative_id"]]
    shown = world.json("posting", "show", copy["id"])
    assert (shown["platform"], shown["link_reason"]) == ("jumpit", "same_id")
    assert [(each["platform"], each["source_job_id"]) for each in shown["copies"]] == [
        ("jumpit", "7")
    ]


def test_a_link_outlasts_a_new_title_but_not_a_move(world, watch):
    board = [Job(10, TITLE)]
    watch([Job(1, TITLE)], board)
    board[0].title = "서버 엔지니어 (결제)"
    assert world.next_day() == [("changed", "10")]
    assert linked(world) == {"10": "1"}
    assert world.posting(10)["link_reason"] == "retitled"
    board[0].location = "부산 해운대구"
    world.next_day()
    assert linked(world) == {}


def test_a_disabled_source_represents_nothing(world, watch):
    watch([Job(1, TITLE)], [Job(10, TITLE)])
    world.cli("source", "disable", 1)
    assert linked(world) == {"1": "10"}
    world.cli("source", "enable", 1)
    assert linked(world) == {"10": "1"}
    world.cli("source", "edit", 1, "--company", "다른회사")
    assert linked(world) == {}


def test_link_and_unlink_stick(world, watch):
    board = [Job(10, TITLE), Job(11, "Server Engineer", company="Hanbit", location="부산")]
    watch([Job(1, TITLE), Job(2, "서버 엔지니어")], board, [Job(20, TITLE)])
    own, copy, third, other, translated = ids(world, 1, 10, 20, 2, 11)
    world.cli("posting", "unlink", copy)
    world.cli("posting", "link", other, translated)
    assert linked(world) == {"20": "1", "11": "2"}

    board[0].location, board[1].title = "서울; 경기", "Senior Server Engineer"
    world.next_day()
    assert linked(world) == {"20": "1", "11": "2"}
    assert world.posting(11)["link_reason"] == "manual"

    world.cli("posting", "link", copy, third)
    world.cli("posting", "unlink", translated, other)
    assert linked(world) == {"10": "1", "20": "1"}
    assert "has no copies" in world.cli("posting", "unlink", other).out
    assert "two different" in world.cli("posting", "link", own, own, status=2).err
    assert "no posting" in world.cli("posting", "unlink", own, 10**30, status=2).err


def test_aliases_link_and_unlink_at_once(world, watch):
    board = [Job(10, TITLE, company="빛페이"), Job(11, "디자이너", company="BitPay Inc.")]
    own = [Job(1, f"[빛페이] {TITLE}"), Job(2, "디자이너")]
    watch(own, board)
    world.cli("alias", "add", "빛페이", "=", "(주)한빛소프트랩")
    assert linked(world) == {"10": "1"}
    assert world.posting(10)["link_reason"] == "alias"
    world.cli("alias", "add", "bitpay", "빛페이")
    assert world.json("alias", "list") == [{"names": ["빛페이", "(주)한빛소프트랩", "bitpay"]}]

    own.append(Job(3, "기획자"))
    board.append(Job(12, "기획자", company="빛페이"))
    world.next_day()
    assert linked(world) == {"10": "1", "11": "2", "12": "3"}
    world.cli("alias", "remove", "빛페이")
    assert linked(world) == {"11": "2"}
    world.cli("alias", "remove", "한빛소프트랩")
    assert (linked(world), world.json("alias", "list")) == ({}, [])


def test_a_useless_alias_is_refused(world):
    assert "two different" in world.cli("alias", "add", "한빛", "(주)한빛", status=2).err
    assert "names no company" in world.cli("alias", "add", "한빛", "비공개", status=2).err
    assert "no alias" in world.cli("alias", "remove", "한빛", status=2).err


def test_batches_agree_and_postings_with_no_copy_are_not_written_again(world, watch, monkeypatch):
    monkeypatch.setattr(links, "_BATCH", 3)
    own = [Job(n, f"{TITLE} {n}팀") for n in range(1, 9)]
    watch(own, [replace(job, id=job.id + 10) for job in own[:5]])
    assert linked(world) == {str(n + 10): str(n) for n in range(1, 6)}
    with database.reading() as db:
        as_inserted = """SELECT count(*) FROM postings p JOIN events e ON e.posting_id = p.id
            WHERE p.xmin = e.xmin"""
        assert db.scalar(text(as_inserted)) == len(own)
