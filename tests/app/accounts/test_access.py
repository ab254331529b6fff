import re
import socket
from concurrent.futures import ThreadPoolExecutor
from threading import Barrier

import pytest

from jobcrawl import config
from jobcrawl.app import server
from jobcrawl.app.accounts import service as accounts
from jobcrawl.app.web.guard import LARGEST_BODY

TOKEN = "a-token-of-enough-length"
WATCH = {"name": "all"}


def test_a_strange_host_name_is_refused(client):
    names = ("localhost:80", "[::1]", "jobs.example.com", "127.0.0.1.example.com", "[")
    statuses = [client.get("/", headers={"Host": name}).status_code for name in names]
    assert statuses == [200, 200, 400, 400, 400]


def test_a_write_from_another_origin_is_refused(world, client):
    own = str(client.base_url).rstrip("/")
    for headers in (
        *({"Origin": each} for each in ("https://example.com", "null", "http://127.0.0.1:1")),
        {"Sec-Fetch-Site": "cross-site"},
    ):
        assert client.post("/api/watches", json=WATCH, headers=headers).status_code == 403
        assert client.post("/watches", data=WATCH, headers=headers).status_code == 403
    assert world.json("watch", "list") == []
    assert client.post("/watches", data=WATCH, headers={"Origin": own}).status_code == 303


def test_a_large_body_is_refused_whether_or_not_it_declares_its_length(client, stranger):
    body = b" " * (LARGEST_BODY + 1)
    headers = {"Content-Type": "application/json"}
    for content in (body, iter([body])):
        assert client.post("/api/watches", content=content, headers=headers).status_code == 413
    headers = {"Content-Type": "application/x-www-form-urlencoded"}
    fields = iter([b"&".join([b"a=" + b"b" * (LARGEST_BODY // 4)] * 5)])
    assert stranger.post("/watches", content=fields, headers=headers).status_code == 413


def test_only_health_static_files_and_the_sign_in_page_are_open(world, client, stranger):
    world.cli("posting", "add", "--title", "개발자")
    world.cli("job", "note", 1, "s3cr3t")
    schema = client.get("/openapi.json").json()["paths"]
    routes = [(method, path) for path in schema for method in schema[path]]
    routes += [
        (method, route.path)
        for part in server.PAGES
        for route in part.router.routes
        for method in route.methods
    ]
    routes += [("GET", "/metrics"), ("GET", "/openapi.json")]
    assert len(routes) > 80
    for method, path in routes:
        for query in ("", "?key=1"):
            reply = stranger.request(method, re.sub(r"{\w+}", "1", path) + query)
            assert reply.status_code == 401, (method, path)
            assert reply.headers["WWW-Authenticate"] == 'Bearer realm="jobcrawl"'
            assert "s3cr3t" not in reply.text
    for path in ("/healthz", "/static/style.css", "/sign-in"):
        assert stranger.get(path).status_code == 200


def test_no_name_or_proxy_header_stands_in_for_the_token(world, serve):
    world.setenv("JOBCRAWL_ALLOWED_HOSTS", "jobs.example.com")
    client = serve()
    for host in ("localhost", "127.0.0.1", "[::1]:80", "192.168.0.7", "jobs.example.com"):
        headers = {"Host": host, "X-Forwarded-For": "127.0.0.1"}
        assert client.get("/api/watches", headers=headers).status_code == 200
        for wrong in ("", "Bearer", "Bearer None", "Basic Og==", "Basic !", "Bearer 한".encode()):
            reply = client.get("/api/watches", headers=headers | {"Authorization": wrong})
            assert reply.status_code == 401
    assert "Bearer TOKEN" in reply.json()["detail"][0]["msg"]


def test_the_variable_overrides_the_homes_token(world, client, stranger):
    world.setenv("JOBCRAWL_TOKEN", TOKEN)
    assert world.cli("token").out == f"{TOKEN}\n"
    assert client.get("/metrics").status_code == 401
    assert client.get("/metrics", headers={"Authorization": f"Bearer {TOKEN}"}).status_code == 200
    assert stranger.get("/metrics", auth=("me", TOKEN)).status_code == 200
    assert stranger.get("/metrics", auth=("me", TOKEN[:-1])).status_code == 401
    assert "JOBCRAWL_TOKEN" in stranger.get("/").text
    assert "change that" in world.cli("token", "--new", status=2).err


def test_a_home_makes_one_private_token_however_many_ask_at_once(plain_world):
    together = Barrier(8, timeout=30)

    def ask(_):
        together.wait()
        return accounts.token()

    with ThreadPoolExecutor(8) as pool:
        [token] = set(pool.map(ask, range(8)))
    [file] = config.home().iterdir()
    assert (file.stat().st_mode & 0o777, len(token)) == (0o600, 40)
    assert plain_world.cli("token").out == file.read_text() == f"{token}\n"


@pytest.mark.parametrize("command", ["serve", "up", "token"])
def test_a_short_or_emptied_token_is_refused(plain_world, command):
    (file := config.folder("") / "token").touch()
    assert f"{file} must be 16 or more" in plain_world.cli(command, status=2).err
    plain_world.setenv("JOBCRAWL_TOKEN", "s3cr3t")
    refusal = plain_world.cli(command, status=2).err
    assert "JOBCRAWL_TOKEN must be 16 or more" in refusal
    assert "s3cr3t" not in refusal


def test_a_port_in_use_is_one_clear_line(world):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        outcome = world.cli("serve", "--port", taken.getsockname()[1], status=2)
    assert "cannot listen" in outcome.err


def test_a_lost_database_is_a_503_that_keeps_its_password(world, client):
    world.setenv("JOBCRAWL_DATABASE_URL", f"postgresql://me:s3cr3t@/jobs?host={world.folder}")
    for path in ("/", "/api/postings", "/healthz", "/metrics"):
        reply = client.get(path)
        assert reply.status_code == 503
        assert "s3cr3t" not in reply.text
