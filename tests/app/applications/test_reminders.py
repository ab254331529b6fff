"""What the digest and the calendar say of the user's own jobs, over simulated days."""

from datetime import timedelta

from icalendar import Calendar

from jobcrawl import config
from jobcrawl.app.digest.service import composing
from jobcrawl.demo.sites import Job
from jobcrawl.store import database
from tests.app.applications.test_marking import by_hand, job_of
from tests.scene import Webhook, items


def mornings(scene, count, *, missed=()):
    """By day, from tomorrow as 1: the lines that were sent. Nothing is collected."""
    sent = {}
    for day in range(1, count + 1):
        scene.world.wait(days=1)
        if day not in missed and (lines := scene.send()):
            sent[day] = [line.removeprefix("- 한빛소프트랩: ") for line in lines]
            assert scene.send() == []
    return sent


def test_a_saved_job_is_reminded_of_at_7_3_1_and_0_days_until_it_is_applied_for(world, scene):
    due = scene.in_days(9)
    scene.company += [Job(1, "서버 개발자", deadline=due), Job(2, "서버 운영자", deadline=due)]
    scene.company.append(Job(3, "디자이너", body=f"접수 마감: {due:%Y년 %m월 %d일}"))
    scene.begin()
    world.cli("watch", "add", "서버", "--include", "서버")
    for each in (1, 2, 3):
        world.cli("job", "save", job_of(world, each))
    scene.send()
    reminded = {}
    for days_left in range(8, -1, -1):
        told = scene.tomorrow()
        assert set(told) <= {"own"}
        assert scene.send() == []
        for entry in world.json("digest")["own"]:
            assert entry["days_left"] == days_left
            reminded.setdefault(entry["title"], []).append(days_left)
        if days_left == 5:
            world.cli("job", "apply", job_of(world, 2))
    assert reminded == {"서버 개발자": [7, 3, 1, 0], "디자이너": [7, 3, 1, 0], "서버 운영자": [7]}
    assert scene.hook.accepted[-1].splitlines()[2] == "Your jobs (2)"


def test_a_missed_morning_loses_no_reminder_and_an_extension_starts_over(world, scene):
    world.cli("channel", "add", scene.hook.url)
    world.cli("job", "save", by_hand(world, "개발자", "한빛소프트랩", "--deadline", "D-8"))
    assert mornings(scene, 7, missed=(1, 5, 6)) == {
        2: ["개발자 · saved · D-6 · closes Tue, Mar 10 · manual"],
        7: ["개발자 · saved · D-1 · closes tomorrow · manual"],
    }
    by_hand(world, "개발자", "한빛소프트랩", "--deadline", "D-4")
    flaky = Webhook(world, "flaky")
    flaky.statuses = [500]
    world.cli("channel", "add", flaky.url)
    world.wait(days=1)
    world.cli("digest", "--send", status=1)
    assert "D-3" in scene.hook.accepted[-1]
    assert list(mornings(scene, 3)) == [2, 3]
    assert [line.split(" · ")[2] for line in items("\n".join(flaky.accepted))] == [
        "D-2",
        "D-1",
        "closes today",
    ]


def test_a_job_saved_after_a_reminders_day_waits_for_the_next(world, scene):
    world.cli("channel", "add", scene.hook.url)
    world.cli("job", "save", by_hand(world, "개발자", "한빛소프트랩", "--deadline", "D-5"))
    noticed = by_hand(world, "기획자", "한빛소프트랩", "--deadline", "D-3")
    assert len(scene.send()) == 1
    world.cli("job", "save", noticed)
    assert scene.send() == []
    sent = mornings(scene, 5)
    assert [day for day in sent if "개발자" in str(sent[day])] == [2, 4, 5]
    assert [day for day in sent if "기획자" in str(sent[day])] == [2, 3]


def test_a_next_date_is_told_the_day_before_or_failing_that_on_the_day(world, scene):
    world.cli("channel", "add", scene.hook.url)
    world.cli("job", "stage", job := by_hand(world, "개발자"), "interview")
    world.cli("job", "next", job, "3/4 14:00", "--what", "1차 면접")
    assert mornings(scene, 3) == {1: ["개발자 · 1차 면접: tomorrow 14:00 · interviewing · manual"]}
    world.cli("job", "next", job, "내일")
    assert mornings(scene, 2) == {1: ["개발자 · Next date: today · interviewing · manual"]}
    world.cli("job", "next", job, "모레")
    world.cli("job", "stage", job, "rejected")
    assert mornings(scene, 2) == {}


def test_a_change_or_a_takedown_is_told_once_whatever_the_watches_say(world, scene):
    scene.begin()
    world.cli("watch", "add", "서버", "--include", "서버")
    scene.send()
    jobs = [Job(1, "서버 개발자", deadline=scene.in_days(30)), Job(2, "디자이너"), Job(3, "기획자")]
    scene.company += jobs
    world.next_day()
    for each, stage in ((1, "saved"), (2, "applied"), (3, "withdrawn")):
        world.cli("job", "stage", job_of(world, each), stage)
    assert [each["stage"] for each in world.json("digest")["new"]] == ["saved"]

    for job in jobs:  # Before any digest has been sent of them.
        job.location, job.version = "부산", 2
    jobs[0].deadline = scene.in_days(2)
    world.next_day()
    first, second = scene.send()
    assert "서버 개발자 · saved · D-1 · closes tomorrow" in first
    assert "디자이너 · applied · location: 서울 강남구 → 부산" in second

    del scene.company[2:]
    assert scene.tomorrow() == {"own": ["서버 개발자"]}
    assert scene.tomorrow() == {"own": ["디자이너", "서버 개발자"]}
    assert "applied · removed from the company's site" in scene.hook.accepted[-1]
    assert scene.tomorrow() == {}
    scene.company.append(jobs[1])
    assert scene.tomorrow() == {"own": ["디자이너"]}
    assert "applied · reopened" in scene.hook.accepted[-1]


def test_the_calendar_and_the_present_hold_own_jobs_whatever_has_been_told(world, scene):
    scene.company += [Job(n, f"개발자 {n}", deadline=scene.in_days(n)) for n in (1, 2, 3, 4, 9)]
    scene.begin()
    scene.send()
    saved, applied = job_of(world, 9), job_of(world, 2)
    world.cli("job", "save", saved)
    world.cli("job", "apply", applied)
    world.cli("job", "next", applied, "3/20 14:00", "--what", "면접")
    with database.reading() as db:
        present = composing.as_things_stand(db, config.now())
    assert [each.title for each in present.closing] == ["개발자 1", "개발자 3"]
    assert [each.title for each in present.own] == ["개발자 9", "개발자 2"]

    world.cli("source", "disable", 1)
    events = Calendar.from_ical(world.cli("export", "--format", "ics").out).events
    alarms = {
        str(event["summary"]): [alarm.TRIGGER for alarm in event.walk("VALARM")] for event in events
    }
    assert alarms == {
        "한빛소프트랩: 개발자 9": [timedelta(-days, hours=9) for days in (7, 3, 1, 0)],
        "한빛소프트랩: 개발자 2": [],
        "[면접] 한빛소프트랩: 개발자 2": [-timedelta(1, hours=5)],
    }
