"""The real web server, in a thread."""

from contextlib import contextmanager
from threading import Thread

import httpx

from jobcrawl.app import server
from jobcrawl.app.accounts import service as accounts
from jobcrawl.app.web.guard import Access
from jobcrawl.config import DEFAULT_HOST


@contextmanager
def served():
    """A client of the real server, which sends the token."""
    web = server.new_server(Access.configured(DEFAULT_HOST))
    with server.listen(DEFAULT_HOST, 0) as listener:
        thread = Thread(target=web.run, args=([listener],))
        thread.start()
        try:
            with httpx.Client(base_url=server.origin_of(listener), timeout=60) as client:
                client.headers["Authorization"] = f"Bearer {accounts.token()}"
                yield client
        finally:
            web.should_exit = True
            thread.join()


def link_to(client):
    return accounts.fresh_links(str(client.base_url).rstrip("/"))[0]
