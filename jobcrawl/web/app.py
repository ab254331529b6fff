"""The application, put together."""

from pathlib import Path
from threading import Event

from fastapi import Depends, FastAPI
from fastapi.staticfiles import StaticFiles
from starlette.middleware.body_limit import RequestBodyLimitMiddleware

from jobcrawl import __version__
from jobcrawl.web import api, errors, feeds, monitoring, pages, sign_in
from jobcrawl.web.access import Access
from jobcrawl.web.gate import Gate
from jobcrawl.web.guard import LARGEST_BODY, Guard
from jobcrawl.web.unknown_names import refuse_unknown
from jobcrawl.web.visit import Visits


def create_app(access: Access, asked: Event | None = None) -> FastAPI:
    """`asked` is set when a page has queued a run, so that the schedule need not be waited for."""
    # FastAPI's two pages of documentation load their scripts from another host.
    app = FastAPI(title="jobcrawl", version=__version__, docs_url=None, redoc_url=None)
    app.state.asked = asked or Event()
    for router in (api.router, feeds.router):
        app.include_router(router, dependencies=[Depends(refuse_unknown)])
    for router in (pages.router, sign_in.router, monitoring.router):
        app.include_router(router, include_in_schema=False)
    app.mount("/static", StaticFiles(directory=Path(__file__).with_name("static")))
    for kind in errors.EXPECTED:
        app.add_exception_handler(kind, errors.answer)
    app.add_middleware(Gate)  # The last that is added is the first that a request meets.
    # The guard refuses a declared length; this counts a body that comes in chunks.
    app.add_middleware(RequestBodyLimitMiddleware, max_body_size=LARGEST_BODY)
    app.add_middleware(Guard, access=access)
    app.add_middleware(Visits)
    return app
