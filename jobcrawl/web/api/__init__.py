"""The HTTP API. Its records have the keys of the command line's JSON."""

from fastapi import APIRouter

from jobcrawl.web.api import history, insights, marks, postings, sources, watches
from jobcrawl.web.errors import Refusal

router = APIRouter(
    prefix="/api",
    responses={
        "4XX": {"model": Refusal, "description": "Bad input, or no such thing"},
        503: {"model": Refusal, "description": "The database is not available"},
    },
    generate_unique_id_function=lambda route: route.name,
)
for part in (postings, sources, history, insights, watches, marks):
    router.include_router(part.router)
