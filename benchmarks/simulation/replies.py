"""A board's day, faults and all, in the words of Greenhouse, Jumpit or Workday."""

import html
from random import Random
from typing import Any

from benchmarks.simulation.faults import AddressFault, BoardDay, Fault
from benchmarks.simulation.history import Job
from jobcrawl.demo.server import Reply

_FAILURES = {
    Fault.SERVER_ERROR: Reply("Internal Server Error", 500),
    Fault.MAINTENANCE_PAGE: Reply("<html><body><h1>서비스 점검 중입니다</h1></body></html>"),
    Fault.ERROR_OBJECT: Reply.json({"error": "internal", "result": None}),
    Fault.BLOCK_PAGE: Reply(
        "<html><body>보안정책에 의하여 접속이 일시적으로 중지되었습니다</body></html>".encode(
            "cp949"
        ),
        content_type="text/html",
    ),
}
_PASSING_FAILURES = {
    Fault.HICCUP: Reply("Bad Gateway", 502),
    Fault.RETRY_AFTER: Reply("Too Many Requests", 429, headers={"Retry-After": "3600"}),
}
LANDING_PAGE = Reply("<html><body><h1>Current openings</h1></body></html>")
_ADDRESS_FAILURES = {
    AddressFault.SERVER_ERROR: Reply("Service Unavailable", 503),
    AddressFault.REFUSED: Reply("Refused", 403),
    AddressFault.THROTTLED: Reply("Too Many Requests", 429),
    AddressFault.LANDING_PAGE: LANDING_PAGE,
}
_NO_DEADLINE = ("9999-12-31", "2999-12-31T23:59:59", "2070-01-01", "상시채용", "채용시")
_GARBLED = "Invalid date"


def failure(day: BoardDay, page: int, *, is_first_round: bool) -> Reply | None:
    if Fault.MAINTENANCE_PAGE in day.faults and page == 1 and len(day.pages()) > 1:
        return None  # It begins in the middle of the walk.
    failures = _FAILURES | (_PASSING_FAILURES if is_first_round else {})
    return next((failures[fault] for fault in day.faults if fault in failures), None)


def greenhouse_list(day: BoardDay, slug: str) -> Reply:
    rows = [_greenhouse_row(day, slug, job) for job in day.pages()[0]]
    return Reply.json({"jobs": rows, "meta": {"total": len(day.declared())}})


def paged_list(day: BoardDay, page: int) -> Reply:
    pages = day.pages()
    if Fault.PAGE_ONE_AGAIN in day.faults:
        page = 1
    jobs = pages[page - 1] if page <= len(pages) else ()
    total = 0 if page > 1 and Fault.ZERO_TOTALS in day.faults else len(day.declared())
    if day.platform == "workday":
        return Reply.json({"total": total, "jobPostings": [_workday_row(day, job) for job in jobs]})
    rows = [_jumpit_row(day, job) for job in jobs]
    return Reply.json({"result": {"totalCount": total, "positions": rows}})


def one_posting(day: BoardDay, slug: str, job_id: int) -> Reply:
    """A listed posting's detail, or what the address of an unlisted one says."""
    job = next((each for each in day.declared() if each.id == job_id), None)
    if job is None:
        if day.address_fault in _ADDRESS_FAILURES:
            return _ADDRESS_FAILURES[day.address_fault]
        job = next((each for each in day.addressable() if each.id == job_id), None)
    if Fault.DETAILS_REFUSED in day.faults:
        return Reply("Refused", 429 if day.throttles_details() else 403)
    if job is None:
        return Reply.json({"error": "Job not found"}, 404)
    if day.strikes(Fault.DETAIL_ERROR, job):
        return _FAILURES[Fault.SERVER_ERROR]
    if day.platform == "greenhouse":
        return Reply.json(_greenhouse_row(day, slug, job) | {"id": job.id})
    if day.platform == "workday":
        return Reply.json({"jobPostingInfo": _workday_detail(day, job)})
    line_break = " \r\n\r\n" if Fault.NEW_MARKUP in day.faults else "\n"
    body, due = line_break.join(_body_lines(day, job)), _jumpit_deadline(day, job)
    return Reply.json({"result": {"id": job.id, "responsibility": body, "closedAt": due}})


def _workday_row(day: BoardDay, job: Job) -> dict[str, Any]:
    places = job.location
    return {
        "title": _id_and_title(day, job)["title"],
        "externalPath": "/job/" if day.hides_id(job) else f"/job/Korea/Job_{job.id}",
        "locationsText": places[0] if len(places) == 1 else f"{len(places)} Locations",
    }


def _workday_detail(day: BoardDay, job: Job) -> dict[str, Any]:
    first, *others = _in_todays_order(day, job.location)
    return {
        "jobPostingId": f"Job_{job.id}",
        "posted": True,
        "jobDescription": _body_html(day, job),
        "location": first,
        "additionalLocations": others,
        "endDate": _exact_deadline(day, job),
    }


def _body_html(day: BoardDay, job: Job) -> str:
    line = '<div class="x"><b>{}</b></div>\n' if Fault.NEW_MARKUP in day.faults else "<p>{}</p>"
    return "".join(line.format(html.escape(text)) for text in _body_lines(day, job))


def _greenhouse_row(day: BoardDay, slug: str, job: Job) -> dict[str, Any]:
    query = f"?gh_src={day.today:%j}" if Fault.TRACKING in day.faults else ""
    year = day.today.year if Fault.BUMPED_VERSIONS in day.faults else 2000
    tags = [{"name": tag} for tag in _in_todays_order(day, job.tags)]
    return _id_and_title(day, job) | {
        "company_name": slug.title(),
        "absolute_url": f"https://job-boards.greenhouse.io/{slug}/jobs/{job.id}{query}",
        "location": {"name": "; ".join(_in_todays_order(day, job.location))},
        "updated_at": f"{year + job.edits}-01-05T09:00:00-05:00",
        "application_deadline": _exact_deadline(day, job),
        "departments": [7, 9] if Fault.TAGS_AS_NUMBERS in day.faults else tags,
        "content": html.escape(_body_html(day, job)),
    }


def _exact_deadline(day: BoardDay, job: Job) -> str | None:
    if day.strikes(Fault.GARBLED_DEADLINE, job):
        return _GARBLED
    end_of_day = "14:59:59Z" if Fault.RESPELT_DEADLINES in day.faults else "09:59:59-05:00"
    return job.deadline and f"{job.deadline}T{end_of_day}"


def _jumpit_row(day: BoardDay, job: Job) -> dict[str, Any]:
    company = job.copy_of[0].title() if job.copy_of else f"한빛랩{len(job.title.split()[0])}"
    deadline = _jumpit_deadline(day, job)
    tags = _in_todays_order(day, job.tags)
    return _id_and_title(day, job) | {
        "companyName": f"(주){company}",
        "techStacks": [7, 9] if Fault.TAGS_AS_NUMBERS in day.faults else tags,
        "locations": _in_todays_order(day, job.location),
        "alwaysOpen": deadline is None,
        "closedAt": deadline,
        "viewCount": day.today.toordinal() if Fault.TRACKING in day.faults else 0,
    }


def _jumpit_deadline(day: BoardDay, job: Job) -> str | None:
    if day.strikes(Fault.GARBLED_DEADLINE, job):
        return _GARBLED
    if Fault.RESPELT_DEADLINES not in day.faults:
        return job.deadline and f"{job.deadline}T23:59:59"
    if job.deadline is None:
        return _NO_DEADLINE[job.id % len(_NO_DEADLINE)]
    left = (job.deadline - day.today).days
    if not 0 <= left <= 7:
        return f"~ {job.deadline:%m/%d}"
    return {0: "오늘마감", 1: "내일마감"}.get(left, f"D-{left}")


def _id_and_title(day: BoardDay, job: Job) -> dict[str, Any]:
    title = job.title + ("\x00" if day.strikes(Fault.CONTROL_CHARACTERS, job) else "")
    return {
        "id": None if day.hides_id(job) else job.id,
        "title": None if day.hides_title(job) else title,
    }


def _body_lines(day: BoardDay, job: Job) -> list[str]:
    if day.strikes(Fault.BLANK_BODY, job):
        return []
    dirt = "\x00\ud83d" if day.strikes(Fault.CONTROL_CHARACTERS, job) else ""
    return (job.body + dirt).split("\n")


def _in_todays_order(day: BoardDay, values: tuple[str, ...]) -> list[str]:
    if Fault.SHUFFLED not in day.faults:
        return list(values)
    return Random(day.today.toordinal()).sample(values, len(values))
