"""A site changes its layout, through real crawls. benchmarks/redesigns tries every platform."""

import inspect
import json
from dataclasses import replace
from importlib import import_module
from pathlib import Path

import pytest
from scrapy.http import TextResponse

from benchmarks.redesigns.__main__ import jobs_on
from benchmarks.redesigns.changes import Change, Redesigned, named
from jobcrawl import platforms
from jobcrawl.app.digest.rules.troubles import standing_troubles, troubles_to_tell
from jobcrawl.crawl.repairs.documents import documents_in
from jobcrawl.crawl.repairs.usual import has_lost_one
from jobcrawl.store import database, sources
from tests.chromium import require_chromium

RECASED = named("all keys re-cased, or classes renamed")
WRAPPED = named("list wrapped")


class Followed:
    """One source, read once as its spider expects it."""

    def __init__(self, world, platform, jobs=None):
        self.world, self.sites = world, import_module(f"tests.sites.{platform}")
        world.add(platform, *(f"--{key}={value}" for key, value in self.sites.SOURCE.items()))
        world.server.sites = [self.sites.site(jobs or jobs_on(0))]
        world.collect()

    def day(self, jobs, change=None, **site):
        self.world.server.sites = [Redesigned(self.sites.site(jobs, **site), change)]
        self.world.server.hits.clear()
        return self.world.next_day()

    def findings(self):
        found = json.loads(self.world.cli("status", "--json", status=None).out)
        return {each["kind"]: each["cause"] for each in found}


def new(*ids):
    return [("discovered", str(each)) for each in ids]


def rows_changed(change):
    return Change("", lambda it: it.each(change))


def renamed(**names):
    return rows_changed(lambda row: {names.get(key, key): value for key, value in row.items()})


@pytest.mark.parametrize("platform", ["greenhouse", "naver", "jobkorea"])
def test_a_repair_holds_on_every_page_and_day_until_the_site_changes_back(world, platform):
    site = Followed(world, platform)
    assert site.day(jobs_on(1), RECASED) == new(71016, 71017)
    asked = [(hit.host, hit.target, hit.body) for hit in world.hits]
    assert len(asked) == len(set(asked))
    posting = world.postings()["71016"]
    assert (posting["title"], posting["deadline_at"][:10]) == ("신규 개발자 모집 16", "2026-04-17")
    assert "→" in site.findings()["repaired"]

    assert site.day(jobs_on(2), RECASED) == [("closed", "71000"), *new(71018, 71019)]
    assert site.day(jobs_on(3)) == [("closed", "71001"), *new(71020, 71021)]
    assert "repaired" not in site.findings()


def test_a_repair_is_told_once_and_status_has_the_change_that_the_spider_needs(world):
    site = Followed(world.without_crawls(), "greenhouse")
    site.day(jobs_on(1), renamed(title="name"))
    assert site.findings()["repaired"].endswith("the spider needs: title → name")
    assert "new design" in world.cli("digest").out
    with database.reading() as db:
        told = standing_troubles(sources.active(db), [], [])
    site.day(jobs_on(2), renamed(title="name"))
    with database.reading() as db:
        assert troubles_to_tell(sources.active(db), told, ()) == []
    assert "new design" not in world.cli("digest").out


def test_a_place_and_a_deadline_that_silently_go_empty_are_found(world):
    site = Followed(world.without_crawls(), "greenhouse")
    change = renamed(location="office", application_deadline="closes")
    assert site.day(jobs_on(1), change) == new(71016, 71017)
    posting = world.postings()["71016"]
    assert (posting["location"], posting["deadline_at"][:10]) == ("서울 강남구", "2026-04-17")


def test_a_repaired_site_still_has_real_changes_and_may_change_again(world):
    site = Followed(world.without_crawls(), "greenhouse")
    site.day(jobs_on(1), renamed(title="name"))
    jobs = [replace(it, location="제주") if it.id == 71005 else it for it in jobs_on(1)]
    events = site.day(jobs, renamed(title="name", location="office"))
    assert events == [("changed", "71005"), ("closed", "71000")]
    assert world.postings()["71005"]["location"] == "제주"


def test_nothing_closes_without_a_declared_total(world):
    site = Followed(world.without_crawls(), "lotte")
    for day in (1, 2, 3):
        assert {kind for kind, _ in site.day(jobs_on(day), RECASED)} == {"discovered"}
    assert world.last_run()["coverage"] == "truncated"


def test_a_total_that_moved_still_shows_a_short_list(world):
    site = Followed(world.without_crawls(), "greenhouse")
    moved = Change("", lambda it: {"jobs": it.rows, "count": it.root["meta"]["total"]})
    for _ in range(2):
        assert site.day(jobs_on(0)[2:], moved, total=16) == []
    assert site.findings()["repaired"].endswith("meta.total → count")


def test_old_deadlines_kept_beside_new_ones_are_no_repair(world):
    site = Followed(world.without_crawls(), "greenhouse")
    later = {"application_deadline": "2026-06-01T09:00:00+09:00"}
    extended = rows_changed(lambda row: row | later | {"was": row["application_deadline"]})
    assert {kind for kind, _ in site.day(jobs_on(0), extended)} == {"changed"}
    assert "repaired" not in site.findings()


@pytest.mark.parametrize(
    ("jobs", "change", "said"),
    [
        (jobs_on(1), named("two titles that differ on new rows"), "title may now be title_ or zz"),
        (
            jobs_on(1),
            named("another company's list"),
            "no list at jobs; it has the keys JOBS, META",
        ),
        (jobs_on(1), named("a block page"), "block page"),
        (jobs_on(1)[:10], WRAPPED, "gives back 8 of 16 open postings"),
    ],
)
def test_in_doubt_it_stays_broken(world, jobs, change, said):
    site = Followed(world.without_crawls(), "greenhouse")
    assert site.day(jobs, change) == []
    assert said in world.last_run()["error"]


def test_each_affiliate_of_a_group_proves_its_own_repair_though_page_one_is_all_new(world):
    def jobs(day):
        return [replace(it, company="가나다" if it.id % 2 else "라마바") for it in jobs_on(day)]

    world.without_crawls()
    world.add("kt", "--slug=가나다")
    site = Followed(world, "kt", jobs(0))
    assert site.day(jobs(1), WRAPPED) == new(71016, 71017, 71017)
    assert all("by a repair" in each["last_error"] for each in world.json("source", "list"))


@pytest.mark.parametrize(
    ("platform", "change", "said"),
    [
        (
            "lever",
            renamed(text="name"),
            "no title was found at `text`; the row has the keys id, name",
        ),
        ("lever", renamed(id="key"), "no id was found at `id`; the row has the keys key, text"),
        (
            "samsung",
            named("title renamed"),
            "at `h3.title`; the row has the classes btnScrap, company",
        ),
    ],
)
def test_two_postings_prove_nothing_and_the_error_names_the_path(world, platform, change, said):
    site = Followed(world.without_crawls(), platform, jobs_on(0)[:2])
    assert site.day(jobs_on(0)[:2], change) == []
    assert said in world.last_run()["error"]


def test_a_renamed_table_keeps_the_heading_that_its_spider_knows_it_by(world):
    site = Followed(world.without_crawls(), "alio")
    assert site.day(jobs_on(1), RECASED) == new(71016, 71017)


def test_a_table_that_became_boxes_gets_its_heading_back(world):
    site = Followed(world.without_crawls(), "alio")
    boxes = named("wrapped and re-cased, or all tags changed")
    assert site.day(jobs_on(1), boxes) == new(71016, 71017)
    assert world.postings()["71016"]["title"] == "신규 개발자 모집 16"
    assert site.day(jobs_on(2), boxes) == new(71018, 71019)


def test_a_table_under_another_heading_is_not_given_the_old_one(world):
    site = Followed(world.without_crawls(), "alio")
    other = replace(RECASED, text=lambda text: text.replace("채용제목", "지난 공고"))
    assert site.day(jobs_on(1), other) == []
    assert "the page has no //table" in world.last_run()["error"]


def test_a_place_that_fitted_by_chance_is_ruled_out_by_the_known_postings(world):
    """For one day the list's count, which each row repeats, is also its closing hour: 17."""
    site = Followed(world.without_crawls(), "cj")
    assert site.day(jobs_on(1), RECASED) == new(71016, 71017)
    assert site.day(jobs_on(2), RECASED) == new(71018, 71019)
    assert world.postings()["71019"]["deadline_at"].startswith("2026-04-20T17:00")


def test_a_rival_that_the_known_postings_still_bear_out_keeps_a_later_day_in_doubt(world):
    site = Followed(world.without_crawls(), "greenhouse")
    change = named("two titles that differ on new rows")
    site.day(jobs_on(0), change)
    assert "repaired" in site.findings()
    assert site.day(jobs_on(1), change) == []
    assert "title may now be title_ or zz" in world.last_run()["error"]


@pytest.mark.parametrize(
    ("key", "field", "value"),
    [
        ("addresses", "location", "서울 강남구"),
        ("ends_at", "deadline_at", "2026-04-17T23:59:59+09:00"),
    ],
)
def test_a_list_of_what_is_recent_that_lacks_a_field_is_read_whole_at_once(
    world, key, field, value
):
    site = Followed(world.without_crawls(), "remember")
    # Only rows that are new are recent, and one of them is always open.
    jobs = [it for it in jobs_on(2) if it.id not in (71017, 71019)]
    assert site.day(jobs, renamed(**{key: "other"})) == new(71016, 71018)
    assert world.postings()["71016"][field] == value
    assert key in site.findings()["repaired"]

    assert site.day([*jobs_on(3)[:2], *jobs], renamed(**{key: "other"}))[-2:] == new(71020, 71021)
    site.day([*jobs_on(3)[:2], *jobs], renamed(**{key: "other"}))
    assert world.last_run()["coverage"] == "incremental"


@pytest.mark.parametrize("is_repairable", [True, False])
def test_a_field_that_no_repair_brings_back_to_what_is_recent_is_told_that_day(
    world, monkeypatch, is_repairable
):
    monkeypatch.setattr(platforms.get("remember"), "is_repairable", is_repairable)
    site = Followed(world.without_crawls(), "remember")
    in_words = rows_changed(lambda row: row | {"min_experience": "몇 년"})
    jobs = [*jobs_on(1)[:2], *jobs_on(0)]
    assert site.day(jobs, in_words) == new(71016, 71017)
    assert site.findings()["field_lost"].startswith("career was always read")

    site.day(jobs, in_words)
    assert (world.last_run()["coverage"], len(world.hits)) == ("incremental", 1)


def rekeyed(text):
    return text.replace('"contents"', '"html"').replace('"total_count"', '"count"')


@pytest.mark.parametrize(
    "change",
    [RECASED, Change("", text=rekeyed), Change("", text=lambda text: f'{{"data": {text}}}')],
    ids=["classes", "keys", "wrapped"],
)
def test_a_list_of_html_inside_json_is_repaired_with_its_total(world, change):
    site = Followed(world.without_crawls(), "saramin")
    assert site.day(jobs_on(1), change) == new(71016, 71017)
    assert site.day(jobs_on(2), change) == [("closed", "71000"), *new(71018, 71019)]
    assert world.postings()["71019"]["deadline_at"].startswith("2026-04-20")
    assert "repaired" in site.findings()


def test_every_spider_that_declares_paths_is_repairable_and_so_in_the_benchmark():
    def declares_paths(spider):
        file = Path(inspect.getfile(spider))
        files = file.parent.glob("*.py") if file.stem == "__init__" else [file]
        return any("api.Fields(" in each.read_text() for each in files)

    every = platforms.every()
    assert list(filter(declares_paths, every)) == [each for each in every if each.is_repairable]


def test_a_list_that_a_browser_waits_for_in_vain_is_repaired(world):
    require_chromium()
    site = Followed(world, "surfit", jobs_on(0)[:4])
    jobs = [jobs_on(1)[0], *jobs_on(0)[:4]]
    assert site.day(jobs, named("title renamed")) == new(71017)
    assert world.postings()["71017"]["title"] == "신규 개발자 모집 17"
    assert "span.post-title →" in site.findings()["repaired"]

    assert site.day(jobs, named("a block page")) == []
    assert "never showed span.post-title" in world.last_run()["error"]


@pytest.mark.parametrize(
    ("share", "rows", "is_lost"), [(1, 1, True), (0.6, 1, False), (0.6, 2, False), (0.6, 3, True)]
)
def test_a_few_new_rows_may_lack_by_chance_what_many_rows_lack(share, rows, is_lost):
    assert has_lost_one({"education": share}, [{"title"}] * rows) is is_lost


def test_html_inside_json_with_half_a_character_leaves_the_json():
    body = r'{"jobs": [{"id": 1}], "banner": "<p>\ud83d</p>"}'
    assert "json" in documents_in(TextResponse("https://example.com", body=body.encode()))
