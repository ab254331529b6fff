import json
import shlex

import pytest
from parsel import Selector

from jobcrawl.api import InputError
from jobcrawl.app.following.forms import NewSource
from jobcrawl.app.following.service import detection, sources
from jobcrawl.base_spiders.visitor import Sighting
from jobcrawl.demo.server import Reply
from jobcrawl.demo.sites import Job
from jobcrawl.spiders.page import addresses, content
from jobcrawl.spiders.page.paging import further
from jobcrawl.spiders.page.spider import PageSpider
from tests.chromium import require_chromium
from tests.shared import SHARED, needs_shared
from tests.sites.page import HOST, MENU, detail, framed, job_id, listing, pages
from tests.world import told

URL = f"https://{HOST}/careers"
TITLES = ["백엔드 개발자", "재무 담당자 모집", "Product Designer"]


def rows(template, titles=TITLES):
    return "".join(template.format(n=n, title=title) for n, title in enumerate(titles, 1))


@needs_shared
@pytest.mark.parametrize(
    ("name", "encoding"),
    [
        ("lotte/captures/list_2026-08.html", "utf-8"),
        ("alio/captures/list_2026-05.html", "utf-8"),
        ("incruit/captures/career_list_khmc_2026-10.html", "utf-8"),
        ("incruit/captures/board_list_2026-11.euc-kr.html", "cp949"),
    ],
)
def test_the_postings_of_a_saved_list_are_found(name, encoding):
    expected = json.loads((SHARED / f"platforms/{name}.expected.json").read_text())
    _, titles = PageSpider.propose(URL, (SHARED / "platforms" / name).read_text(encoding))
    assert len(titles) == expected["distinct_postings"]
    assert titles[: len(expected["first"])] == [each["title"] for each in expected["first"]]


@pytest.mark.parametrize(
    "shape",
    [
        rows('<a class="card" href="/o/{n}"><h3>{title}</h3><p>서울</p><i>D-{n}</i></a>'),
        rows('<div><h4>{title}</h4><a href="/view.do?idx=90{n}&no={n}">자세히 보기 ></a></div>'),
        rows('<div><a href="/jobs/{n}"><img></a><p class="jobTitle">{title}</p></div>'),
        rows('<p><a href="/jobs/role-{n}-x">{title}</a> <a href="/jobs/role-{n}-x">Apply</a></p>'),
        "<table>"
        + rows('<tr><td>{n}<td><a href="javascript:show(70{n})">{title}</a><td>2026.03.0{n}')
        + "</table>",
        "<table>"
        + rows('<tr><td>{title}<td>2026.03.01 ~ 2026.03.31<td><a href="/r?id={n}">공고문</a>')
        + "</table>",
    ],
)
def test_common_shapes_beside_longer_lists_of_other_links(shape):
    news = rows(
        '<li><a href="/news/80{n}">한빛, {title}</a> 2026.01.0{n}</li>', ["수상", "이전"] * 4
    )
    about = rows('<li><a href="/recruit/{n}">{title}</a></li>', ["채용절차", "인재상", "채용 FAQ"])
    html = framed(f"<ul>{MENU}</ul><ul>{about}</ul><div>{shape}</div><ul>{news}</ul>")
    assert PageSpider.propose(URL, html)[1] == TITLES
    assert PageSpider.propose(URL, html.replace(shape, "")) is None


@pytest.mark.parametrize(
    ("link", "wanted"),
    [
        ("/detail/2193?compcd=?id=bookmark1000", "/detail/2193"),
        ("/jobs/12/?idx=3&utm_medium=x#top", "/jobs/12"),
        ("/view.do;jsessionid=A1?pageNo=2&idx=7&searchWord=a", "/view.do?idx=7"),
        ("/view?no=3&seq=4410&tab=all", "/view?seq=4410"),
        ("/jobs/backend?ref=list&position=4&trackingId=9f", "/jobs/backend"),
        ("/ja/jobs/backend?lang=ja", "/jobs/backend"),
        ("/jobs?position=backend", "/jobs?position=backend"),
    ],
)
def test_an_id_outlasts_tracking_and_position(link, wanted):
    assert addresses.id_of(addresses.resolved(URL, link)) == wanted


@pytest.mark.parametrize(
    ("pager", "target", "by_script"),
    [
        ('<b>1</b> <a href="?page=2">2</a> <a href="?page=11">다음</a>', "?page=2", False),
        ('<a rel="next" href="?after=x">Older</a>', "?after=x", False),
        ('<a href="?page=2"><img alt="다음 페이지"></a>', "?page=2", False),
        ('<b>1</b> <a href="#" onclick="go(2)">2</a>', None, True),
        ("<button>더보기</button>", None, True),
        ('<b>1</b> <a href="#" class="next">다음</a>', None, False),
        ('<a class="next disabled" href="#">Next</a>', None, False),
        ('<button class="slick-next">Next</button> <a href="/news">더보기</a>', None, False),
    ],
)
def test_where_a_list_goes_on(pager, target, by_script):
    page = Selector(framed(f"<div>{pager}</div>")).root
    assert further(page, [], 1, URL, URL) == (target and URL + target, by_script)


def test_a_body_is_the_main_text_without_what_counts_by_itself():
    def body(n):
        noise = (
            f"<span>D-{n}</span> <dl><dt>조회수</dt><dd>1,20{n}</dd></dl><p>{n}일 남음</p>"
            f"<table><tr><th>조회<th>부서<tr><td>{n}<td>결제</table><p>Posted {n} days ago</p>"
            f'<ul><li>다음글 <a href="/careers/{n}">공고 {n}</a></li></ul>'
        )
        job = Job(1, "개발자", body="3D-2 도면, 경력 3년")
        return content.main_text(Selector(detail(job, noise).body).root)

    assert body(3) == body(4) == "개발자\n부서\n결제\n3D-2 도면, 경력 3년"


@pytest.mark.parametrize(
    ("platform", "typed", "message"),
    [
        ("page", {"slug": URL}, "needs --links"),
        ("page", {"links": "a"}, "--slug"),
        ("page", {"slug": URL, "links": "a[href"}, "not a CSS selector"),
        ("page", {"slug": URL, "links": "a::text"}, "not a CSS selector"),
        ("page", {"slug": "http://localhost/jobs", "links": "a"}, "not a public host"),
        ("lever", {"slug": "hanbit", "links": "a"}, "takes no --links"),
    ],
)
def test_bad_options_are_refused(platform, typed, message):
    with pytest.raises(InputError, match=message):
        sources.resolve(platform, **typed)


def test_a_detected_page_is_followed_through_its_bad_days(world):
    jobs = [Job(700 + n, title) for n, title in enumerate([*TITLES, "QA 엔지니어"])]
    first = listing(jobs[:3], '<a href="?page=2">다음</a>').body.encode("cp949", "ignore")
    served = {job_id(job): detail(job, "조회수 1") for job in jobs}
    served["/careers"] = Reply(first, content_type="text/html; charset=euc-kr")
    served["/careers?page=2"] = second = listing(jobs[3:])
    world.serve(pages(served))

    found = world.json("source", "detect", "--fetch", URL)
    assert (found["platform"], found["titles"], found["found"]) == ("page", TITLES, 3)
    world.cli(*shlex.split(found["command"])[1:])
    assert told(world.collect()) == [("discovered", job_id(job)) for job in jobs]

    served["/careers?page=2"] = Reply('점검 중입니다 <a href="/careers/?page=1">목록</a>')
    assert world.next_day() == []
    assert "maintenance" in world.last_run()["error"]

    served["/careers?page=2"] = second
    served["/careers"] = listing(jobs[2::-1], '<a href="?page=2">다음</a>')
    served["/careers/700"] = Reply(framed("요청을 처리하지 못했습니다."))
    served["/careers/701"] = detail(jobs[1], "조회수 2")
    assert world.next_day() == []
    assert world.last_run()["coverage"] == "complete"
    assert jobs[0].body in world.posting("/careers/700")["body_text"]


def test_a_list_that_leads_to_a_known_board_offers_that_board_first(monkeypatch):
    html = rows('<li><a href="//recruit.incruit.com/hanbit/job/26{n}">{title}</a></li>')
    monkeypatch.setattr(detection, "read_page", lambda url: Sighting(url, html))
    found = map(detection.describe, detection.detect(URL, fetch=True))
    assert [(each["platform"], each["titles"]) for each in found] == [
        ("incruit", TITLES),
        ("page", TITLES),
    ]


def test_the_api_and_the_form_name_the_same_source():
    typed = NewSource(platform="page", slug=URL, links="#공고 a", browser=True).resolve()
    assert typed.descriptor.options == {"links": "#공고 a", "browser": "yes"}
    assert NewSource(platform="page", **detection.options(typed)).resolve() == typed


def test_options_survive_an_export_and_an_import(world):
    world.add("page", "--slug", URL, "--links", "#jobs a, .b", "--empty-text", "없음", "--browser")
    file = world.folder / "sources.csv"
    file.write_text(world.cli("source", "list", "--csv").out)
    [row] = world.json("source", "import", file)
    assert (row["status"], row["slug"]) == ("already_there", f"{HOST}/careers")


def test_a_list_that_a_script_draws(plain_world):
    require_chromium()
    job = Job(701, "백엔드 개발자")
    served = {job_id(job): detail(job)}
    plain_world.serve(pages(served))
    for drawn, titles in ((f"<a href={job_id(job)}>{job.title}</a>", [job.title]), ("없음", [])):
        served["/careers"] = Reply(f"<p id=jobs></p><script>jobs.innerHTML = '{drawn}'</script>")
        items = plain_world.scrape(
            "page", slug=URL, links="#jobs a", empty_text="없음", browser="yes"
        )
        assert [item["title"] for item in items] == titles
