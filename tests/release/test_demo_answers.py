"""The demo's JSON, routes, feeds and digests stay as they were recorded.

A key may be added. After a change that is meant, record them again with RECORD=1 and read the diff.
"""

import json
import os
import re
from datetime import date, timedelta

from jobcrawl import config
from jobcrawl.demo import past, story
from jobcrawl.store import database
from tests.release.released import DATA, as_released
from tests.scene import Webhook
from tests.serving import served

_RECORD = DATA / "demo" / "answers.jsonl"
_LAST_DAY = date(2026, 3, 6)
_COMMANDS = (
    *("source list", "source show 1", "postings", "posting show 2", "events", "status"),
    *("jobs", "jobs --status closed --source 2 --role pm", "jobs 백엔드 --sort deadline"),
    *("jobs --career 0 --place 서울 --no-pools", "jobs --stage applied", "jobs --max-age 20"),
    *("jobs 재택근무 --descriptions", "jobs --skill java --exclude-company 달빛 --deadline 7d"),
    *("job list", "job show 1", "watch list", "watch show 개발", "channel list", "alias list"),
    *("insights companies", "insights roles", "insights skills", "digest --days 3"),
    *("employers 토스", "follow 삼성전자 현대 --dry-run", "platform categories jumpit"),
)
_PATHS = (
    *("/api/postings?folded=true&role=backend", "/api/postings?watch_id=1&limit=3&after=1"),
    *("/api/postings?arrangement=remote&status=all", "/api/postings?company=나루&career=3"),
    *("/api/postings?role=nothing", "/api/postings?sorce_id=1", "/api/postings/999"),
    *("/api/sources", "/api/watches/1", "/api/applications", "/api/jobs/2", "/api/events?job_id=2"),
    *("/api/insights/weeks?company=한빛소프트랩", "/api/insights/skills?q=개발자"),
)
_TEXTS = ("/feeds/watches/1.atom", "/feeds/deadlines.ics", "/api/applications.csv")


def _days(world):
    hook = Webhook(world)
    for number, _ in enumerate(story.play(world.server, _LAST_DAY), start=1):
        day = _LAST_DAY - timedelta(story.DAYS - number)
        world.set_now(config.start_of(day).replace(hour=7))
        if number == 1:
            _begin(world, hook, day)
        else:
            world.collect()
        yield f"digest {day}", world.json("digest")
        for language in ("ko", "en"):
            world.setenv("JOBCRAWL_LANGUAGE", language)
            yield f"digest {day} {language}", world.cli("digest").out.splitlines()
        world.cli("digest", "--send")
        yield f"sent {day}", hook.accepted.pop().splitlines()


def _begin(world, hook, day):
    world.cli("channel", "add", hook.url)
    world.cli("watch", "add", "개발", "--include", "개발자,엔지니어", "--exclude", "게임")
    for slug in story.BOARDS:
        world.add("greenhouse", "--slug", slug)
    world.collect()
    world.add("jumpit", "--category", story.CATEGORY)
    world.collect()
    with database.writing() as db:
        past.invent(db, day)
    for on_site, (stage, note) in story.MARKS.items():
        job_id = world.postings()[on_site]["job_id"]
        world.cli("job", "stage", job_id, stage)
        world.cli("job", "note", job_id, note or "메모")


def _routes(client):
    document = client.get("/openapi.json").json()
    for path, methods in sorted(document["paths"].items()):
        for method, operation in methods.items():
            body = re.search(r"schemas/(\w+)", json.dumps(operation.get("requestBody")))
            keys = document["components"]["schemas"][body[1]]["properties"] if body else ()
            names = [each["name"] for each in operation.get("parameters", ())]
            yield f"{method} {path}", dict.fromkeys([operation["operationId"], *names, *keys], 1)


def _answers(world):
    yield from _days(world)
    for command in _COMMANDS:
        yield command, json.loads(world.cli(*command.split(), "--json", status=None).out)
    with served() as client:
        yield from _routes(client)
        for path in _PATHS:
            yield path, client.get(path).json()
        for path in _TEXTS:
            text = client.get(path).text.replace("\r\n ", "").replace(str(client.base_url), "")
            anywhere = re.sub(r"[0-9a-f]{12,}|//\d\.\d\.\d//", "", text)
            yield path, sorted(map(str.strip, anywhere.splitlines()))


def test_the_demo_answers_as_it_was_recorded(world):
    answers = dict(_answers(world))
    if os.environ.get("RECORD"):
        lines = (json.dumps(each, ensure_ascii=False) + "\n" for each in answers.items())
        _RECORD.write_text("".join(lines), "utf-8")
    for name, recorded in map(json.loads, _RECORD.read_text("utf-8").splitlines()):
        assert as_released(answers[name], recorded) == recorded, name
