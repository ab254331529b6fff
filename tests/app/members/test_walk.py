"""Every route, feed, export and command, as a stranger, as another member and as the owner.

A route or a command that the tables here do not know fails the test.
"""

import re
import shlex
from contextlib import ExitStack

import pytest
import typer
from parsel import Selector

from jobcrawl.app import cli, server
from jobcrawl.app.web.guard import Access
from jobcrawl.demo.sites import Job
from tests.members import As

pytestmark = pytest.mark.long

OPEN, OWN, OWNERS = "anyone", "any account, for itself", "the owner"
LEAVES = "any account, and signs it out"
SOURCE = {"platform": "greenhouse", "slug": "hanbit"}
POSTING = {"title": "공고", "company": "한빛소프트랩"}
# By who may use it: each route with what it is sent.
ROUTES = {
    OPEN: {
        "GET /healthz": {},
        "GET /sw.js": {},
        "GET /sign-in": {},
        "POST /sign-in": {"name": "mina", "password": "a guess"},
        "GET /join": {"code": "a-guess"},
        "POST /join": {"code": "a-guess", "password": "a password"},
    },
    OWNERS: {
        "GET /metrics": {},
        "POST /settings/address": {"address": "https://jobs.example.com"},
        "GET /members": {},
        "POST /members": {"name": "friend"},
        "GET /members/{member_id}": {},
        "POST /members/{member_id}/reset": {},
        "POST /members/{member_id}/limits": {"sources": 9, "watches": 9},
        "GET /members/{member_id}/remove": {},
        "POST /members/{member_id}/remove": {},
        "GET /sources/{source_id}/permit": {},
        "POST /sources/{source_id}/permit": {"reason": "asked"},
        "POST /sources/{source_id}/allow": {"host": "jobs.hanbit.example"},
        "POST /sources/{source_id}/move": {"address": "https://jobs.lever.co/hanbit"},
        "POST /api/sources/{source_id}/accept": {},
        "POST /api/sources/{source_id}/move": {"url": "https://jobs.lever.co/hanbit"},
    },
    OWN: {
        **{
            f"GET {path}": {}
            for path in [
                "/",
                "/start",
                "/more",
                "/settings",
                "/settings/channels/{channel_id}/remove",
                "/openapi.json",
                "/watches",
                "/watches/new",
                "/watches/{watch_id}",
                "/watches/{watch_id}/remove",
                "/jobs/new",
                "/jobs/{job_id}",
                "/postings/{posting_id}",
                "/applications",
                "/applications/month",
                "/postings/{posting_id}/edit",
                "/postings/{posting_id}/remove",
                "/postings/{posting_id}/reopen",
                "/applications/import",
                "/applications/export.csv",
                "/insights",
                "/insights/roles",
                "/jobs/{job_id}/notes/{change}/remove",
                "/insights/skills",
                "/insights/counted",
                "/insights/paid",
                "/sources",
                "/sources/find",
                "/sources/lists",
                "/sources/{source_id}",
                "/runs",
                "/sources/{source_id}/remove",
                "/runs/{run_id}",
                "/account",
                "/account/data.json",
                "/account/remove",
                "/api/postings/{posting_id}",
                "/api/events",
                "/api/sources",
                "/api/runs",
                "/api/sources/{source_id}",
                "/api/employers",
                "/api/platforms",
                "/api/runs/{run_id}",
                "/api/platforms/{name}/categories",
                "/api/insights/companies",
                "/api/insights/roles",
                "/api/insights/skills",
                "/api/watches",
                "/api/watches/{watch_id}",
                "/api/applications",
                "/api/applications.csv",
                "/api/jobs/{job_id}",
                "/feeds/deadlines.ics",
                "/feeds/watches/{watch_id}.atom",
            ]
        },
        "POST /seen": {"jobs": 1, "up_to": 1000},
        "POST /seen/all": {"up_to": 1000},
        "GET /postings": {"status": "all", "counts": True},
        "GET /api/postings": {"status": "all"},
        "GET /insights/company": {"name": "한빛소프트랩"},
        "GET /insights/jobs": {"company": "한빛소프트랩"},
        "GET /api/insights/weeks": {"company": "한빛소프트랩"},
        "GET /sources/unfollow": {"kind": "large"},
        "GET /sources/new": {"platform": "jumpit"},
        "POST /language": {"language": "ko"},
        "GET /feeds/mine.ics": {},
        "POST /settings/channels/push": {"endpoint": "nonsense", "p256dh": "a", "auth": "b"},
        "POST /settings/channels/ntfy": {"topic": "not a topic"},
        "POST /settings/channels/dismiss": {},
        "POST /settings/hour": {"hour": 11},
        # Refused, so that no later step sends to a real service.
        "POST /settings/channels/email": {"address": "nonsense", "password": "pw"},
        "POST /settings/channels/telegram": {"token": "nonsense", "chat": "1"},
        "POST /settings/channels/url": {"url": "nonsense"},
        "POST /settings/channels/{channel_id}/test": {},
        "POST /settings/channels/{channel_id}/remove": {},
        "POST /watches": {"name": "w", "companies": "쉿회사mins"},
        "POST /watches/{watch_id}": {"name": "taken over"},
        "POST /watches/{watch_id}/remove": {},
        "POST /start": {"names": "토스", "watch": True},
        "GET /profile": {},
        "POST /profile": {"roles": "backend"},
        "POST /profile/resume": {"text": "백엔드 개발자"},
        "POST /profile/clear": {},
        "GET /api/profile": {},
        "PUT /api/profile": {"roles": ["hr"]},
        "DELETE /api/profile": {},
        "POST /jobs/new": POSTING,
        "POST /applications/import": {},
        "POST /applications/import/confirm": {
            "cells": '{{"": [[1, ["company", "title"]], [2, ["가람", "기획"]]]}}'
        },
        "POST /jobs/{job_id}/stage": {"stage": "withdrawn"},
        "POST /jobs/{job_id}/undo": {"change": "{change}"},
        "POST /jobs/{job_id}/notes": {"text": "mine"},
        "POST /jobs/{job_id}/notes/{change}/remove": {},
        "POST /jobs/{job_id}/next": {"when": "내일"},
        "POST /jobs/{job_id}/next/clear": {},
        "POST /jobs/{job_id}/dates/{date_id}": {"when": "모레"},
        "POST /jobs/{job_id}/dates/{date_id}/remove": {},
        "POST /jobs/{job_id}/application": {"when": "어제", "resume": "mine"},
        "POST /sources/find": {"text": "토스"},
        "POST /sources/follow": {"names": "토스"},
        "POST /sources": SOURCE,
        "POST /sources/collect": {},
        "POST /sources/{source_id}/rename": {"label": "renamed"},
        "POST /sources/{source_id}/{action}": {},
        "POST /sources/unfollow": {"kind": "large", "source_ids": "{source_id}"},
        "POST /sources/{source_id}/remove": {},
        "POST /api/postings": POSTING,
        "POST /api/postings/{posting_id}/close": {},
        "POST /api/postings/{posting_id}/reopen": {},
        "PATCH /api/postings/{posting_id}": POSTING,
        "DELETE /api/postings/{posting_id}": {},
        "POST /postings/{posting_id}/edit": POSTING,
        "POST /postings/{posting_id}/close": {},
        "POST /postings/{posting_id}/reopen": {},
        "POST /postings/{posting_id}/remove": {},
        "POST /api/sources": SOURCE,
        "POST /api/follow": {"names": ["토스"]},
        "POST /api/unfollow": {"list": "대기업"},
        "PATCH /api/sources/{source_id}": {"label": "renamed"},
        "POST /api/sources/{source_id}/disable": {},
        "POST /api/sources/{source_id}/enable": {},
        "POST /api/sources/{source_id}/collect": {},
        "DELETE /api/sources/{source_id}": {},
        "POST /api/watches": {"name": "v"},
        "PATCH /api/watches/{watch_id}": {"name": "taken over"},
        "DELETE /api/watches/{watch_id}": {},
        "PUT /api/jobs/{job_id}/stage": {"stage": "hidden"},
        "POST /api/jobs/{job_id}/notes": {"text": "mine"},
        "PUT /api/jobs/{job_id}/next": {"when": "내일"},
        "DELETE /api/jobs/{job_id}/next": {},
        "PUT /api/jobs/{job_id}/dates/{date_id}": {"when": "모레"},
        "DELETE /api/jobs/{job_id}/dates/{date_id}": {},
        "PUT /api/jobs/{job_id}/application": {"when": "어제", "resume": "mine"},
        "GET /api/resume-names": {},
        "POST /api/jobs/{job_id}/undo": {"change": "{change}"},
    },
    LEAVES: {
        "POST /account/token": {},
        "POST /account/password": {"password": "a password"},
        "POST /sign-out": {},
        "POST /account/sign-out": {},
        "POST /account/remove": {},
    },
}
COMMANDS = {
    OWNERS: """
        demo; serve; token; up; tick; node; archive --before 2026; service install; service remove;
        db upgrade; db url; db shell; db stop; db backup FILE; db restore FILE;
        user add friend; user list; user reset mina; user token mina; user limit mina --sources 0;
        user export mina; user remove mina --yes; alias add 가나 다라; alias remove 가나;
        posting link {posting_id} 1; posting unlink {posting_id}; source accept {source_id};
        source move {source_id} https://jobs.lever.co/hanbit; source evidence {source_id};
        platform permit wanted --reason asked; platform revoke wanted; platform check greenhouse;
        platform downtime add lever --from "sat 15:00" --until 19:00; platform downtime remove 1
    """,
    OWN: """
        jobs --status all --json; jobs --company 쉿회사mins; postings --status all --json;
        events --json; events --job {job_id}; posting show {posting_id} --json; alias list;
        job show {job_id} --json; job list --json; job list --csv -; employers 토스; status --json;
        runs --json; digest --json; digest --days 7; digest --send; channel list --json;
        insights companies --json; insights roles --json; insights skills --json;
        export --status all --body; export --events; export --format ics; export --format jsonl;
        watch list --json; watch show {watch_id}; source list --json; source list --csv;
        source show {source_id} --json; source detect https://jobs.lever.co/hanbit;
        platform list --json; platform categories jumpit; platform replies FILE lever;
        platform downtime list; channel test {channel_id}; channel add nonsense;
        channel remove {channel_id}; watch add w; watch edit {watch_id} --rename other;
        watch remove {watch_id}; job save {job_id}; job apply {job_id}; job hide {job_id};
        job clear {job_id}; job stage {job_id} offer; job note {job_id} mine;
        job next {job_id} 내일; job undo {job_id} --change {change}; posting add --title 공고;
        job next {job_id} --remove {date_id}; job resumes; posting reopen {posting_id};
        posting edit {posting_id} --title 고침; posting remove {posting_id} --yes;
        job next {job_id} --remove {date_id}; job resumes; job import FILE; job export -;
        posting close {posting_id}; follow 토스; unfollow 대기업; source import FILE;
        source add greenhouse --slug hanbit; source edit {source_id} --label renamed;
        source collect {source_id}; source disable {source_id}; source enable {source_id};
        profile show; profile set --role hr; jobs --sort fit --status all --json; profile clear;
        source remove {source_id} --yes; run
    """,
}


def commands_for(who):
    return [each.strip() for each in COMMANDS[who].split(";")]


def test_the_tables_know_every_route_and_command():
    def routes_of(router, prefix=""):
        for route in router.routes:
            if inner := getattr(route, "original_router", None):
                yield from routes_of(inner, prefix + route.include_context.prefix)
            for method in getattr(route, "methods", set()) - {"HEAD"}:
                yield f"{method} {prefix}{route.path}"

    def commands_of(command, name):
        inner = getattr(command, "commands", {})
        yield from [name] if not inner else ()
        for word, each in inner.items():
            yield from commands_of(each, f"{name} {word}")

    served = set(routes_of(server.create_app(Access(frozenset()))))
    assert served == {route for those in ROUTES.values() for route in those}
    root, walked = typer.main.get_group(cli.app), (*commands_for(OWN), *commands_for(OWNERS))
    every = [
        each for name in cli.COMMANDS for each in commands_of(root.get_command(None, name), name)
    ]
    assert len(every) > 70
    assert [name for name in every if not any(f"{w} ".startswith(f"{name} ") for w in walked)] == []


def settle_in(who, scene, name):
    """Everything personal says 쉿. Returns the ids of what is shared, and of what is not."""
    scene.company_site.boards[name] = [Job(7, f"쉿공고{name}", f"쉿고용주{name}")]
    who.cli("source", "add", "greenhouse", "--slug", "hanbit")
    own_source = who.add("greenhouse", "--slug", name)
    scene.world.collect()
    shared = who.postings()["1"]
    who.cli("source", "edit", shared["source_id"], "--label", f"쉿이름{name}")
    who.cli("watch", "add", f"쉿조건{name}", "--exclude", f"쉿낱말{name}")
    who.cli("profile", "set", "--word", f"쉿분야{name}")
    who.cli("channel", "add", f"{scene.hook.url}/{name}")
    details = ("--title", f"쉿자리{name}", "--company", f"쉿회사{name}", "--deadline", "D-2")
    by_hand = who.json("posting", "add", *details, "--body", f"쉿본문{name}")
    who.cli(
        "posting",
        "add",
        "--title",
        shared["title"],
        "--company",
        shared["company"],
        "--body",
        f"쉿사본{name}",
    )
    ids = []
    for posting, source_id in ((shared, shared["source_id"]), (by_hand, own_source)):
        who.cli("job", "apply", posting["job_id"], "--on", "어제", "--resume", f"쉿이력서{name}")
        dated = who.json("job", "next", posting["job_id"], "내일", "--what", f"쉿면접{name}")
        [note] = who.json("job", "note", posting["job_id"], f"쉿메모{name}")["notes"]
        ids.append(
            {
                "job_id": posting["job_id"],
                "posting_id": posting["id"],
                "change": note["change"],
                "date_id": dated["dates"][0]["id"],
                "source_id": source_id,
                "run_id": who.json("runs", "--source", source_id)[0]["id"],
                "watch_id": who.json("watch", "list")[0]["id"],
                "channel_id": who.json("channel", "list")[0]["id"],
                "member_id": 2,
                "name": "jumpit",
                "action": "disable",
            }
        )
    return ids


class Home:
    """The owner and mina, with all that an account can have, and jun, who follows one source."""

    def __init__(self, scene):
        self.world = world = scene.world
        scene.company.append(Job(1, "서버 개발자"))
        self.mina, self.jun = As(world, "mina"), As(world, "jun")
        self.ids = {
            "owner": settle_in(world, scene, "owner"),
            "mina": settle_in(self.mina, scene, "mina"),
        }
        self.jun.cli("source", "add", "greenhouse", "--slug", "hanbit")

    def data_of(self, *names):
        return [self.world.cli("user", "export", name).out for name in names]


@pytest.fixture
def home(scene):
    return Home(scene)


def send(client, route, values, ids):
    method, path = route.format(**ids).split()
    values = {k: v.format(**ids) if isinstance(v, str) else v for k, v in values.items()}
    place = "params" if method == "GET" else "json" if path.startswith("/api/") else "data"
    return client.request(method, path, **({place: values} if values else {}))


def secrets_in(text, *names):
    """The operator sees which sites are crawled, and so their postings' words, but no more."""
    return set(re.findall(rf"쉿\w+(?:{'|'.join(names)})", text))


def test_a_stranger_reaches_nothing(home, stranger):
    before = home.data_of("owner", "mina")
    for who, routes in ROUTES.items():
        for route, values in routes.items():
            for ids in (*home.ids["owner"], *home.ids["mina"]):
                reply = send(stranger, route, values, ids)
                assert who == OPEN or reply.status_code == 401, route
                assert not secrets_in(reply.text, "owner", "mina"), route
    assert home.data_of("owner", "mina") == before


def test_a_member_reaches_nothing_of_another(home, client):
    before, statuses = home.data_of("owner", "mina"), {}
    with ExitStack() as stack:
        jun = stack.enter_context(home.jun.client(client.base_url))
        for who, routes in ROUTES.items():
            for route, values in routes.items():
                for ids in (*home.ids["owner"], *home.ids["mina"]):
                    reply = send(jun, route, values, ids)
                    statuses.setdefault(route, set()).add(reply.status_code)
                    assert not secrets_in(reply.text, "owner", "mina"), route
                    assert reply.status_code < 500, route
                    assert who != OWNERS or reply.status_code in (403, 404), route
                    if who == LEAVES:
                        break
                if who == LEAVES and "remove" not in route:
                    jun = stack.enter_context(home.jun.client(client.base_url))
                if route.endswith("/sources/{source_id}/remove") and route.startswith("POST"):
                    home.jun.cli("source", "add", "greenhouse", "--slug", "hanbit")
    assert [route for route in ROUTES[OWNERS] if 403 not in statuses[route]] == []
    assert [route for route in ROUTES[OWN] if statuses[route] & {401, 403, 405}] == []
    assert home.data_of("owner", "mina") == before
    assert [each["name"] for each in home.world.json("user", "list")] == ["owner", "mina"]


def test_the_owner_sees_members_and_load_and_nothing_that_they_wrote(home, client):
    before, shown = home.data_of("mina"), set()
    pages = {route: values for route, values in ROUTES[OWNERS].items() if route.startswith("GET")}
    for route, values in (pages | ROUTES[OWN]).items():
        for ids in home.ids["mina"]:
            reply = send(client, route, values, ids)
            assert reply.status_code < 500, route
            shown |= secrets_in(reply.text, "mina")
    assert shown == {"쉿고용주mina"}  # The company whose site is crawled for her.
    assert home.data_of("mina") == before


def test_a_feeds_key_opens_that_feed_of_that_account_alone(home, client, stranger):
    def feeds_of(browser):
        pages = "".join(browser.get(path).text for path in ("/watches", "/settings"))
        return Selector(pages).css("input[value*='/feeds/']::attr(value)").getall()

    with home.mina.client(client.base_url) as hers:
        feeds = {"owner": feeds_of(client), "mina": feeds_of(hers)}
    for name, other in (("owner", "mina"), ("mina", "owner")):
        assert len(feeds[name]) >= 3
        for url in feeds[name]:
            text = stranger.get(url).raise_for_status().text.replace("\r\n ", "")
            assert not secrets_in(text, other)
            assert (f"쉿자리{name}" in text) != ("watch" in url), url
            address, _, key = url.partition("key=")
            keys = {each.partition("key=")[2] for those in feeds.values() for each in those}
            forged = {f"3-{key.rpartition('-')[2]}", key.rpartition("-")[2], f"1-{key}"}
            for wrong in (keys | forged) - {key}:
                reply = stranger.get(f"{address}key={wrong}")
                assert reply.status_code == 401 or not secrets_in(reply.text, name), (url, wrong)


def test_a_members_commands_reach_nothing_of_another(home):
    before, file = home.data_of("owner", "mina"), home.world.folder / "file"
    file.write_text("https://job-boards.greenhouse.io/hanbit")
    for who in COMMANDS:
        for command in commands_for(who):
            for ids in (*home.ids["owner"], *home.ids["mina"])[: 4 if "{" in command else 1]:
                words = shlex.split(command.format(**ids).replace("FILE", str(file)))
                outcome = home.jun.cli(*words, status=None)
                assert not secrets_in(outcome.out + outcome.err, "owner", "mina"), command
                if who == OWNERS:
                    assert outcome.status == 2, command
                    assert re.search("only the owner|there is no source", outcome.err), command
                else:
                    assert not re.search("only the owner|Usage:", outcome.err), command
    assert home.data_of("owner", "mina") == before
