"""The container's files agree with the program and each other. `.ci/image` builds the image."""

import json
import re
import tomllib

import yaml
from uvicorn.middleware.proxy_headers import ProxyHeadersMiddleware

from jobcrawl.app.operating.rules.units import STOP_SECONDS
from jobcrawl.app.operating.service import schedule
from jobcrawl.config import DEFAULT_PORT
from tests.serving import served
from tests.world import ROOT

IMAGE = (ROOT / "Containerfile").read_text().replace("\\\n", "")
COMPOSE = yaml.safe_load((ROOT / "compose.yaml").read_text())
[SERVICE] = COMPOSE["services"].values()
PROJECT = tomllib.loads((ROOT / "pyproject.toml").read_text())


def instruction(name):
    [text] = re.findall(rf"^{name} (.+)", IMAGE, re.M)
    return text


def test_its_command_serves_on_every_address_at_the_port_that_is_published(
    plain_world, monkeypatch
):
    children = []
    monkeypatch.setattr(schedule, "run_unattended", lambda services, **_: services["web"]())
    monkeypatch.setattr("jobcrawl.app.operating.cli.schedule.free_port", lambda host, port: port)
    monkeypatch.setattr("jobcrawl.app.operating.cli.schedule.Child", lambda *a: children.extend(a))
    monkeypatch.setattr("jobcrawl.scheduling.logs.log_to_stderr", lambda: None)
    program, *arguments = json.loads(instruction("CMD"))
    assert program in PROJECT["project"]["scripts"]
    plain_world.cli(*arguments)
    assert {"--host=0.0.0.0", f"--port={instruction('EXPOSE')}"} <= set(children)
    assert SERVICE["ports"] == [f"127.0.0.1:{DEFAULT_PORT}:{instruction('EXPOSE')}"]


def test_its_health_check_needs_no_token(world):
    address = json.loads(instruction("HEALTHCHECK").partition("CMD")[2])[-1]
    path = address.removeprefix(f"http://127.0.0.1:{DEFAULT_PORT}")
    assert path.startswith("/")
    with served() as client:
        assert client.get(path, headers={"Authorization": ""}).json() == {"status": "ok"}


def test_the_one_volume_is_the_home_and_its_user_owns_it():
    home = re.search(r"JOBCRAWL_HOME=(\S+)", instruction("ENV"))[1]
    [volume] = COMPOSE["volumes"]
    assert (instruction("VOLUME"), SERVICE["volumes"]) == (home, [f"{volume}:{home}"])
    uid, name = re.search(r"useradd --uid ([1-9]\d*) .*?(\w+) +&&", IMAGE).groups()
    assert instruction("USER") == f"{uid}:{uid}"
    assert re.search(rf"install -d -o {name} .* {home}$", IMAGE, re.M)


def test_it_is_given_as_long_to_stop_as_a_service():
    assert int(SERVICE["stop_grace_period"].removesuffix("m")) * 60 == STOP_SECONDS


def test_the_build_is_given_all_that_the_package_needs_and_no_more():
    lines = (ROOT / ".dockerignore").read_text().splitlines()
    wheel = PROJECT["tool"]["hatch"]["build"]["targets"]["wheel"]["packages"]
    needed = {*wheel, PROJECT["project"]["readme"], "pyproject.toml", "uv.lock"}
    assert "*" in lines
    assert {line[1:] for line in lines if line.startswith("!")} == needed
    extras = set(re.findall(r"--extra (\w+)", IMAGE))
    assert {"browser"} <= extras <= set(PROJECT["project"]["optional-dependencies"])


def test_every_setting_that_they_name_is_in_the_manual():
    named = re.findall(r"JOBCRAWL_\w+", IMAGE + str(SERVICE))
    manual = (ROOT / "docs/commands.md").read_text()
    assert [name for name in named if f"`{name}`" not in manual] == []


def test_a_proxy_is_believed_from_the_gateway_and_not_from_the_internet():
    default = SERVICE["environment"]["FORWARDED_ALLOW_IPS"].partition(":-")[2].rstrip("}")
    trusted = ProxyHeadersMiddleware(None, default).trusted_hosts
    assert all(gateway in trusted for gateway in ("172.18.0.1", "192.168.65.1", "10.89.0.1"))
    assert "203.0.113.7" not in trusted
