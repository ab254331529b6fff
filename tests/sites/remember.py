import json
from datetime import datetime
from math import ceil

from jobcrawl.demo.server import Reply

SOURCE = {"category": "310"}
RECRUITER = "채용담당 가나다"


class RememberSite:
    """`edited_at` has the time of a job's last edit, by id. A later version is always recent."""

    def __init__(self, jobs, total=None):
        self.jobs = jobs
        self.total = total
        self.edited_at = {}
        self.understands = {"job_category_ids", "keywords", "min_updated_at"}

    def __call__(self, hit):
        for job in self.jobs:
            if (hit.host, hit.path) == ("career-api.rememberapp.co.kr", f"/job_postings/{job.id}"):
                return Reply.json({"data": self.row(job)})
        if (hit.host, hit.path) != ("career-api.rememberapp.co.kr", "/job_postings/search"):
            return None
        asked = json.loads(hit.body)
        page, per = asked["page"], asked["per"]
        if per > 50:
            return Reply.json({"message": "최대 요청 수 초과"}, 400)
        echo = {
            name: asked["search"].get(name) if name in self.understands else None
            for name in ("job_category_ids", "keywords", "min_updated_at")
        }
        jobs = [job for job in self.jobs if self._matches(job, echo)]
        total = self.total or len(jobs)
        meta = {
            "total_count": total,
            "total_pages": ceil(total / per),
            "page": page,
            "per": per,
            "seed": asked.get("seed"),
            "logger_info": {"query_meta_data": {"search": echo, "sort": asked["sort"]}},
        }
        rows = [self.row(job) for job in jobs[(page - 1) * per : page * per]]
        return Reply.json({"data": rows, "meta": meta})

    def row(self, job):
        province, _, district = job.location.partition(" ")
        return {
            "id": job.id,
            "title": job.title,
            "status": "published",
            "job_description": job.body,
            "qualifications": "",
            "organization": {"id": 7, "name": job.company, "headhunter": False},
            "company": None,
            "recruiter": {"name": RECRUITER},
            "addresses": [{"address_level1": province, "address_level2": district or "전체"}],
            "min_experience": job.career[0],
            "max_experience": job.career[1],
            "min_salary": None,
            "max_salary": None,
            "job_categories": [{"id": 310, "level1": "SW개발", "level2": "백엔드"}],
            "ends_at": job.deadline and f"{job.deadline}T23:59:59.000+09:00",
            "explicit_due": job.deadline is not None,
        }

    def _matches(self, job, search):
        if not all(word in job.title + job.body for word in search["keywords"] or ()):
            return False
        if search["min_updated_at"] is None or job.version > 1:
            return True
        edited_at = self.edited_at.get(job.id)
        return bool(edited_at) and edited_at >= datetime.fromisoformat(search["min_updated_at"])


site = RememberSite
