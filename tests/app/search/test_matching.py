"""One matcher, behind the command line, the page, the API and watches."""

import re
import shlex

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st
from parsel import Selector
from sqlalchemy import Engine, event

from jobcrawl.app.search.queries import watches
from jobcrawl.app.search.rules.criteria import Criteria
from jobcrawl.app.search.service import watching
from jobcrawl.demo.server import Reply
from jobcrawl.demo.sites import Job
from jobcrawl.store import database
from tests.running import sql
from tests.shared import SHARED, needs_shared
from tests.spiders.saved_replies import answering

BOILERPLATE = "정규직과 계약직 모두 지원서를 냅니다. We go further."


@pytest.fixture
def board(scene):
    """The scene adds job 900 at the company, and 901 on the job board."""
    scene.company += [
        Job(1, "결제 서버 개발자", body=f"스프링과 Golang을 씁니다. 야간 당직. {BOILERPLATE}"),
        Job(2, "Staff Back-end Engineer (7+ years)", location="Seoul, South Korea", body="k8s"),
        Job(3, "Product Designer", location="Taiwan", body=f"Backend engineers. {BOILERPLATE}"),
        Job(4, "JavaScript 개발 인턴", location="경기 성남시 분당구", body="ＺＥＢＲＡ 팀"),
        Job(5, "AI Engineer (계약직)", location="Hawthorne, CA", body="전면 재택근무"),
        Job(6, "정산 담당", location="", body=f"접수 마감: {scene.in_days(20):%m월 %d일}"),
    ]
    scene.board.append(
        Job(
            7,
            "백 엔드 신입",
            "(주)비바리퍼블리카",
            "서울 서초구",
            "Java",
            scene.in_days(9),
            career=(0, 0),
        )
    )
    row = scene.company_site.row
    scene.company_site.row = lambda *given: row(*given) | {"metadata": []}
    scene.begin(board=True)
    return scene


def ids(jobs):
    return sorted(int(each["source_job_id"]) for each in jobs)


def test_words_and_filters_find_jobs_in_either_language(board):
    for expected, *searches in [
        (
            [1, 2, 7],
            "백엔드",
            "backend",
            "back-end",
            "'\"서버 개발자\"'",
            "서버 개발자",
            "--role 백엔드",
        ),
        ([1, 2, 7, 900, 901], "서울", "Seoul"),
        ([1, 2, 7], "backend -계약직"),
        ([1, 7], "backend -senior", "backend --career 0"),
        ([1, 4, 7], "--include 결제,신입"),
        ([4, 7], "신입"),
        ([1], "Go", "spring", "결제서버", "--skill 스프링,golang", "야간당직 --descriptions"),
        ([2], "kubernetes", "--level 시니어", "staff -hr"),
        ([2, 5], "engin*", "엔지니어"),
        ([], "engin", "야간당직", "zebra", "% _", "'(a|b'"),
        ([4], "인턴", "zebra --descriptions", "분당"),
        (
            [5],
            "ai",
            "재택",
            "remote",
            "계약직",
            "--employment contract",
            "--arrangement Remote,HYBRID",
        ),
        (
            [7],
            "java",
            "토스",
            "--company Toss",
            "--company '없는회사, 비바리퍼블리카 주식회사'",
        ),
        ([901], "--exclude-company 한빛소프트랩,토스"),
        ([5, 6], "--place 'United States'", "--place 'Hawthorne, CA'"),
        ([4, 6, 7], "--place '서초, 성남' -senior"),
        ([1, 2, 3, 6, 7, 900, 901], "--employment 정규직"),
        ([6, 7], "--deadline 30d"),
    ]:
        for typed in searches:
            assert ids(board.world.json("jobs", *shlex.split(typed))) == expected, typed
    nearest = board.world.json("jobs", "--sort", "deadline")[:2]
    assert [each["source_job_id"] for each in nearest] == ["7", "6"]
    assert set(nearest[0]) == {*board.world.postings()["7"], "stage"}


def test_a_staff_title_that_states_no_years_is_not_for_three(scene):
    titles = ["Staff Engineer", "Principal Engineer (3+ years)", "Senior Engineer", "Store Staff"]
    scene.company += [Job(number, title) for number, title in enumerate(titles, 1)]
    row = scene.company_site.row
    scene.company_site.row = lambda *given: row(*given) | {"metadata": []}
    scene.begin()
    assert ids(scene.world.json("jobs", "--career", 3)) == [2, 3, 4, 900]
    assert ids(scene.world.json("jobs", "--career", 8)) == [1, 2, 3, 4, 900]


WORDS = [
    *(
        "백엔드",
        "서버 개발자",
        "Seoul",
        "분당",
        "인턴",
        "계약직",
        "java",
        "k8s",
        "토스",
        "한빛소프트랩",
    ),
    *("engin*", "당직", "zebra", '"Product Designer"', '"a, b"', "정산", "C++", "(", "\\", '"'),
]
_TOKENS = st.tuples(st.sampled_from(["", "-", "-"]), st.sampled_from(WORDS)).map("".join)
_FILTERS = {
    "place": ["서초, 성남", "Hawthorne, CA", "Seuol"],
    "exclude_company": ["토스, Hanbit Co., Ltd."],
    "company": ["한빛소프트랩, 다온물산"],
    "role": ["backend"],
    "employment": ["full_time"],
    "career": ["0", "8"],
    "deadline": ["30d"],
    "source_id": ["1"],
    "descriptions": ["true"],
}
_FILTER = st.sampled_from([(name, each) for name, values in _FILTERS.items() for each in values])


def test_a_search_and_the_watch_saved_from_it_agree(board, client):
    """By way of the pages, so that the form too must carry the whole search."""
    found_some = []

    def shown(**query):
        page = Selector(client.get("/postings", params=query).raise_for_status().text)
        return page.css(".rows a.name::attr(href)").getall()

    @settings(max_examples=20, derandomize=True, deadline=None, suppress_health_check=HealthCheck)
    @given(
        st.lists(_TOKENS, max_size=2, unique_by=lambda t: t.lstrip("-")),
        st.lists(_FILTER, max_size=2),
    )
    def agree(words, filters):
        query = dict(filters, q=" ".join(words), as_typed="true")
        form = Selector(client.get("/watches/new", params=query).raise_for_status().text)
        name = f"watch {len(found_some)}"
        sent = as_sent(form) | {"name": name, "as_typed": "true"}
        assert client.post("/watches", data=sent).status_code == 303
        with database.reading() as db:
            watch = watching.get(db, name)
        found_some.append(bool(jobs := shown(**query)))
        assert shown(watch_id=watch.id) == jobs

    agree()
    assert sum(found_some) >= 5


def as_sent(page):
    form = page.css("main form")
    sent = {}
    for field in form.css("input[type=hidden], input[checked], input[type=number], textarea"):
        value = field.attrib.get("value") or field.css("::text").get("")
        sent.setdefault(field.attrib["name"], []).append(value)
    chosen = "option[selected]::attr(value)"
    return sent | {each.attrib["name"]: each.css(chosen).get("") for each in form.css("select")}


def texts(reply, css):
    return [
        " ".join(each.xpath("string()").get().split()) for each in Selector(reply.text).css(css)
    ]


def test_a_watch_explains_itself_before_and_after_it_is_saved(board, client):
    typed = {"name": "", "include": "백엔드", "exclude": "senior", "places": "서초, Seuol"}
    preview = client.post("/watches", data=typed | {"preview": "true"})
    assert texts(preview, ".total, .warning, .removals li, .why") == [
        "1 open job matches",
        "“Seuol” is no place that jobcrawl knows. Did you mean Seoul?",
        "백엔드 → role backend keeps out 1 job",
        "place 서초 or place Seuol or no place stated keeps out 1 job",
        "not: senior → level senior",
        "Matches: role backend (“백 엔드”) · place 서초 (“서울 서초구”)",
    ]
    refused = client.post("/watches", data=typed)
    assert (refused.status_code, texts(refused, "#watches-name-note")) == (
        422,
        ["This cannot be empty."],
    )
    assert texts(refused, "textarea[name=places]") == ["서초, Seuol"]
    assert board.world.json("watch", "list") == []

    added = board.world.cli("watch", "add", "typo", "--company", "다온물싼", "--as-typed")
    assert "Did you mean 다온물산?" in added.err
    assert "matches every job" in board.world.cli("watch", "add", "all").out
    board.world.cli("jobs", "spring", "--save", "saved")
    assert "skill Spring (“스프링”)" in board.world.cli("watch", "show", "saved").out
    assert [each["descriptions"] for each in board.world.json("watch", "list")] == [
        True,
        True,
        False,
    ]


def test_the_list_counts_its_jobs_and_says_why_one_is_not_open(board, client):
    world = board.world
    world.cli("watch", "add", "backend", "--role", "backend")
    page = client.get("/postings?q=backend")
    assert texts(page, ".total, #role a, #level a") == [
        "Backend 3",
        "Entry level 1",
        "Senior 1",
        "3 jobs",
    ]
    narrower = client.get(Selector(page.text).css("#level a::attr(href)").get())
    assert texts(narrower, ".rows a.name") == ["백 엔드 신입"]

    world.cli("job", "hide", world.posting(2)["job_id"])
    world.cli("source", "disable", 2)
    assert ids(world.json("jobs", "backend")) == ids(world.json("watch", "show", 1)) == [1]
    assert [each["stage"] for each in world.json("jobs", "--stage", "hidden")] == ["hidden"]
    assert "7" not in world.postings("open")
    assert "백 엔드" not in world.cli("export").out
    del board.company[1]
    world.next_day()
    world.next_day()
    switched_off, gone = texts(client.get("/postings?q=backend&status=closed"), ".closure")
    assert switched_off.startswith("Its source was switched off")
    assert gone == "Closed today: it left the site's list."


def test_a_deadline_in_the_body_is_reminded_of_but_closes_nothing(board, client):
    world, day = board.world, board.in_days(20)
    for path in ("/postings", f"/postings/{world.posting(6)['id']}"):
        assert f"closes {day:%a, %b} {day.day}" in client.get(path, follow_redirects=True).text
    assert f"DTSTART;VALUE=DATE:{day:%Y%m%d}" in world.cli("export", "--format", "ics").out
    assert board.tomorrow(18)["closing"] == ["정산 담당"]
    sql("UPDATE posting_facts SET facts_version = 0")
    assert board.tomorrow(300) == {}
    posting = world.posting(6)
    assert (posting["status"], posting["body_deadline_at"][:10]) == ("open", str(day))


def test_integrate_finishes_a_watch_whose_saving_was_cut_short(board, monkeypatch):
    monkeypatch.setattr(watches, "_IDS_READ_AT_ONCE", 2)
    with database.writing() as db:
        watches.save(db, None, "backend", Criteria(include=["backend"]), board.world.now)
    assert board.tomorrow() == {}
    assert ids(board.world.json("watch", "show", "backend")) == [1, 2, 7]


@needs_shared
def test_every_spelling_finds_the_same_jobs_on_real_boards(world):
    folder = SHARED / "platforms" / "greenhouse"
    boards = {
        "coupang": folder / "series" / "coupang" / "2026-04-03.json",
        "daangn": folder / "captures" / "daangn_list_content.json",
    }
    world.serve(
        answering({f"/{slug}/jobs": Reply(path.read_bytes()) for slug, path in boards.items()})
    )
    for slug in boards:
        world.add("greenhouse", "--slug", slug)
    world.collect()

    def found(*typed):
        return {each["id"]: each["source_id"] for each in world.json("jobs", *typed)}

    backend = found("백엔드")
    assert backend == found("backend") == found("back-end") == found('"서버 개발자"')
    assert found("서울") == found("Seoul") != {}
    in_seoul = found(
        "--include", "백엔드", "--place", "서울", "--exclude", "계약직", "--descriptions"
    )
    assert len(in_seoul) >= 25
    assert set(in_seoul.values()) == {1, 2}


def test_many_words_match_as_each_does_and_in_few_patterns_a_query(board):
    """PostgreSQL keeps 32 compiled patterns, and beyond that compiles them for every row."""
    words = [*(f"absent{n}word" for n in range(40)), "야간당직", "zebra"]
    patterns = []

    def count(_db, _cursor, statement, parameters, *_):
        names = re.findall(r"body_text ~\*? %\((\w+)\)s", statement)
        patterns.append(len({parameters[name] for name in names}))

    event.listen(Engine, "before_cursor_execute", count)
    try:
        for option, name in (("--include", "any"), ("--exclude", "none"), ("--require", "all")):
            told = board.world.cli("watch", "add", name, option, ",".join(words)).out
            assert told.count("[keeps out 1]") == (2 if name == "none" else 0)
        search = ("jobs", "--descriptions")
        assert ids(board.world.json(*search, "--include", ",".join(words))) == [1, 4]
        others = ids(board.world.json(*search, "--exclude", ",".join(words)))
    finally:
        event.remove(Engine, "before_cursor_execute", count)
    assert others == [2, 3, 5, 6, 7, 900, 901]
    assert [each["matches"] for each in board.world.json("watch", "list")] == [2, 7, 0]
    assert max(patterns) in range(1, 10)
