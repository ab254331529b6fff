"""A spider in a package of its own: the tutorial's, the template's, and broken ones."""

import os
import re
import subprocess
import sys
from pathlib import Path

import pytest
from scrapy.utils.project import get_project_settings

from jobcrawl import platforms
from jobcrawl.demo.server import Reply
from jobcrawl.domain.errors import SetupError
from tests.world import ROOT

TUTORIAL = dict(
    re.findall(
        r'```\w+ title="(.+?)"\n(.*?)```', (ROOT / "docs/writing-a-spider.md").read_text(), re.S
    )
)


def run(folder, program, *arguments, status=0):
    done = subprocess.run(
        [Path(sys.executable).with_name(program), *map(str, arguments)],
        cwd=folder,
        env=os.environ | {"SCRAPY_SETTINGS_MODULE": "jobcrawl.settings"},
        capture_output=True,
        text=True,
        check=False,
    )
    assert done.returncode == status, done.stdout + done.stderr
    return done.stdout + done.stderr


def register(folder, package, entries):
    metadata = folder / f"{package}-1.0.dist-info"
    metadata.mkdir()
    (metadata / "METADATA").write_text(f"Metadata-Version: 2.1\nName: {package}\nVersion: 1.0\n")
    (metadata / "entry_points.txt").write_text("\n".join(["[jobcrawl.spiders]", *entries]))


def test_the_tutorial_package_is_installed_and_collected(world, tmp_path):
    package, target = tmp_path / "package", tmp_path / "installed"
    package.mkdir()
    for name, text in TUTORIAL.items():
        (package / name).write_text(text)
    offline = ("--offline", "--no-deps", "--no-build-isolation", "--no-cache")
    run(
        package,
        "uv",
        "pip",
        "install",
        "--python",
        sys.executable,
        "--target",
        target,
        *offline,
        ".",
    )
    register(target, "wreck", ["wreck = no_such_module:Spider"])
    world.setenv("PYTHONPATH", str(target))
    replies = {
        "/api/hanbit": Reply.json({"total": 1, "jobs": [{"id": 1, "title": "백엔드 개발자"}]}),
        "/posting/1": Reply("<article>결제 서버를 만듭니다.</article>"),
    }
    world.serve(lambda hit: replies.get(hit.path) if hit.host == "jobs.acme.example" else None)

    outcome = world.process("jobcrawl", "run", "https://jobs.acme.example/company/hanbit")

    assert "the plug-in 'wreck' of wreck is not loaded" in outcome.err
    posting = world.posting(1)
    assert (posting["platform"], posting["body_text"]) == ("acme", "결제 서버를 만듭니다.")
    assert [event["type"] for event in world.events()] == ["discovered"]
    assert world.server.hits[0].path == "/robots.txt"
    assert all(hit.headers["user-agent"].startswith("jobcrawl/") for hit in world.server.hits)


def test_the_tests_of_the_template_and_the_tutorial_pass(tmp_path):
    run(tmp_path, "scrapy", "genspider", "hire_me", "https://jobs.hire-me.example")
    assert 'hire_me = "jobcrawl_hire_me:HireMeSpider"' in (tmp_path / "pyproject.toml").read_text()
    for name in ("jobcrawl_acme.py", "test_acme.py"):
        (tmp_path / name).write_text(TUTORIAL[name])
    assert "4 passed" in run(tmp_path, "pytest", "-q", "--disable-plugin-autoload")

    again = run(tmp_path, "scrapy", "genspider", "hire_me", "jobs.example.com", status=2)
    assert "jobcrawl_hire_me.py exists" in again


def test_a_faulty_plugin_costs_only_itself(tmp_path, monkeypatch, caplog):
    spider = TUTORIAL["jobcrawl_acme.py"]
    (tmp_path / "good_acme.py").write_text(spider)
    (tmp_path / "quits.py").write_text("raise SystemExit('no licence')")
    (tmp_path / "typo.py").write_text(spider.replace('"acme"', '"typo"').replace("+)", "+"))
    faults = {
        "greenhouse = good_acme:AcmeSpider": "a built-in platform has that name",
        "twice = good_acme:AcmeSpider": "of one and two is not loaded: they claim the same name",
        "other = good_acme:AcmeSpider": "need one name",
        "text = good_acme:SITE": "must be a subclass",
        "quits = quits:Spider": "no licence",
        "typo = typo:AcmeSpider": "unterminated subpattern",
    }
    register(tmp_path, "one", ["acme = good_acme:AcmeSpider", *faults])
    register(tmp_path, "two", ["twice = good_acme:AcmeSpider"])
    built_in = {each.name for each in platforms.every()}
    monkeypatch.syspath_prepend(tmp_path)

    loader = platforms.PlatformLoader(get_project_settings())

    assert set(loader.list()) == {"acme", *built_in}
    assert loader.load("greenhouse").__module__ == "jobcrawl.spiders.greenhouse"
    for cause in faults.values():
        assert cause in caplog.text
    with pytest.raises(SetupError, match="no licence"):
        loader.load("quits")
