"""Which posting a link on a career page is."""

import pytest
from parsel import Selector
from sqlalchemy import text

from jobcrawl.demo.server import Reply
from jobcrawl.spiders.page.recognition import Recognition
from jobcrawl.spiders.page.rows import read_rows
from jobcrawl.store import database
from tests.sites.page import HOST, framed

URL = f"https://{HOST}/%EC%B1%84%EC%9A%A9"


def listed(links):
    return "".join(f'<li><a href="{href}">{title}</a></li>' for href, title in links.items())


def days(*lists):
    """The ids of each day's links, each day knowing what the earlier ones stored."""
    stored, found = {}, []
    for links in lists:
        rows = read_rows(Selector(listed(links)).root.xpath("//a"), URL, URL)
        rows = Recognition(stored, URL, URL).with_ids(rows)
        stored |= {row.id: (row.url or URL + (row.call or ""), row.title, True) for row in rows}
        found.append([row.id for row in rows])
    return found


NAMED = [
    *(
        f"{path}?{name}={{}}"
        for path in ("", "/board.php", "/sub0401.php", "/job-board-view", "/채용상세")
        for name in ("uid", "idx", "seq", "no", "wr_id", "articleNo", "document_srl", "id")
    ),
    "/view.do?sid={}",
    "/view.do?pageId={}",
    "/view.do?listNo={}",
    "/view?board_id=3&article={}",
    "/our-open-jobs?uid={}",
    "?mod=document&uid={}&pageid=1",
    "/jobs/{}",
    "/jobs/{}/view",
]
IN_DOUBT = [
    "/view.do?bbsId=1001&no={}",
    "/view.do?menuNo=200&zzz={}",
    "/view.do?menuNo=200&slug=role{}",
    "/our-open-jobs?idx={}",
    "/view.php?bo_table=job&i={}",
    "javascript:show('1001', '{}')",
]


@pytest.mark.parametrize("link", NAMED)
def test_another_number_is_another_posting_even_under_one_title(link):
    first, second = days({link.format(11): "경력직 채용"}, {link.format(12): "경력직 채용"})
    assert first != second


@pytest.mark.parametrize("link", NAMED + IN_DOUBT)
def test_postings_keep_their_ids_as_others_come_and_go(link):
    a, b, c = (link.format(n) for n in (11, 12, 13))
    [one], [two], both, others, [retitled] = days(
        {a: "개발자"},
        {b: "회계 담당"},
        {a: "개발자", b: "회계 담당"},
        {c: "영업", b: "회계 담당"},
        {b: "회계 담당 (경력)"},
    )
    assert (both, others[1], retitled) == ([one, two], two, two)
    assert len({one, two, others[0]}) == 3


@pytest.mark.parametrize("link", ["?uid=11&", "/view.php?idx=4410&", "/jobs/a-b-c?", "/jobs/12?"])
@pytest.mark.parametrize(
    "noise",
    [
        *("PHPSESSID=ab{}", "sid={}", "page={}", "pageid={}", "utm_source=s{}", "ref={}", "pos={}"),
        *("_=171234567{}", "cb=8{}", "v={}", "rnd=0.{}", "nocache={}"),
    ],
)
def test_what_passes_makes_no_posting_new_even_as_its_title_changes(link, noise):
    first, second = days({link + noise.format(1): "개발자"}, {link + noise.format(2): "리드"})
    assert first == second


@pytest.mark.parametrize(
    "link", ["/view?seq=4410&no={}", "/jobs/12?idx={}", "?uid=11&zzz={}", "javascript:go(701,{})"]
)
def test_a_number_in_doubt_may_change_while_the_title_stays(link):
    first, second = days({link.format(1): "개발자"}, {link.format(2): "개발자"})
    assert first == second


@pytest.fixture
def links(world):
    shown = {}

    def site(hit):
        is_list = hit.path == "/job-open-list" and not hit.query
        body = f"<ul id=jobs>{listed(shown)}</ul>" if is_list else "자격: 경력 3년"
        return Reply(framed(body)) if hit.path != "/robots.txt" else None

    world.serve(site)
    world.add("page", "--slug", f"{HOST}/job-open-list", "--links", "#jobs a")
    return shown


@pytest.mark.parametrize(
    "link", ["?uid={}", "/view.do?bbsId=1001&no={}", "javascript:show(1001, {})"]
)
def test_an_application_stays_with_the_posting_that_was_replaced(world, links, link):
    links[link.format(11)] = "백엔드 개발자"
    world.collect()
    [(old, posting)] = world.postings().items()
    world.cli("job", "apply", posting["job_id"])
    links.clear()
    links[link.format(12)] = "재무 담당자"
    [(event, new)] = world.next_day()
    assert (event, world.next_day()) == ("discovered", [("closed", old)])
    assert world.json("job", "show", posting["job_id"])["title"] == "백엔드 개발자"

    links[link.format(13)] = "영업 담당자"
    [(event, third)] = world.next_day()
    assert (event, len({old, new, third})) == ("discovered", 3)


def test_postings_stored_under_earlier_ids_keep_them(world, links):
    links |= {
        "?uid=11": "개발자",
        "/view.do?sid=7&mode=view": "디자이너",
        "/a-b-c?uid=3&page=1": "기획자",
    }
    world.collect()
    earlier = {
        "개발자": ("/job-open-list", "/job-open-list?uid=11"),
        "디자이너": ("/view.do", "/view.do?mode=view"),
        "기획자": ("/a-b-c?uid=3&page=1", "/a-b-c?uid=3&page=1"),
    }
    with database.writing() as db:
        for title, (job_id, path) in earlier.items():
            change = "UPDATE postings SET source_job_id = :id, url = :url, row_digest = 'old'"
            values = {"id": job_id, "url": f"https://{HOST}{path}", "title": title}
            db.execute(text(f"{change} WHERE title = :title"), values)
    assert world.next_day() == world.next_day() == []

    links["?uid=12"] = links.pop("?uid=11").replace("개발자", "영업")
    links["/view.do?sid=7&mode=view"] = "리드 디자이너"
    assert world.next_day() == [("changed", "/view.do"), ("discovered", "/job-open-list?uid=12")]
    assert world.next_day() == [("closed", "/job-open-list")]
    links["?uid=11"] = "개발자"
    assert world.next_day() == [("reopened", "/job-open-list")]


@pytest.mark.parametrize(
    "link",
    [
        "/bbs/view.php?bid=recruit&sid={}",
        "/sub/recruit01?sid={}",
        "/view.do?menuNo=200&srchSeq={}",
        "/view.do?searchRecruitNo={}",
        "/index.php?page={}",
        "/hire?index={}",
    ],
)
def test_a_new_link_with_a_new_title_is_a_new_posting_where_nothing_else_names_it(link):
    first, replaced = days({link.format(11): "백엔드 개발자"}, {link.format(12): "재무 담당자"})
    assert first != replaced
    first, moved = days({link.format(11): "백엔드 개발자"}, {link.format(11): "서버 개발자"})
    assert first == moved
