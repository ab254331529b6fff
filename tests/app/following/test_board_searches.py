"""Searches on job boards: pasted from a browser, by a keyword alone, or for one employer."""

import json
from importlib import import_module
from urllib.parse import quote

import pytest

from jobcrawl import api
from jobcrawl.app.following.service import sources
from jobcrawl.demo.sites import Job
from jobcrawl.domain.errors import InputError

JUMPIT = "https://jumpit.saramin.co.kr/positions"
SARAMIN = "www.saramin.co.kr/zf_user"
TWO_AND_A_CAREER = f"{JUMPIT}?jobCategory=1&jobCategory=2&keyword=Kotlin&career=1&sort=popular"
REMEMBER_SEARCH = {
    "jobCategoryNames": [{"level1": "SW개발", "level2": "백엔드"}],
    "keywords": ["Go", "Rust"],
    "addresses": [["서울특별시", "강남구"]],
    "organizationType": "all",
}
PASTED = [
    (TWO_AND_A_CAREER, ["1", "2"], "Kotlin", ["career=1"]),
    (f"{JUMPIT}?jobCategory=2,1,2,999#jobCategory=3", ["2", "1"], "", ["jobCategory=999"]),
    (f"{JUMPIT}?JOBCATEGORY=1&amp;keyword=C%2B%2B+서버&page=2&gclid=x", ["1"], "C++ 서버", []),
    ("jumpit.co.kr/search?sort=relation&keyword=Kotlin&techStack=", [""], "Kotlin", []),
    (
        "wanted.co.kr/wdlist/518?country=kr&job_sort=x&years=-1&locations=all&selected=872",
        ["872"],
        "",
        [],
    ),
    (
        "wanted.co.kr/wdlist/518?selected=872&selected=873&years=0&locations=seoul.all&country=jp",
        ["872", "873"],
        "",
        ["years=0", "locations=seoul.all", "country=jp"],
    ),
    ("wanted.co.kr/wdlist/518?selected=1", ["518"], "", ["selected=1"]),
    ("https://www.wanted.co.kr/search?query=백엔드&tab=position", [""], "백엔드", []),
    ("rallit.com/?keyword=Go&jobLevel=JUNIOR&pageNumber=1", ["ALL"], "Go", ["jobLevel=JUNIOR"]),
    (
        f"{SARAMIN}/search/recruit?searchType=search&searchword=python&loc_mcd=101000&recruitPage=2",
        [""],
        "python",
        ["loc_mcd=101000"],
    ),
    (
        f"{SARAMIN}/jobs/list/job-category?cat_mcls=2%2C3&cat_kewd=84%2C87&search_done=y",
        ["84", "87"],
        "",
        ["cat_mcls=3"],
    ),
    (
        "jobkorea.co.kr/recruit/joblist?menucode=duty&dutyCtgr=10031&duty=1000229&local=I000",
        ["1000229"],
        "",
        ["local=I000"],
    ),
    (
        "work24.go.kr/x.do?occupation=024%7C133200&srcKeyword=a&keyword=a&region=11000&pageIndex=1",
        ["024", "133200"],
        "a",
        ["region=11000"],
    ),
    (
        f"career.rememberapp.co.kr/job/postings?search={quote(json.dumps(REMEMBER_SEARCH))}",
        ["310"],
        "Go",
        ["keywords=Rust", "addresses=강남구"],
    ),
    ("jobs.surfit.io/develop/data?sort=new&career=3", ["develop/data"], "", ["career=3"]),
]


@pytest.mark.parametrize(("url", "categories", "keyword", "dropped"), PASTED)
def test_a_pasted_search_keeps_its_filters_or_names_them(url, categories, keyword, dropped):
    found = sources.resolve_all(url)
    assert [each.descriptor for each in found] == [api.Aggregator(c, keyword) for c in categories]
    assert {each.dropped_filters for each in found} == {tuple(dropped)}


@pytest.mark.parametrize(
    ("url", "dropped"),
    [
        ("jobs.lever.co/hanbit?location=Seoul&lever-source=mail", ["location=Seoul"]),
        ("boards.greenhouse.io/embed/job_app?for=hanbit&token=7&gh_jid=7", []),
        ("careers.kakao.com/jobs?part=TECHNOLOGY&company=KAKAO&page=2", ["part=TECHNOLOGY"]),
        ("hanbit.wd5.myworkdayjobs.com/Jobs?q=backend&jobId=7", ["q=backend"]),
    ],
)
def test_a_search_on_a_career_page_names_its_filters_too(url, dropped):
    assert sources.resolve(url).dropped_filters == tuple(dropped)


@pytest.mark.parametrize(
    ("url", "cause"),
    [
        (f"saramin.co.kr/zf_user/search?searchword={quote('백엔드', encoding='cp949')}", "UTF-8"),
        ("jasoseol.com/recruit", "its terms forbid"),
        ("https://recruit.posco.com/", "robots.txt forbids"),
    ],
)
def test_a_url_that_cannot_be_followed_says_why(url, cause):
    with pytest.raises(api.InputError, match=cause):
        sources.resolve(url)


def test_a_caller_that_takes_one_source_is_told_of_the_other_categories():
    assert sources.resolve(TWO_AND_A_CAREER).dropped_filters == ("category=2", "career=1")


@pytest.mark.parametrize(
    ("target", "named", "message"),
    [
        (f"{JUMPIT}?jobCategory=999&keyword=Go", {}, "unknown category '999'"),
        (f"{JUMPIT}?career=3", {}, "--category CODE` or `--keyword WORD`"),
        (f"{JUMPIT}?jobCategory=1", {"employer": "토스"}, "not both"),
        ("saramin", {"keyword": " \u200b"}, "--keyword WORD"),
        ("jobkorea", {"keyword": "Go"}, "jobkorea --category CODE`;"),
        ("jobkorea", {"employer": "토스"}, "cannot be searched for an employer"),
        ("surfit", {"employer": "토스", "category": "develop/data"}, "cannot be searched"),
        ("greenhouse", {"employer": "토스", "slug": "toss"}, "is for a job board"),
        ("saramin", {"employer": "토스", "slug": "toss"}, "without --slug"),
        ("saramin", {"employer": "(주)"}, "not an employer's name"),
        ("saramin", {"employer": "가" * 101}, "at most 100"),
    ],
)
def test_a_search_that_cannot_be_made_is_refused(target, named, message):
    with pytest.raises(InputError, match=message):
        sources.resolve(target, **named)


def test_a_board_that_reads_its_own_urls():
    class Board(api.AggregatorSpider):
        name = "board"
        categories = (api.AggregatorCategory("1", "개발"),)
        url_patterns = (r"board\.example/\?c=(?P<category>\d+)",)

    search = api.Aggregator("1")
    assert Board.source_named(slug="", category="1", keyword="", employer="") == search
    found = Board.sources_at("board.example/?c=1&years=1&keyword=Go&page=3")
    assert found == ([search], ["years=1", "keyword=Go"])
    with pytest.raises(InputError, match="cannot be searched"):
        Board.source_named(employer="토스")


@pytest.mark.parametrize(
    ("board", "sent"),
    [("wanted", True), ("remember", True), ("work24", True), ("jumpit", False), ("rallit", False)],
)
def test_an_employer_is_read_with_no_category_and_narrowed_by_a_keyword(plain_world, board, sent):
    sites = import_module(f"tests.sites.{board}")
    for name, value in getattr(sites, "ENVIRONMENT", {}).items():
        plain_world.setenv(name, value)
    jobs = [
        Job(1, "누리랩 Kotlin 개발자", company="누리랩 주식회사"),
        Job(2, "누리랩 Kotlin 개발자", company="누리랩파트너스"),
        Job(3, "누리랩 디자이너", company="누리랩"),
    ]
    plain_world.serve(sites.site(jobs))
    [item] = plain_world.scrape(board, employer="누리랩", keyword="kotlin")
    assert (item["title"], item["company"]) == (jobs[0].title, jobs[0].company)
    hit = plain_world.hits[0]
    asked = str(json.loads(hit.body) if hit.body else hit.query)
    assert ("누리랩" in asked, "kotlin" in asked) == (sent, False)
    for name in ("tag_type_ids", "job_category_ids", "occupation", "jobCategory", "jobGroup"):
        assert name not in asked


def test_every_command_that_takes_a_url_names_what_it_drops(world):
    found = json.loads(world.cli("source", "detect", TWO_AND_A_CAREER, "--json").out)
    assert (found["dropped_filters"], found["others"][0]["category"]) == (["career=1"], "2")
    assert "career=1" in world.cli("source", "detect", TWO_AND_A_CAREER).out

    file = world.folder / "searches.txt"
    file.write_text(f"{TWO_AND_A_CAREER}\n")
    rows = world.json("source", "import", file, "--dry-run")
    assert [(row["row"], row["status"]) for row in rows] == [(1, "added")] * 2
    assert all(row["reason"].endswith(": career=1") for row in rows)

    said = world.cli("source", "add", TWO_AND_A_CAREER).out
    assert (said.count("Added source"), said.count("career=1")) == (2, 1)
    world.serve(import_module("tests.sites.jumpit").site([]))
    said = world.cli("run", TWO_AND_A_CAREER).out
    assert (said.count("Already there"), said.count("career=1")) == (2, 1)


def test_keywords_that_differ_in_case_are_one_source(world):
    world.add("jumpit", "--category=1", "--keyword=Élixir")
    said = world.cli("source", "add", "jumpit", "--category=1", "--keyword=ÉLIXIR").out
    assert "Already there: source 1," in said

    file = world.folder / "searches.csv"
    file.write_text("platform,category,keyword\njumpit,1,éLIXIR\nwanted,,Go\nwanted,,GO\n")
    rows = [(row["status"], row["source_id"]) for row in world.json("source", "import", file)]
    assert rows == [("already_there", 1), ("added", 2), ("already_there", 2)]
    assert world.json("source", "list")[1]["keyword"] == "Go"


def test_an_employer_is_listed_and_imports_back(world):
    world.add("saramin", "--employer=대한항공", "--category=2", "--keyword=Java")
    world.add("rallit", "--employer=누리랩")
    listed = [(each["label"], each["employer"]) for each in world.json("source", "list")]
    assert listed == [("대한항공: IT개발·데이터: Java", "대한항공"), ("누리랩", "누리랩")]

    file = world.folder / "sources.csv"
    file.write_text(world.cli("source", "list", "--csv").out)
    assert [row["source_id"] for row in world.json("source", "import", file)] == [1, 2]
    file.write_text("platform,employer,slug\nrallit,누리랩,\ngreenhouse,한빛,hanbit\n")
    assert [row["source_id"] for row in world.json("source", "import", file)] == [2, 3]
    assert world.json("source", "list")[2]["company"] == "한빛"
