from datetime import date

from parsel import Selector

from jobcrawl.demo.sites import Job
from tests.app.insights.test_analysis import play


def test_every_figure_leads_to_as_many_jobs(world, client):
    play(world)
    world.cli("job", "apply", world.postings()["2"]["job_id"])
    company = "/insights/company?name=(주)한빛소프트랩"
    for path in ("/insights", company, "/insights/roles", "/insights/skills?q=백엔드"):
        links = Selector(client.get(path).raise_for_status().text).css("td[data-value] a")
        assert links, path
        for link in links:
            listed = Selector(client.get(link.attrib["href"]).raise_for_status().text)
            assert len(listed.css("a.name")) == int(link.css("::text").get()), link.attrib["href"]
    page = Selector(client.get(company).text)
    assert page.css("#applications a.name::text").getall() == ["데이터 엔지니어"]
    assert "Long open" in page.css(".background .badge::text").getall()
    assert client.get("/insights/company?name=없는회사").status_code == 404

    for subject in ("companies", "roles", "skills"):
        assert client.get(f"/api/insights/{subject}").json()["items"] == world.json(
            "insights", subject
        )
    (week,) = client.get("/api/insights/weeks?company=한빛소프트랩").json()["items"]
    assert [week[key] for key in ("open", "opened", "closed", "days_unread")] == [2, 1, 1, 1]
    closed = client.get("/api/events?type=closed&since=2026-03-03").json()["items"]
    assert [each["source_job_id"] for each in closed] == ["2"]


def test_an_old_job_that_comes_into_view_is_told_but_not_called_new(scene):
    scene.company.append(Job(1, "디자이너"))
    scene.begin()
    scene.company += [
        Job(2, "백엔드 개발자", published=date(2025, 3, 3)),
        Job(3, "QA 엔지니어", published=date(2026, 3, 2)),
    ]
    scene.world.next_day()
    summary, *sections = scene.world.cli("digest").out.strip().split("\n\n")
    new, old = sections[-2:]
    assert "1 new, 1 back in view" in summary
    assert new.startswith("New (1)")
    assert "1 day old" in new
    assert old.startswith("Back in view (1)")
    assert "365 days old · Long open" in old
