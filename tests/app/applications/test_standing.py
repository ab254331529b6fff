"""What a row and a job's page say of a job that is not plainly open, and of its age."""

from parsel import Selector

from jobcrawl.demo.sites import Job

SERVER = "결제 서버 개발자"


def said(client, path, part=".job"):
    page = Selector(client.get(path, headers={"Accept-Language": "ko"}).raise_for_status().text)
    (shown,) = [each for each in page.css(part) if SERVER in each.get()]
    return " ".join(shown.xpath("string()").get().split())


def everywhere(client, job_id):
    return [
        said(client, "/postings?status=all"),
        said(client, "/applications"),
        said(client, f"/jobs/{job_id}", "#head"),
    ]


def saved(scene, job):
    scene.board.append(job)
    scene.begin(company=False, board=True)
    job_id = scene.world.postings()[str(job.id)]["job_id"]
    scene.world.cli("job", "save", job_id)
    return job_id


def test_a_job_that_met_its_deadline_is_dated_by_it(scene, client):
    world = scene.world
    job_id = saved(scene, Job(1, SERVER, deadline=scene.in_days(2), published=scene.in_days(-8)))
    world.next_day(6)
    for text in everywhere(client, job_id):
        assert "3월 4일 (수) 마감됨" in text
        assert "마감일 3월 4일 (수)" in text
        assert "오늘" not in text
    assert "10일간 게시됨" in said(client, f"/jobs/{job_id}", "#head")
    history = Selector(client.get(f"/jobs/{job_id}").text).css("#history li")
    assert history[0].css("p.meta::text").get() == "Wed, Mar 4"
    assert "Closed Wed, Mar 4: its deadline" in world.cli("jobs", "--status", "closed").out
    assert world.postings()["1"]["ended_at"] == "2026-03-04T23:59:59+09:00"
    assert "deadline passed · Wed, Mar 4" in world.cli("digest").out


def test_a_deadline_that_passed_an_hour_ago_is_no_invitation(world, client):
    world.cli("posting", "add", "--title", SERVER, "--deadline", "2026-03-02 10:00")
    world.cli("job", "save", job_id := world.json("jobs")[0]["job_id"])
    assert all("오늘 마감" in text for text in everywhere(client, job_id))
    world.wait(hours=4)
    for text in everywhere(client, job_id):
        assert "마감일 지남, 확인 전 (오늘 10:00)" in text
        assert "오늘 마감" not in text


def test_a_passed_deadline_that_another_copy_gave_is_no_invitation(scene, client):
    scene.company.append(Job(1, SERVER))
    scene.board.append(Job(11, SERVER, deadline=scene.in_days(1)))
    scene.begin(board=True)
    scene.world.wait(days=3)
    assert "마감일 지남, 확인 전" in said(client, "/postings")
    assert "deadline passed, not confirmed" in scene.world.cli("jobs").out
    assert scene.world.json("jobs", "결제")[0]["deadline_unconfirmed"]


def test_a_paused_sources_job_says_so(scene, client):
    job_id = saved(scene, Job(1, SERVER, deadline=scene.in_days(2)))
    scene.world.cli("source", "disable", 1)
    for text in everywhere(client, job_id):
        assert "수집 중지" in text
        assert "아직 채용 중일 수 있습니다" in text
        assert "D-2" not in text
    assert "open, source paused" in scene.world.cli("job", "list").out
    assert client.get("/api/postings?status=all").json()["items"][0]["paused_at"]


def test_a_removed_sources_job_was_not_added_by_hand(scene, client):
    job_id = saved(scene, Job(1, SERVER, deadline=scene.in_days(2)))
    scene.world.cli("source", "remove", 1, "--yes")
    for text in (*everywhere(client, job_id)[:2], said(client, f"/jobs/{job_id}", "main")):
        assert "삭제한 수집처" in text
        assert "직접 추가" not in text
    assert "open, source removed" in scene.world.cli("job", "list").out
    scene.world.next_day()
    assert "source removed" in scene.world.cli("digest").out


def test_a_job_that_no_site_dates_is_not_called_posted(scene, client):
    scene.begin()
    scene.company.append(Job(1, SERVER))
    scene.world.next_day()
    scene.world.wait(days=3)
    assert "3일 전 처음 확인" in said(client, "/postings")
    assert "등록" not in said(client, "/postings")


def test_the_age_is_under_the_title_and_said_once(scene, client):
    job_id = saved(scene, Job(1, SERVER, published=scene.in_days(-200)))
    assert "200일 전 등록" in said(client, f"/jobs/{job_id}", "#head")
    assert client.get(f"/jobs/{job_id}").text.count("The site dates it") == 1


def test_a_job_that_only_left_a_search_is_not_called_closed(scene, world, client):
    scene.board.append(Job(7, "디자이너", company="다온물산"))
    scene.begin(board=True)
    job_id = world.posting(7)["job_id"]
    world.cli("job", "apply", job_id)
    scene.board.pop()
    for _miss in range(2):
        world.next_day()
    for path in ("/applications", "/postings?stage=applied", f"/jobs/{job_id}"):
        text = client.get(path).text
        assert "It left your search today. It may still be open." in text
        assert "Closed today" not in text
