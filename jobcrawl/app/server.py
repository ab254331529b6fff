"""The web server, which gathers every feature's pages and API, and `jobcrawl serve`."""

import socket
from contextlib import suppress
from importlib import import_module
from pathlib import Path
from threading import Event, Thread
from typing import Annotated, Any

import typer
import uvicorn
from fastapi import Depends, FastAPI
from fastapi.staticfiles import StaticFiles

from jobcrawl import __version__
from jobcrawl.app.accounts import pages as accounts_pages
from jobcrawl.app.accounts import service as accounts
from jobcrawl.app.accounts.gate import Gate
from jobcrawl.app.exports import api as exports_api
from jobcrawl.app.operating import api as operating_api
from jobcrawl.app.operating.service import schedule
from jobcrawl.app.search.service import upkeep
from jobcrawl.app.terminal import Host, Port, new_app
from jobcrawl.app.web import errors, installing
from jobcrawl.app.web.current import CurrentRequest
from jobcrawl.app.web.guard import Access, Guard
from jobcrawl.app.web.unknown_names import refuse_unknown
from jobcrawl.config import DEFAULT_HOST, DEFAULT_PORT
from jobcrawl.domain.errors import JobcrawlError, SetupError
from jobcrawl.scheduling import logs
from jobcrawl.scheduling.processes import Supervisor
from jobcrawl.store import database

_GRACE_SECONDS = 5

# In the order in which their addresses are tried.
PAGES = [
    import_module(f".{name}", __package__)
    for name in (
        *(
            "digest.pages.today",
            "digest.pages.start",
            "digest.pages.settings",
            "digest.pages.phones",
        ),
        *("search.pages", "postings.pages", "applications.pages"),
        *("insights.pages", "following.pages.adding", "following.pages.sources"),
        *("fit.pages", "members.pages", "spreadsheets.pages"),
    )
]
_APIS = [
    import_module(f".{name}.api", __package__)
    for name in ("postings", "following", "operating", "insights", "search", "applications", "fit")
]
_REFUSALS: dict[int | str, dict[str, Any]] = {
    "4XX": {"model": errors.Refusal, "description": "Bad input, or no such thing"},
    503: {"model": errors.Refusal, "description": "The database is not available"},
}

app = new_app()


def serve(host: str, port: int, *, collects: bool = True, shows_link: bool = True) -> None:
    """Print the address and how to sign in, then serve until Ctrl-C or SIGTERM."""
    asked = Event()
    server = new_server(Access.configured(host), asked)
    logs.log_to_stderr()
    with listen(host, port) as listener, Supervisor({}) as supervisor:
        accounts.remember_origin(served_at := origin_of(listener))
        print(f"Serving on {served_at}")
        accounts.invite(served_at, with_link=shows_link and not accounts.is_output_kept())

        def serve_pages() -> None:
            try:
                server.run([listener])
            finally:
                supervisor.is_stopping = True

        pages = Thread(target=serve_pages)
        pages.start()
        try:
            schedule.beside_pages(supervisor, asked, collects=collects)
        finally:
            server.should_exit = True
            pages.join()


def new_server(access: Access, asked: Event | None = None) -> uvicorn.Server:
    accounts.token()  # A bad one is refused now.
    # No request does this. While the database is down, each says so, and the schedule catches up.
    with suppress(JobcrawlError, *database.DATABASE_ERRORS):
        upkeep.catch_up()
    settings = uvicorn.Config(
        create_app(access, asked),
        log_config=None,
        access_log=False,  # It would hold links, keys, and what the user searched for.
        server_header=False,
        ws="none",
        timeout_graceful_shutdown=_GRACE_SECONDS,
    )
    return uvicorn.Server(settings)


def listen(host: str, port: int) -> socket.socket:
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    try:
        listener = socket.create_server((host, port), family=family)
    except (OSError, TypeError) as error:  # The latter is a name that cannot be encoded.
        raise SetupError(f"cannot listen on {host}:{port}: {error}") from None
    # Connections inherit this. Without it each reply waits 40 ms between its head and its body.
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    return listener


def origin_of(listener: socket.socket) -> str:
    return accounts.origin(*listener.getsockname()[:2])


def create_app(access: Access, asked: Event | None = None) -> FastAPI:
    """`asked` is set when a page has queued a run, so that the schedule need not be waited for."""
    # FastAPI's two pages of documentation load their scripts from another host.
    web = FastAPI(title="jobcrawl", version=__version__, docs_url=None, redoc_url=None)
    web.state.asked = asked or Event()
    described: dict[str, Any] = {
        "dependencies": [Depends(refuse_unknown)],
        "generate_unique_id_function": lambda route: route.name,
    }
    for part in _APIS:
        web.include_router(part.router, prefix="/api", responses=_REFUSALS, **described)
    web.include_router(exports_api.router, **described)
    for router in (
        *(part.router for part in PAGES),
        accounts_pages.router,
        installing.router,
        operating_api.monitoring,
    ):
        web.include_router(router, include_in_schema=False)
    web.mount("/static", StaticFiles(directory=Path(__file__).parent / "web" / "static"))
    for kind in errors.EXPECTED:
        web.add_exception_handler(kind, errors.answer)
    web.add_middleware(Gate)  # The last that is added is the first that a request meets.
    web.add_middleware(Guard, access=access)
    web.add_middleware(CurrentRequest)
    return web


@app.command("serve")
def serve_command(
    host: Host = DEFAULT_HOST,
    port: Port = DEFAULT_PORT,
    collect: Annotated[
        bool, typer.Option(help="Keep the schedule: collect each day, and send the digest.")
    ] = True,
    link: Annotated[
        bool, typer.Option(help="Print a sign-in link, unless the output is a file or the journal.")
    ] = True,
) -> None:
    """Serve the pages, the API and the feeds, collect daily and send the digest, until stopped."""
    serve(host, port, collects=collect, shows_link=link)
