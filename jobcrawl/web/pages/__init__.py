"""The pages. They are rendered here, and work without their few scripts."""

from fastapi import APIRouter

from jobcrawl.web.pages import adding, postings, sources, today, watches

router = APIRouter()
for part in (today, postings, adding, sources, watches):
    router.include_router(part.router)
