"""A long digest is cut for a phone, and Today keeps what it only counted."""

import re

import pytest
from parsel import Selector

from jobcrawl.app.digest.rules.shortening import MOST_SHOWN_WHOLE
from jobcrawl.demo.sites import Job
from tests.pushing import Phone

PAGES = "https://jobs.example.com"
_TITLE = re.compile(r"공고 \d+호")


def jobs(numbers, **fields):
    return [Job(n, title(n), body=f"{n}번째 자리입니다.", **fields) for n in numbers]


def title(number):
    return f"공고 {number}호"


def titles(numbers):
    return sorted(map(title, numbers))


def names(page, section):
    return Selector(page.text).css(f"#{section} .job .name::text").getall()


def listed(client, path):
    """On that section's page, and on those that follow it."""
    page, found = client.get(path), []
    found += Selector(page.text).css(".job .name::text").getall()
    following = Selector(page.text).css("a[rel=next]::attr(href)").get()
    return found + (listed(client, following) if following else [])


def unseen(client):
    return sorted(listed(client, "/?section=unseen"))


def links(message):
    """By section."""
    return {name: path for path, name in re.findall(rf"{PAGES}(/\?section=(\w+)\S*)", message)}


@pytest.fixture
def morning(scene):
    """Collects and sends the next day's digest, and returns it."""
    scene.world.setenv("JOBCRAWL_PUBLIC_URL", PAGES)

    def passes(days=1):
        scene.world.next_day(days)
        scene.hook.accepted.clear()
        scene.send()
        return "\n".join(scene.hook.accepted)

    return passes


@pytest.fixture
def thirty(scene, morning):
    """Thirty new jobs were sent: the twenty that were only counted, and the link to them."""
    scene.begin()
    scene.company += jobs(range(1, 31))
    message = morning()
    return sorted({*titles(range(1, 31))} - {*_TITLE.findall(message)}), links(message)["new"]


def test_400_new_jobs_take_60_lines_and_each_is_a_tap_away_once(scene, morning, client):
    changed, gone, closing, new = range(1, 41), range(41, 81), range(81, 121), range(1001, 1401)
    scene.company += jobs([*changed, *gone]) + jobs(closing, deadline=scene.in_days(5))
    scene.begin()
    scene.world.cli("job", "apply", scene.world.posting(41)["job_id"])
    scene.company[:] = [each for each in scene.company if each.id not in gone]
    morning()
    for job in (each for each in scene.company if each.id in changed):
        job.location, job.version = "부산", 2
    scene.company += jobs(new)

    message = morning()
    assert len(scene.hook.accepted) == 1
    assert len(message.splitlines()) < 60
    counted = {name: listed(client, path) for name, path in links(message).items()}
    counts = {name: len(those) for name, those in counted.items()}
    assert counts == {"closing": 40, "new": 390, "changed": 40, "gone": 39}
    assert f"- New: 390 {PAGES}/?section=new&digest=2026-03-04" in message
    told = _TITLE.findall(message)
    assert told[0] == title(41)
    every = [*told, *(each for those in counted.values() for each in those)]
    assert sorted(every) == titles([*changed, *gone, *closing, *new])
    assert listed(client, "/?section=new") == told[1:] + counted["new"]
    assert "부산" in client.get(links(message)["changed"]).text

    assert len(_TITLE.findall(scene.world.cli("digest").out)) == len(every)
    assert len(scene.world.json("digest")["new"]) == 400
    assert morning().startswith("Nothing new")


@pytest.mark.parametrize(("pages", "count"), [("", 40), (PAGES, MOST_SHOWN_WHOLE)])
def test_it_stays_whole_with_no_link_to_give_or_if_short(scene, morning, client, pages, count):
    scene.world.setenv("JOBCRAWL_PUBLIC_URL", pages)
    scene.begin()
    scene.company += jobs(range(1, count + 1))
    assert len(_TITLE.findall(morning())) == count
    morning()
    assert unseen(client) == []


def test_without_a_profile_the_watches_and_then_the_deadlines_choose(scene, morning, client):
    scene.begin()
    scene.world.cli("watch", "add", "하나", "--include", "자리", "--include", "서버")
    scene.world.cli("watch", "add", "둘", "--place", "부산")
    scene.company += [
        *jobs(range(10, 40)),
        *jobs([5], deadline=scene.in_days(20)),
        *jobs([4], deadline=scene.in_days(9)),
        *jobs([3], deadline=scene.in_days(2)),
        Job(2, f"서버 {title(2)}"),
        *jobs([1], location="부산"),
    ]
    best = _TITLE.findall(morning())
    assert best[:6] == list(map(title, (1, 2, 3, 4, 5, 10)))
    assert _TITLE.findall(" ".join(names(client.get("/"), "new")))[:10] == best


@pytest.mark.parametrize("others", [3, 30])
def test_with_a_profile_fit_chooses_and_says_why_and_hides_nothing(scene, morning, client, others):
    scene.begin()
    scene.world.cli("profile", "set", "--role", "backend", "--skill", "Kotlin")
    scene.company += [
        *jobs(range(10, 10 + others), deadline=scene.in_days(9)),
        Job(2, f"백엔드 개발자 {title(2)}"),
        Job(1, f"서버 개발자 {title(1)}", body="자격 요건: Kotlin 개발 경험"),
    ]
    message = morning()
    told, page = _TITLE.findall(message), client.get("/")
    assert told[:3] == [title(1), title(2), title(10)]
    assert f"{title(1)} · Kotlin · " in message
    assert _TITLE.findall(" ".join(names(page, "new")))[: len(told)] == told
    assert Selector(page.text).css("#new .fit::text").get() == "Kotlin"
    rest = [each for path in links(message).values() for each in listed(client, path)]
    assert sorted(told + rest) == titles([1, 2, *range(10, 10 + others)])


def test_closing_jobs_that_fit_are_named_and_come_first(scene, morning, client):
    scene.company += jobs(range(10, 40), deadline=scene.in_days(4))
    scene.company.append(Job(1, f"백엔드 개발자 {title(1)}", deadline=scene.in_days(4)))
    scene.begin()
    scene.world.cli("profile", "set", "--role", "backend")
    scene.send()
    message = morning()
    assert _TITLE.findall(message) == [title(1)]
    assert sorted(listed(client, links(message)["closing"])) == titles(range(10, 40))
    assert names(client.get("/"), "closing")[0].endswith(title(1))


def test_among_equals_companies_take_turns(scene, morning):
    scene.begin(board=True)
    scene.board += [*jobs(range(10, 40), company="가온"), *jobs([40], company="하늘")]
    assert _TITLE.findall(morning())[:2] == [title(10), title(40)]


def test_asking_for_pages_sees_nothing_and_a_closed_job_is_not_new(
    scene, morning, thirty, client, stranger
):
    counted, link = thirty
    assert stranger.get(link).status_code == 401
    closed = counted.pop()
    scene.company[:] = [each for each in scene.company if each.title != closed]
    for days in (1, 1, 1, 7):
        morning(days)
        client.get("/")
        client.get(link)
    assert sorted(listed(client, link)) == sorted(names(client.get("/"), "unseen")) == counted
    morning(40)
    assert unseen(client) == counted


def test_hiding_jobs_on_one_page_skips_none_on_the_next(scene, morning, client):
    scene.begin()
    scene.company += jobs(range(1, 71))
    link = links(morning())["new"]
    counted, first = listed(client, link), Selector(client.get(link).text)
    for row in first.css(".job::attr(id)").getall()[:3]:
        scene.world.cli("job", "hide", row.removeprefix("job-"))
    assert listed(client, first.css("a[rel=next]::attr(href)").get()) == counted[50:] != []


def test_a_job_is_seen_once_its_row_has_been_on_the_screen(
    scene, morning, thirty, client, open_page
):
    counted, link = thirty
    morning()
    page = open_page(viewport={"width": 390, "height": 844})
    with page.expect_response("**/seen"):
        page.goto(link)
    menu = page.get_by_role("navigation", name="Main").bounding_box()
    boxes = {each.inner_text(): each.bounding_box() for each in page.locator(".job .name").all()}
    read = [name for name, box in boxes.items() if box["y"] + box["height"] < menu["y"]]
    page.close()
    assert 0 < len(read) < 10
    assert unseen(client) == counted
    morning()
    assert unseen(client) == sorted({*counted} - {*read})
    assert sorted(listed(client, link)) == counted


def test_the_button_clears_what_it_stood_over_and_no_later_news(scene, morning, thirty, client):
    def form():
        fields = Selector(client.get("/").text).css("#unseen form[action='/seen/all'] input")
        return {each.attrib["name"]: each.attrib["value"] for each in fields}

    morning()
    stale = form()
    scene.company += jobs(range(31, 61))
    morning()
    scene.company += jobs(range(61, 91))
    last = links(morning())["new"]
    client.post("/seen/all", data=stale)
    assert len(unseen(client)) == 20
    assert not {*unseen(client)} & {*thirty[0]}
    client.post("/seen/all", data=form())
    assert unseen(client) == []
    morning()
    assert unseen(client) == sorted(listed(client, last))


def test_a_notifications_jobs_are_all_kept_with_ones_own(scene, client):
    world, phone = scene.world, Phone(scene.world)
    scene.company += (own := jobs([9]))
    scene.begin()
    world.cli("job", "apply", world.posting(9)["job_id"])
    phone.subscribe(client)
    scene.company += jobs([1, 2])
    own[0].location, own[0].version = "부산", 2
    world.next_day()
    scene.send()
    world.next_day(3)
    assert sorted(names(client.get(phone.shown[-1]["url"]), "unseen")) == titles([1, 2, 9])
    world.cli("job", "hide", world.posting(1)["job_id"])
    assert unseen(client) == titles([2, 9])


def test_what_was_counted_is_the_accounts_own_and_goes_with_its_source(scene, thirty, client, join):
    member = join()
    scene.world.cli("--user", "민지", "source", "add", "greenhouse", "--slug", "hanbit")
    counted, link = thirty
    assert listed(member, link) == []
    kept = client.get("/account/data.json").json()["unseen"]
    sent = {"jobs": [each["job_id"] for each in kept], "up_to": 1000}
    assert member.post("/seen", data=sent).status_code == 204
    scene.world.next_day()
    assert unseen(client) == counted
    scene.world.cli("source", "remove", 1, "--yes")
    assert client.get("/account/data.json").json()["unseen"] == []
    scene.world.cli("--user", "민지", "source", "remove", 1, "--yes")


def test_a_job_that_the_user_has_taken_up_is_seen(scene, morning, thirty, client):
    counted, link = thirty
    morning()
    job_ids = {each["title"]: each["job_id"] for each in scene.world.json("jobs")}
    scene.world.cli("job", "apply", job_ids[counted[0]])
    assert (unseen(client), sorted(listed(client, link))) == (counted[1:], counted)


def test_jobs_that_went_stale_are_behind_the_link_to_the_gone(scene, morning, client):
    scene.company += jobs(range(1, 31))
    scene.begin()
    scene.send()
    del scene.company[1:]
    scene.company_site.total = lambda rows: 31  # Never whole, so nothing is closed.
    morning(29)
    assert sorted(listed(client, links(morning(2))["gone"])) == titles(range(1, 31))
