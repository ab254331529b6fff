import re
import socket

import pytest

from jobcrawl.web.guard import LARGEST_BODY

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


def test_a_large_body_is_refused_whether_or_not_it_declares_its_length(client):
    body = b" " * (LARGEST_BODY + 1)
    headers = {"Content-Type": "application/json"}
    for content in (body, iter([body])):
        assert client.post("/api/watches", content=content, headers=headers).status_code == 413


def test_with_a_token_only_health_is_open_and_the_feeds_have_their_own_key(world, serve):
    world.setenv("JOBCRAWL_TOKEN", TOKEN)
    world.setenv("JOBCRAWL_ALLOWED_HOSTS", "jobs.example.com")
    client = serve()
    for path in ("/", "/api/postings", "/metrics", "/openapi.json", "/feeds/deadlines.ics"):
        assert client.get(path).status_code == 401
        assert client.get(path, auth=("me", TOKEN[:-1])).status_code == 401
        assert client.get(path, headers={"Authorization": f"Bearer {TOKEN}"}).status_code == 200
    assert client.get("/healthz", headers={"Host": "jobs.example.com"}).status_code == 200

    page = client.get("/watches", auth=("me", TOKEN)).text
    key = re.search(r"deadlines\.ics\?key=(\w+)", page)[1]
    assert TOKEN not in page
    assert client.get(f"/feeds/deadlines.ics?key={key}").status_code == 200
    assert client.get(f"/api/postings?key={key}").status_code == 401


@pytest.mark.parametrize("command", ["serve", "up"])
def test_an_address_other_than_loopback_needs_a_token(plain_world, command):
    assert "JOBCRAWL_TOKEN" in plain_world.cli(command, "--host", "0.0.0.0", status=2).err
    plain_world.setenv("JOBCRAWL_TOKEN", "s3cr3t")
    refusal = plain_world.cli(command, "--host", "0.0.0.0", status=2).err
    assert "16 or more" in refusal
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
