"""Where a digest's and a calendar's jobs lead, and what a digest never asks of its reader."""

import re
from datetime import date

import pytest
from icalendar import Calendar
from parsel import Selector

from jobcrawl.app import acting
from jobcrawl.app.digest import layout
from jobcrawl.app.digest.rules.digest import Digest
from jobcrawl.app.digest.rules.troubles import Trouble
from jobcrawl.demo.sites import Job
from jobcrawl.domain.errors import Cause, wordings
from jobcrawl.domain.sources.state import State

POSTING = "https://job-boards.greenhouse.io/hanbit/jobs/"


@pytest.mark.parametrize("pages", ["", "https://jobs.example.com"])
def test_a_job_that_was_taken_down_never_links_to_its_posting(scene, pages):
    world = scene.world
    world.setenv("JOBCRAWL_PUBLIC_URL", pages)
    scene.company += [Job(1, "내려간 공고"), Job(3, "남은 공고", deadline=scene.in_days(30))]
    scene.begin()
    job_id = world.posting(1)["job_id"]
    world.cli("job", "apply", job_id)
    world.cli("job", "next", job_id, scene.in_days(6).isoformat())
    scene.send()
    scene.company[1] = Job(2, "새 공고")
    lines = []
    for _ in range(5):
        world.next_day()
        lines += scene.send()
    gone, reminder = (each for each in lines if "내려간 공고" in each)
    [new] = (each for each in lines if "새 공고" in each)
    written = world.cli("export", "--format", "ics").out.replace("\r\n ", "")
    assert f"{POSTING}1" not in gone + reminder + written
    if pages:
        assert all(f"{pages}/jobs/{job_id}" in each for each in (gone, reminder, written))
        assert new.endswith(f"{pages}/jobs/{world.posting(2)['job_id']}")
    else:
        assert new.endswith(f"{POSTING}2")
        assert f"URL:{POSTING}3" in written


def test_my_calendar_holds_my_jobs_alone_and_a_watchs_opens_for_a_friend(scene, client, stranger):
    world = scene.world
    scene.company += [Job(n, f"공고 {n}", deadline=scene.in_days(9)) for n in (1, 2)]
    scene.begin()
    world.cli("watch", "add", "모두")
    world.cli("job", "save", job_id := world.posting(1)["job_id"])

    def links(path):
        feeds = Selector(client.get(path).text).css("input[value*='.ics']::attr(value)").getall()
        return [[e["url"] for e in Calendar.from_ical(stranger.get(f).text).events] for f in feeds]

    mine, every = links("/settings")
    assert (mine, len(every)) == ([client.base_url.join(f"/jobs/{job_id}")], 2)
    assert links("/watches") == [[f"{POSTING}1", f"{POSTING}2"], mine]


def _told(cause):
    trouble = Trouble(State.HELD, 1, "greenhouse", "한빛", cause, "한빛", cause, is_holding=True)
    news = Digest(date=date(2026, 3, 2), sources=1, collected=0, broken=0, trouble=[trouble])
    return "\n".join(layout.as_text(news, for_channel=True))


def test_no_trouble_brings_a_command_or_a_variable_to_a_channel():
    blanks = re.findall(r"%\((\w+)\)", str(wordings()))
    values = dict.fromkeys(blanks, "2026-03-02") | {"detail": "set SITE_KEY", "text": "x"}
    for cause in (
        *(Cause(code, **values) for code in wordings()),
        "set JOBCRAWL_PLUG_KEY",
        "run jobcrawl source edit 1 --slug x",
    ):
        assert not re.search(r"_KEY|JOBCRAWL_|`|｀|jobcrawl source| --", _told(cause))


def test_a_member_is_not_asked_for_the_owners_decisions():
    for cause in (
        Cause("move_in_doubt", missing=3, among=4),
        Cause("redirect_to_own_domain", url="u", host="example.com", source_id=1),
    ):
        assert len(re.findall("decide|you close|allow it", _told(cause))) == 2
        with acting.acting_as(2):
            assert not re.search("decide|you close|allow it", _told(cause))
