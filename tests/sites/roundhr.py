import json

from jobcrawl.demo.server import Reply

SOURCE = {"slug": "hanbit"}
_OWNER = {"organization": {"code": "Hb7", "name": "한빛소프트랩"}}
_DATA = json.dumps({"props": {"pageProps": {"site_config": _OWNER}}})


def row(job, **changes):
    form = {
        "code": str(job.id),
        "status": "in_progress",
        "open_status": False,
        "career_kind": "experienced",
        "career_start": job.career[0],
        "career_end": job.career[1],
        "employment_type": "full_time",
        "locations": [{"address": job.location}],
        "end_at": job.deadline and f"{job.deadline}T23:59:00+09:00",
        "main_task_content": f"<p>{job.body}</p>",
    }
    return {
        **{"id": 1, "code": "other", "title": job.title, "application_form": form | changes},
        "position_group": {"title": "개발"},
    }


def site(jobs, total=None):
    def answer(hit):
        if hit.path == "/api/site/jobs" and hit.query["code"] in ("hanbit", "Hb7"):
            rows = [row(job) for job in jobs if hit.query["page"] == "1"]
            return Reply.json({"results": rows, "page": {"total": total or len(jobs)}})
        return Reply(f'<script id="__NEXT_DATA__">{_DATA}</script>') if hit.path == "/" else None

    return answer
