"""What the tests of two accounts have in common."""

from jobcrawl.demo.sites import Job

SERVER, DESIGN, PLANNER = Job(1, "서버 개발자"), Job(2, "디자이너"), Job(3, "기획자")


def titles(who, *options):
    return {job["title"] for job in who.world.json("jobs", *options)} - {
        "총무 담당자",
        "회계 담당자",
    }


def job_id(who, job):
    return next(each["job_id"] for each in who.world.json("jobs") if each["title"] == job.title)


def morning(*readers, days=1):
    readers[0].world.next_day(days)
    return [each.told() for each in readers]
