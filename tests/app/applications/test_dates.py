"""Several dates for one job, the real day of an application, and its silence."""

from datetime import timedelta

from icalendar import Calendar

from jobcrawl import config
from tests.app.applications.test_marking import by_hand
from tests.app.applications.test_reminders import mornings


def dates(job):
    return [(each["at"][5:16], each["what"]) for each in job["dates"]]


def entries(world):
    events = Calendar.from_ical(world.cli("export", "--format", "ics").out).events
    return {str(each["uid"]): each for each in events}


def test_a_second_date_is_added_and_each_is_moved_or_removed_alone(world):
    job = by_hand(world, "개발자")
    world.cli("job", "next", job, "3/10 14:00~15:30", "--what", "면접")
    said = world.cli("job", "next", job, "코딩테스트 3/5 10:00").out
    assert "2026-03-10 14:00" in said.partition("Its dates")[2]
    both = world.json("job", "next", job, "3/10 14:00", "--what", "면접")
    assert dates(both) == [("03-05T10:00", "코딩테스트"), ("03-10T14:00", "면접")]
    assert (both["next_at"][5:16], both["next_what"]) == dates(both)[0]
    test, interview = (each["id"] for each in both["dates"])

    moved = world.json("job", "next", job, "3/4 16:00", "--move", interview)
    assert moved["dates"][0] == both["dates"][1] | {
        "at": "2026-03-04T16:00:00+09:00",
        "ends_at": "2026-03-04T17:30:00+09:00",
    }
    assert world.json("job", "undo", job) == both
    assert dates(world.json("job", "next", job, "--remove", interview)) == dates(both)[:1]
    assert world.json("job", "undo", job) == both
    assert dates(world.json("job", "next", job, "--clear")) == dates(both)[1:]
    for arguments, cause in (
        (("--remove", test), "has no date"),
        (("--move", interview), "needs the new date"),
        (("2025-03-10", "--move", interview), "check the year"),
    ):
        assert cause in world.cli("job", "next", job, *arguments, status=2).err


def test_the_next_date_is_the_first_that_is_not_over(world):
    job = by_hand(world, "개발자")
    for typed in ("오늘 10:00 필기", "오늘 16:00 면접"):
        world.cli("job", "next", job, typed)
    world.wait(hours=6)
    assert world.json("job", "show", job)["next_what"] == "면접"


def test_each_date_has_one_reminder_and_a_moved_one_another(world, scene):
    world.cli("channel", "add", scene.hook.url)
    world.cli("job", "stage", job := by_hand(world, "개발자"), "interview")
    for typed in ("3/4 10:00 필기", "3/4 14:00 면접", "3/7 발표"):
        world.cli("job", "next", job, typed)
    assert mornings(scene, 1) == {
        1: ["개발자 · 필기: tomorrow 10:00 · 면접: tomorrow 14:00 · interviewing · manual"]
    }
    _, interview, _ = (each["id"] for each in world.json("job", "show", job)["dates"])
    world.cli("job", "next", job, "--clear")
    world.cli("job", "next", job, "3/4 10:00 필기")
    assert scene.send() == []
    world.cli("job", "next", job, "3/6 14:00", "--move", interview)
    assert mornings(scene, 3) == {
        2: ["개발자 · 면접: tomorrow 14:00 · interviewing · manual"],
        3: ["개발자 · 발표: tomorrow · interviewing · manual"],
    }
    world.cli("job", "next", job, "3/7 과제")
    assert mornings(scene, 2) == {1: ["개발자 · 과제: today · interviewing · manual"]}


def test_each_date_has_a_calendar_entry_that_ends_and_keeps_its_id(world):
    job = by_hand(world, "개발자")
    for typed in ("3/4 10:00 필기 (90분)", "3/5 14:00 면접", "3/7 발표"):
        shown = world.json("job", "next", job, typed)
    before = entries(world)
    assert [each.DTEND - each.DTSTART for each in before.values()] == [
        timedelta(minutes=90),
        timedelta(hours=1),
        timedelta(days=1),
    ]
    world.cli("job", "next", job, "3/6 14:00", "--move", shown["dates"][1]["id"])
    world.cli("job", "next", job, "--clear")
    after = entries(world)
    assert list(after) == list(before)[1:]
    assert after[list(before)[1]].DTSTART.day == 6


def test_merged_jobs_have_the_dates_of_both_and_one_that_they_share_once(world):
    one, other = by_hand(world, "개발자"), by_hand(world, "엔지니어")
    for job, typed in ((one, "3/4 필기"), (one, "3/9 면접"), (other, "3/9 면접")):
        world.cli("job", "next", job, typed)
    world.cli("posting", "link", one, other)
    _, shared = world.json("job", "show", one)["dates"]
    moved = world.json("job", "next", one, "3/10", "--move", shared["id"])
    assert dates(moved) == [("03-04T23:59", "필기"), ("03-10T23:59", "면접")]
    world.cli("posting", "unlink", one)
    assert dates(world.json("job", "show", other)) == [("03-10T23:59", "면접")]


def test_a_date_with_the_purpose_of_a_coming_one_moves_it_and_says_so(world, client):
    job = by_hand(world, "개발자")
    world.cli("job", "next", job, "4/10", "--what", "1차 면접")
    said = world.cli("job", "next", job, "4/13", "--what", "1차면접").err
    assert "moved from 2026-04-10" in said
    reply = client.put(f"/api/jobs/{job}/next", json={"when": "3/3 1차 면접"}).json()
    assert (dates(reply), reply["moved_from"][:10]) == ([("03-03T23:59", "1차 면접")], "2026-04-13")
    world.wait(days=3)
    for typed in ("4/1 1차 면접", "4/2", "4/3"):
        shown = world.json("job", "next", job, typed)
    assert len(shown["dates"]) == 4
    headers = {"accept": "application/json"}
    reply = client.post(f"/jobs/{job}/next", data={"when": "4/6 1차 면접"}, headers=headers)
    assert "It was moved from" in reply.json()["text"]


def test_a_day_that_was_taken_back_stays_away(world):
    job = by_hand(world, "개발자")
    for back in ("save", "clear"):
        world.cli("job", "apply", job, "--on", "2026-01-05")
        world.cli("job", back, job)
        world.wait(days=1)
        assert world.json("job", "apply", job)["applied_at"][:10] == str(config.today())


def test_a_silence_is_told_after_a_long_absence_and_anew_after_a_date(world, scene):
    world.cli("channel", "add", scene.hook.url)
    world.cli("job", "apply", job := by_hand(world, "개발자"))
    scene.send()
    world.wait(days=29)
    assert mornings(scene, 2) == {1: ["개발자 · applied · no answer for 30 days · manual"]}
    world.cli("job", "next", job, "내일 코딩테스트")
    world.wait(days=14)
    assert mornings(scene, 2) == {1: ["개발자 · applied · no answer for 14 days · manual"]}
    world.cli("job", "next", job, "--clear")
    assert mornings(scene, 1) == {}


def test_an_application_has_its_real_day_and_the_name_of_its_resume(world):
    def application(*arguments):
        job = world.json("job", *arguments)
        return job["stage"], job["applied_at"] and job["applied_at"][:10], job["resume"]

    job, other = by_hand(world, "개발자"), by_hand(world, "기획자")
    given = ("--on", "지난주 금요일", "--resume", "백엔드 v2")
    assert application("apply", job, *given) == ("applied", "2026-02-27", "백엔드 v2")
    assert application("undo", job) == (None, None, None)
    world.cli("job", "stage", job, "interview")
    assert application("apply", job, *given) == ("interview", "2026-02-27", "백엔드 v2")
    assert application("apply", job, "--on", "오늘") == ("interview", "2026-03-02", "백엔드 v2")
    assert application("apply", other, "--resume", "오타") == ("applied", "2026-03-02", "오타")
    world.cli("job", "apply", other, "--resume", "기획")
    assert world.json("job", "resumes") == [{"name": "기획"}, {"name": "백엔드 v2"}]
    assert application("apply", other, "--resume", "") == ("applied", "2026-03-02", None)
    for typed, cause in (("3/5", "still to come"), ("예전", "is no date")):
        assert cause in world.cli("job", "apply", job, "--on", typed, status=2).err


def test_fourteen_days_of_silence_are_told_once(world, scene, client):
    world.cli("channel", "add", scene.hook.url)
    jobs = {name: by_hand(world, name) for name in ("무응답", "면접", "과제", "옛날")}
    for name, job in jobs.items():
        world.cli("job", "apply", job, "--on", "3개월 전" if name == "옛날" else "12일 전")
    world.cli("job", "stage", jobs["면접"], "interview")
    world.cli("job", "next", jobs["과제"], "3/5 10:00 과제")
    assert mornings(scene, 2)[2] == [
        "과제 · 과제: tomorrow 10:00 · applied · manual",
        "무응답 · applied · no answer for 14 days · manual",
    ]
    assert [each["days_unanswered"] for each in world.json("digest")["own"]] == [None, 14]
    world.cli("job", "apply", jobs["무응답"], "--on", "12일 전")
    assert mornings(scene, 18, missed=(15,)) == {
        16: ["과제 · applied · no answer for 15 days · manual"]
    }
    assert world.json("digest")["own"] == []


def test_a_silence_is_not_counted_from_an_application_that_was_taken_back(world):
    job = by_hand(world, "개발자")
    world.cli("job", "apply", job)
    world.cli("job", "save", job)
    world.wait(days=15)
    assert world.json("job", "apply", job)["days_unanswered"] is None


def test_the_api_does_the_same(world, client):
    job = f"/api/jobs/{by_hand(world, '개발자')}"
    first = client.put(f"{job}/next", json={"when": "3/4 필기"}).json()["date_id"]
    second = client.put(f"{job}/next", json={"when": "3/9 면접"}).json()["date_id"]
    moved = client.put(f"{job}/dates/{first}", json={"when": "3/10"}).json()
    assert dates(moved) == [("03-09T23:59", "면접"), ("03-10T23:59", "필기")]
    assert dates(client.delete(f"{job}/dates/{second}").json()) == dates(moved)[1:]
    assert client.delete(f"{job}/dates/{second}").status_code == 404
    applied = client.put(f"{job}/application", json={"when": "어제", "resume": "v1"}).json()
    assert (applied["stage"], applied["applied_at"]) == ("applied", "2026-03-01T00:00:00+09:00")
    assert client.get("/api/resume-names").json() == ["v1"]


def test_a_past_date_is_kept_and_moves_no_coming_one(world, scene):
    world.cli("channel", "add", scene.hook.url)
    job = by_hand(world, "개발자")
    world.cli("job", "next", job, "3/20 14:00 면접")
    assert "in the past" in world.cli("job", "next", job, "2/27 14:00 면접").err
    kept = world.json("job", "show", job)["dates"]
    assert [each["at"][:16] for each in kept] == ["2026-02-27T14:00", "2026-03-20T14:00"]
    assert scene.send() == []


def test_a_time_alone_moves_a_date_within_its_day(world):
    job = by_hand(world, "개발자")
    [date] = world.json("job", "next", job, "3/20 14:00")["dates"]
    moved = world.json("job", "next", job, "오후 4시", "--move", date["id"])
    assert moved["next_at"] == "2026-03-20T16:00:00+09:00"
    world.cli("job", "next", job, "다음 주 오후 4시", "--move", date["id"], status=2)


def test_a_period_of_days_keeps_its_length(world):
    job = by_hand(world, "개발자")
    [date] = world.json("job", "next", job, "3/7~3/9")["dates"]
    [moved] = world.json("job", "next", job, "3/8", "--move", date["id"])["dates"]
    assert (moved["day_only"], moved["ends_at"]) == (True, "2026-03-10T23:59:00+09:00")
    [event] = entries(world).values()
    assert (str(event.start), str(event.end)) == ("2026-03-08", "2026-03-11")
