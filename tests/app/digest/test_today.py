"""Where Today puts a job."""

from parsel import Selector

from jobcrawl.demo.sites import Job


def by_day(client, section):
    page = Selector(client.get("/?days=7").text)
    return {
        day.css("::text").get(): day.xpath("following-sibling::ul[1]").css(".name::text").getall()
        for day in page.css(f"#{section} h3")
    }


def test_a_job_is_under_the_day_of_its_news_whatever_came_after(scene, client):
    old, found = Job(1, "예전 공고"), Job(2, "서버 개발자", body="주문 서버를 만듭니다.")
    scene.company.append(old)
    scene.begin(board=True)
    scene.company.append(found)
    old.location, old.version = "부산", 2
    scene.world.next_day()
    scene.world.next_day()
    found.location, found.version = "대전", 2
    scene.board.append(Job(11, old.title, location="부산"))
    scene.world.next_day()
    assert by_day(client, "new") == {"Tue, Mar 3": [found.title]}
    assert by_day(client, "changed") == {"Tue, Mar 3": [old.title]}


def test_a_saved_job_is_there_once_and_every_row_has_its_own_id(scene, client):
    scene.begin()
    scene.company += [Job(n, f"공고 {n}", deadline=scene.in_days(3)) for n in (1, 2)]
    scene.world.next_day()
    scene.world.cli("job", "save", scene.world.posting(1)["job_id"])
    page = Selector(client.get("/").text)
    shown = {
        name: page.css(f"#{name} .job .name::text").getall() for name in ("mine", "closing", "new")
    }
    assert shown == {"mine": ["공고 1"], "closing": ["공고 2"], "new": ["공고 2"]}
    ids = page.css("::attr(id)").getall()
    assert len(ids) == len(set(ids))
