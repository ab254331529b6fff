"""The month of deadlines and dates, and what Applications and Today say of an application."""

from parsel import Selector

from jobcrawl.demo.sites import Job
from tests.app.applications.test_marking import by_hand, job_of


def texts(client, path, css):
    found = Selector(client.get(path).raise_for_status().text).css(css)
    return [each.xpath("normalize-space()").get() for each in found]


def test_a_month_has_the_deadlines_and_dates_of_the_jobs_being_pursued(world, client):
    saved = by_hand(world, "개발자", "다온", "--deadline", "3/10 18:00")
    dropped = by_hand(world, "기획자", "다온", "--deadline", "3/11")
    taken_down = by_hand(world, "디자이너", "다온", "--deadline", "3/12")
    for typed in ("3/10 10:00~11:30 필기", "3/31 발표", "4/1 면접"):
        world.cli("job", "next", saved, typed)
    world.cli("job", "stage", dropped, "rejected")
    world.cli("job", "save", taken_down)
    world.cli("posting", "close", taken_down)

    month = "/applications/month"
    assert texts(client, month, "th") == ["Sun", "Mon", "Tue", "Wed", "Thu", "Fri", "Sat"]
    assert texts(client, month, "td[aria-current]") == ["2"]
    assert texts(client, month, "td a") == ["10 필기 다온 다온 Deadline", "31 발표 다온"]
    assert texts(client, month, "section .toned") == ["필기 10:00~11:30", "Deadline 18:00", "발표"]
    assert texts(client, f"{month}?of=2026-04", "tbody tr:first-child td:nth-child(4) a") == [
        "1 면접 다온"
    ]
    december = Selector(client.get(f"{month}?of=2026-12").text)
    assert december.css("a[rel]::attr(href)").getall() == ["?of=2026-11", "?of=2027-01"]
    assert client.get(f"{month}?of=2026-13").status_code == 422


def test_an_application_shows_that_its_job_has_closed(world, scene, client):
    scene.company += [Job(1, "개발자", deadline=scene.in_days(1)), Job(2, "기획자")]
    scene.begin()
    for each in (1, 2):
        world.cli("job", "apply", job_of(world, each))
    world.next_day()
    world.next_day()
    rows = (f"#job-{job_of(world, each)}" for each in (1, 2))
    badges = [texts(client, "/applications", f"{row} .top .badge") for row in rows]
    assert badges == [["Closed", "Applied"], ["Applied"]]


def test_today_tells_of_a_silence_on_its_day_and_applications_goes_on_showing_it(
    world, scene, client
):
    scene.company.append(Job(1, "개발자"))
    scene.begin()
    world.cli("job", "apply", job_of(world, 1), "--on", "12일 전")
    told = []
    for _ in range(3):
        world.next_day()
        told.append(texts(client, "/", "#mine .warn"))
    assert told == [[], ["No answer for 14 days"], []]
    assert texts(client, "/applications", ".job .warn") == ["No answer for 15 days"]
