from contextlib import ExitStack

import httpx
import pytest

from jobcrawl.app.members import service as members
from jobcrawl.store import database


@pytest.fixture
def join(client):
    """Invites a member, and returns their Korean browser."""

    def joined(name="민지"):
        with database.writing() as db:
            _member, link = members.invite(db, name, "")
        browser = browsers.enter_context(httpx.Client(base_url=client.base_url, timeout=60))
        browser.headers["Accept-Language"] = "ko"
        typed = {"code": link.partition("code=")[2], "password": "long enough"}
        assert browser.post("/join", data=typed).status_code == 303
        return browser

    with ExitStack() as browsers:
        yield joined
