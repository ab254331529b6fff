"""Invented sites that answer in the shape of the real platforms."""

import html
from dataclasses import dataclass, field
from datetime import date
from typing import Any

from jobcrawl.demo.server import Hit, Reply


@dataclass
class Job:
    """A posting as its employer means it, whatever the platform."""

    id: int
    title: str
    company: str = "한빛소프트랩"
    location: str = "서울 강남구"
    body: str = "함께 서비스를 만들어 갈 동료를 찾습니다."
    deadline: date | None = None
    tags: list[str] = field(default_factory=list)
    career: tuple[int, int] = (3, 10)
    version: int = 1
    published: date | None = None


class GreenhouseSite:
    """`boards` holds each slug's jobs."""

    host = "boards-api.greenhouse.io"

    def __init__(self, boards: dict[str, list[Job]]) -> None:
        self.boards = boards

    def __call__(self, hit: Hit) -> Reply | None:
        if hit.host != self.host or not hit.path.endswith("/jobs"):
            return None
        slug = hit.path.split("/")[3]
        if slug not in self.boards:
            return Reply.json({"status": 404, "error": "Job not found"}, 404)
        rows = [self.row(slug, job) for job in self.boards[slug]]
        return Reply.json({"jobs": rows, "meta": {"total": self.total(rows)}})

    def total(self, rows: list[dict[str, Any]]) -> int:
        return len(rows)

    def row(self, slug: str, job: Job) -> dict[str, Any]:
        paragraphs = "".join(f"<p>{line}</p>" for line in job.body.splitlines())
        return {
            "id": job.id,
            "title": job.title,
            "company_name": job.company,
            "absolute_url": f"https://job-boards.greenhouse.io/{slug}/jobs/{job.id}",
            "location": {"name": job.location},
            "updated_at": f"{2025 + job.version}-01-05T09:00:00-05:00",
            "first_published": job.published and f"{job.published}T00:00:00+09:00",
            "application_deadline": job.deadline and f"{job.deadline}T09:59:59-05:00",
            "metadata": [{"id": 1, "name": "Employment Type", "value": "정규직"}],
            "departments": [{"id": index, "name": tag} for index, tag in enumerate(job.tags)],
            "content": html.escape(paragraphs),
        }


class JumpitSite:
    """`categories` holds each code's jobs."""

    host = "jumpit-api.saramin.co.kr"
    largest_page = 500

    def __init__(self, categories: dict[str, list[Job]]) -> None:
        self.categories = categories

    def __call__(self, hit: Hit) -> Reply | None:
        if hit.host != self.host or not hit.path.startswith("/api/"):
            return None
        if "application/json" not in hit.headers.get("accept", ""):
            return Reply("<Result/>", content_type="application/xml")
        if hit.path == "/api/positions":
            return self._list(hit.query)
        for jobs in self.categories.values():
            for job in jobs:
                if hit.path == f"/api/position/{job.id}":
                    return _envelope("C001", self.detail(job))
        return Reply.json({"status": 400, "code": "C003", "message": "Entity Not Found"}, 400)

    def total(self, jobs: list[Job]) -> int:
        return len(jobs)

    def row(self, job: Job) -> dict[str, Any]:
        return {
            "id": job.id,
            "title": job.title,
            "companyName": job.company,
            "jobCategory": "서버/백엔드 개발자",
            "techStacks": job.tags,
            "locations": [job.location],
            "newcomer": job.career[0] == 0,
            "minCareer": job.career[0],
            "maxCareer": job.career[1],
            "alwaysOpen": job.deadline is None,
            "closedAt": job.deadline and f"{job.deadline}T23:59:59",
        }

    def detail(self, job: Job) -> dict[str, Any]:
        return {
            "id": job.id,
            "title": job.title,
            "responsibility": job.body,
            "invisible": False,
            "publishedAt": job.published and f"{job.published} 00:00:00",
        }

    def _list(self, query: dict[str, str]) -> Reply:
        every = {job.id: job for jobs in self.categories.values() for job in jobs}
        code = query.get("jobCategory")
        jobs = self.categories.get(code, []) if code else list(every.values())
        page, size = int(query["page"]), min(int(query["size"]), self.largest_page)
        rows = [self.row(job) for job in jobs[(page - 1) * size : page * size]]
        total = self.total(jobs) if rows else 0
        return _envelope("P004", {"totalCount": total, "page": page, "positions": rows})


def _envelope(code: str, result: object) -> Reply:
    return Reply.json({"status": 200, "code": code, "result": result})
