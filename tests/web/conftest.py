from contextlib import ExitStack, contextmanager
from functools import partial
from threading import Thread

import httpx
import pytest
from playwright.sync_api import expect, sync_playwright

from jobcrawl.web import server
from jobcrawl.web.access import DEFAULT_HOST, Access
from tests.alerts.scene import Scene
from tests.chromium import require_chromium

_PATIENCE_MS = 120_000  # On a busy machine, Chromium alone can take half a minute to start.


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


@pytest.fixture
def new_page():
    def patient_page(**options):
        page = chromium.new_page(**options)
        page.set_default_timeout(_PATIENCE_MS)
        return page

    expect.set_options(timeout=_PATIENCE_MS)
    with sync_playwright() as playwright:
        chromium = playwright.chromium.launch(executable_path=require_chromium())
        yield patient_page
        chromium.close()


@pytest.fixture
def open_page(client, new_page):
    return partial(new_page, base_url=str(client.base_url))
