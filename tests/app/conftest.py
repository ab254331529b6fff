from contextlib import ExitStack

import httpx
import pytest
from playwright.sync_api import expect, sync_playwright

from tests.chromium import require_chromium
from tests.scene import Scene
from tests.serving import link_to, served

_PATIENCE_MS = 120_000  # On a busy machine, Chromium alone can take half a minute to start.


@pytest.fixture
def world(world):
    return world.without_crawls()


@pytest.fixture
def serve(world):
    """Starts the real server with the settings of that moment, and returns a client for it."""
    with ExitStack() as servers:
        yield lambda: servers.enter_context(served())


@pytest.fixture
def client(serve):
    return serve()


@pytest.fixture
def stranger(client):
    """Another client of that server, with no credential until it signs in."""
    with httpx.Client(base_url=client.base_url, timeout=60) as other:
        yield other


@pytest.fixture
def scene(world):
    return Scene(world)


@pytest.fixture(scope="module")
def chromium():
    expect.set_options(timeout=_PATIENCE_MS)
    with sync_playwright() as playwright:
        yield (browser := playwright.chromium.launch(executable_path=require_chromium()))
        browser.close()


@pytest.fixture
def new_page(chromium):
    def patient_page(**options):
        page = chromium.new_page(**options)
        page.set_default_timeout(_PATIENCE_MS)
        return page

    yield patient_page
    for context in chromium.contexts:
        context.close()


@pytest.fixture
def open_page(client, new_page):
    def signed_in(**options):
        page = new_page(base_url=str(client.base_url), **options)
        assert page.request.get(link_to(client), max_redirects=0).status == 303
        return page

    return signed_in
