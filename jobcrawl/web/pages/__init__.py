"""The pages. They are rendered here and need no script."""

from fastapi import APIRouter

from jobcrawl.web.pages import postings, sources, today, watches

router = APIRouter()
for part in (today, postings, sources, watches):
    router.include_router(part.router)
