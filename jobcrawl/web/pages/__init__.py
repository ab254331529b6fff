"""The pages. They are rendered here, and work without their few scripts."""

from fastapi import APIRouter

from jobcrawl.web.pages import (
    adding,
    insights,
    jobs,
    marks,
    postings,
    runs,
    settings,
    sources,
    today,
    watches,
)

PARTS = (today, jobs, marks, postings, insights, adding, sources, runs, watches, settings)

router = APIRouter()
for part in PARTS:
    router.include_router(part.router)
