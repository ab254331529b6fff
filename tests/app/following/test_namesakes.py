"""A short name is for typing. On a posting, it may be another company's whole name."""

from importlib import import_module

import pytest

from jobcrawl import config, employers
from jobcrawl.demo.sites import Job, JumpitSite
from tests.scene import Scene

KNOWN = employers.shipped()


@pytest.mark.parametrize(
    ("typed", "company", "is_theirs"),
    [
        *(("메타코리아", name, False) for name in ("(주)메타", "메타", "META Inc.", "메타(Meta)")),
        *(("메타", name, True) for name in ("메타코리아(유)", "Meta Korea", "메타(Meta Korea)")),
        ("메타", "(주)메타", False),
        ("(주)메타", "메타 주식회사", True),
        ("(주)메타", "메타", True),
        ("(주)메타", "메타코리아", False),
        ("삼일회계법인", "(주)삼일", False),
        ("삼일", "삼일PwC", True),
        ("법무법인 지평", "(주)지평", False),
        ("SM엔터테인먼트", "(주)에스엠", False),
        ("오스템임플란트", "(주)오스템", False),
        ("애플코리아", "(주)애플", False),
        ("토스", "(주)비바리퍼블리카", True),
        ("비바리퍼블리카", "토스", True),
        ("비바리퍼블리카", "토스뱅크", False),
        ("배민", "우아한형제들(배달의민족)", True),
        ("당근", "(주)당근마켓", True),
        ("KB국민은행", "(주)국민은행", True),
        ("iM뱅크", "(주)대구은행", True),
        ("삼전", "삼성전자(주)", True),
        ("엘지전자", "LG전자㈜", True),
    ],
)
def test_whose_posting_it_is(typed, company, is_theirs):
    assert KNOWN.is_posted_by(typed, company) == is_theirs


def test_every_own_name_is_kept_and_no_short_name():
    for employer in KNOWN.employers:
        kept = [name for name in employer.names if KNOWN.is_posted_by(employer.name, name)]
        assert kept == list(employer.own_names)


@pytest.mark.parametrize("board", ["saramin", "wanted", "remember", "work24", "jumpit", "rallit"])
def test_no_board_keeps_a_namesake(plain_world, board):
    sites = import_module(f"tests.sites.{board}")
    for name, value in getattr(sites, "ENVIRONMENT", {}).items():
        plain_world.setenv(name, value)
    names = ("(주)삼일", "삼일회계법인", "삼일PwC")
    plain_world.serve(sites.site([Job(n, "삼일 회계사", name) for n, name in enumerate(names, 1)]))
    kept = [item["company"] for item in plain_world.scrape(board, employer="삼일")]
    assert sorted(kept) == ["삼일PwC", "삼일회계법인"]


def test_the_namesake_is_followed_by_its_whole_name(world):
    records = world.json("follow", "메타", "(주)메타", "메타코리아")
    assert [(each["name"], each["source_id"]) for each in records] == [
        ("메타코리아", 1),
        ("(주)메타", 2),
        ("메타코리아", 1),
    ]
    said = world.cli("source", "add", "wanted", "--employer", "삼일").out
    assert "삼일 stands for 삼일회계법인" in said


def test_a_namesakes_job_is_not_merged_filtered_out_or_counted(world):
    world.serve(JumpitSite({"1": [Job(1, "백엔드 개발자", "(주)메타")], "2": []}))
    world.add("jumpit", "--category=1")
    world.collect()
    for company in ("메타코리아", "삼성전자"):
        world.cli("posting", "add", "--title", "백엔드 개발자", "--company", company)

    def companies(*options):
        return sorted(each["company"] for each in world.json("jobs", *options))

    assert companies() == ["(주)메타", "메타코리아", "삼성전자"]
    assert companies("--company", "메타코리아") == ["메타코리아"]
    assert companies("--exclude-company", "메타코리아") == ["(주)메타", "삼성전자"]
    assert companies("--company", "삼전") == companies("삼전") == ["삼성전자"]


def test_your_own_file_tells_the_two_kinds_of_name_apart():
    (config.folder("") / "employers.csv").write_text(
        "name,short_names,other_names\n한빛소프트랩,한빛,별마켓\n삼일회계법인,,삼일\n메타,엠,\n"
    )
    known = employers.directory(strict=True)
    assert known.is_posted_by("한빛", "(주)별마켓")
    assert not known.is_posted_by("한빛소프트랩", "(주)한빛")
    assert known.is_posted_by("삼일회계법인", "(주)삼일")
    assert not known.is_posted_by("엠", "(주)메타")


def test_an_edit_of_your_file_reaches_the_stored_postings_and_is_no_news(world):
    scene = Scene(world)
    scene.company.append(Job(1, "백엔드 개발자"))
    scene.board.append(Job(2, "백엔드 개발자", "별마켓"))
    world.cli("watch", "add", "별", "--company", "별마켓", "--as-typed")
    scene.begin(board=True)
    scene.send()

    def after_saving(line):
        (config.folder("") / "employers.csv").write_text(f"name,short_names,other_names\n{line}\n")
        assert scene.tomorrow() == {}
        return len(world.json("jobs", "백엔드")), world.json("watch", "list")[0]["matches"]

    assert after_saving("한빛소프트랩,,별마켓") == (1, 2)
    assert after_saving("한빛소프트랩,한빛,") == (2, 1)
