import json

from jobcrawl.demo.server import Reply

HOST = "www.hanbit.example"
SOURCE = {"slug": f"{HOST}/careers/sitemap.xml"}
DECLARES_TOTAL = False


def job_id(job):
    return f"/careers/{job.id}"


def markup(job, **more):
    return {
        "@context": "https://schema.org",
        "@type": "JobPosting",
        "title": job.title,
        "description": f"<p>{job.body}</p>",
        "employmentType": "FULL_TIME",
        "datePosted": "2026-02-20",
        "validThrough": job.deadline and f"{job.deadline}T23:59",
        "hiringOrganization": {"@type": "Organization", "name": job.company},
        "jobLocation": {"@type": "Place", "address": {"addressLocality": job.location}},
        **more,
    }


def page(*blocks, links=()):
    texts = [each if isinstance(each, str) else json.dumps(each) for each in blocks]
    scripts = "".join(f'<script type="application/ld+json">{text}</script>' for text in texts)
    anchors = "".join(f'<a href="{link}">보기</a>' for link in links)
    return Reply(f"<html><head>{scripts}</head><body>{anchors}</body></html>")


def sitemap(paths, kind="urlset", entry="url"):
    entries = "".join(f"<{entry}><loc>https://{HOST}{path}</loc></{entry}>" for path in paths)
    xml = f'<{kind} xmlns="http://www.sitemaps.org/schemas/sitemap/0.9">{entries}</{kind}>'
    return Reply(f'<?xml version="1.0"?>{xml}', content_type="application/xml")


def pages(by_target):
    return lambda hit: by_target.get(hit.target) if hit.host == HOST else None


def site(jobs, total=None):
    postings = {job_id(job): page(markup(job)) for job in jobs}
    return pages({"/careers/sitemap.xml": sitemap(postings), **postings})
