"""Serving in the foreground."""

import socket
from threading import Event, Thread

import uvicorn

from jobcrawl.domain.errors import SetupError
from jobcrawl.scheduling import logs, unattended
from jobcrawl.scheduling.supervisor import Supervisor
from jobcrawl.web import links
from jobcrawl.web.access import Access
from jobcrawl.web.app import create_app

_GRACE_SECONDS = 5


def serve(host: str, port: int, *, collects: bool = True, shows_link: bool = True) -> None:
    """Print the address and how to sign in, then serve until Ctrl-C or SIGTERM."""
    asked = Event()
    server = new_server(Access.configured(host), asked)
    logs.log_to_stderr()
    with listen(host, port) as listener, Supervisor({}) as supervisor:
        links.remember(served_at := origin(listener))
        print(f"Serving on {served_at}")
        links.invite(served_at, with_link=shows_link and not links.is_output_kept())

        def serve_pages() -> None:
            try:
                server.run([listener])
            finally:
                supervisor.is_stopping = True

        pages = Thread(target=serve_pages)
        pages.start()
        try:
            unattended.beside_pages(supervisor, asked, collects=collects)
        finally:
            server.should_exit = True
            pages.join()


def new_server(access: Access, asked: Event | None = None) -> uvicorn.Server:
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


def origin(listener: socket.socket) -> str:
    return links.origin(*listener.getsockname()[:2])
