from contextlib import ExitStack, contextmanager
from threading import Thread

import httpx
import pytest

from jobcrawl.web import server
from jobcrawl.web.access import DEFAULT_HOST, Access
from tests.alerts.scene import Scene


@contextmanager
def served():
    web = server.new_server(Access.configured(DEFAULT_HOST))
    with server.listen(DEFAULT_HOST, 0) as listener:
        thread = Thread(target=web.run, args=([listener],))
        thread.start()
        try:
            with httpx.Client(base_url=server.origin(listener), timeout=60) as client:
                yield client
        finally:
            web.should_exit = True
            thread.join()


@pytest.fixture
def serve(world):
    """Starts the real server with the settings of that moment, and returns a client for it."""
    with ExitStack() as servers:
        yield lambda: servers.enter_context(served())


@pytest.fixture
def client(serve):
    return serve()


@pytest.fixture
def scene(world):
    return Scene(world)
