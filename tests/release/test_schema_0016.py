"""What the release with schema 0016 stored opens whole, as a home and as a backup."""

import psycopg
import pytest

from jobcrawl.app.accounts import view
from jobcrawl.app.search.rules.criteria import Criteria, Search
from jobcrawl.app.search.service import searching
from jobcrawl.store import address, database, jobs, schema
from tests.release.released import released_home
from tests.running import sql

BOARD = "boards-api.greenhouse.io/v1/boards/hanbit/jobs"


@pytest.fixture(params=["home", "backup"])
def release(request, plain_world):
    with released_home(plain_world, "0016") as release:
        if request.param == "backup":
            request.getfixturevalue("database_url")
            plain_world.cli("db", "restore", release.folder / "backup.dump")
            sql(f"UPDATE channels SET url = '{release.hook.url}'")  # Its port is new each time.
        yield release


def test_it_opens_whole(release):
    world = release.world
    release.assert_is_whole()
    release.assert_feeds_keep_their_ids()
    with database.reading() as db:
        assert schema.current_revision(db) == schema.known_revisions()[-1]
    marked = world.json("job", "list") + world.json("job", "list", "--stage", "hidden")
    assert {
        each["title"]: (each["stage"], each["next_at"], [note["text"] for note in each["notes"]])
        for each in marked
    } == {
        "백엔드 개발자": (
            "interview",
            "2026-03-06T14:00:00+09:00",
            ["추천인: 김하나\n연봉은 '협의'"],
        ),
        "임베디드 개발자": ("applied", None, ["과제 제출함"]),  # Its source was removed.
        "데이터 엔지니어": ("saved", None, []),
        "영업 개발자": ("hidden", None, []),
    }
    assert [each["name"] for each in world.json("watch", "list")] == ["개발", "마루"]
    assert [each["name"] for each in world.json("status") if each["kind"] == "idle_watch"] == [
        "마루"
    ]


def test_its_jobs_are_sorted_by_the_ages_that_they_show(release):
    world = release.world
    listed = [job["job_id"] for job in world.json("jobs")]
    with database.reading() as db:
        ages = jobs.ages(db, listed)
    days = [ages[job_id].since for job_id in listed]
    assert days == sorted(days, reverse=True)
    copied = "SELECT job_id FROM postings WHERE rank_in_job > 0"
    copies = sql(f"SELECT count(*) FROM postings WHERE job_id IN ({copied})")
    assert sql("SELECT count(*) FROM job_dates") == copies > 0
    assert sql("SELECT count(likeness) FROM open_postings") > 0


def test_an_application_whose_source_it_had_removed_ends_once_that_is_added_again(release):
    world, maru = release.world, release.replies[BOARD.replace("hanbit", "maru")]
    world.add("greenhouse", "--slug", "maru")
    world.collect()
    assert "임베디드 개발자" not in release.send()
    maru.update(jobs=maru["jobs"][1:], meta={"total": 1})
    world.next_day()
    world.next_day()
    assert "임베디드 개발자" in release.send()
    assert world.posting("3:40")["status"] == "closed"


def test_its_mornings_go_on_where_they_stopped(release):
    world = release.world
    rows = {row["id"]: row for row in release.replies[BOARD]["jobs"]}
    assert release.send() == set()

    rows[14]["application_deadline"] = "2026-04-04T09:59:59-05:00"
    assert world.next_day() == [("closed", "13")]  # Its second miss.
    assert world.posting(14)["deadline_state"] == "open_ended"
    # The channel was told of the one, and the other's interview is tomorrow.
    assert release.send() == {"QA 엔지니어", "백엔드 개발자"}
    assert release.send() == set()

    rows[14]["application_deadline"] = "2026-04-05T09:59:59-05:00"
    rows[12]["location"] = {"name": "부산 해운대구"}
    assert world.next_day() == [("changed", "12")]  # Hidden, and so not told.
    assert release.send() == {"데이터 엔지니어"}  # Three days to its deadline.
    assert world.posting("3:40")["status"] == "open"


def test_a_view_of_the_users_own_outlasts_the_migrations(plain_world):
    with released_home(plain_world, "0016"):
        with psycopg.connect(address.database_url()) as db:
            db.execute("CREATE VIEW mine AS SELECT title, roles, body_text FROM report_postings")
            before = sorted(db.execute("SELECT * FROM mine"), key=str)
        with database.reading() as db:
            assert sorted(map(tuple, db.exec_driver_sql("SELECT * FROM mine")), key=str) == before


def test_each_channel_keeps_the_first_matches_that_it_has_yet_to_hear_of(plain_world):
    """Two sequences become one, under a clock that gives them all the same time."""
    with released_home(plain_world, "0016") as release:
        with psycopg.connect(release.url) as db:
            ids = [row[0] for row in db.execute("SELECT DISTINCT posting_id FROM watch_matches")]
            db.execute(f"""
                TRUNCATE late_matches, rule_matches;
                INSERT INTO late_matches VALUES (1, {ids[0]}, now()), (2, {ids[1]}, now());
                INSERT INTO rule_matches VALUES (1, {ids[2]}, now()), (2, {ids[3]}, now());
                UPDATE channels SET late_match_id = 1, rule_match_id = 0;
                INSERT INTO channels (
                    id, url, service, masked_url, event_id, late_match_id, rule_match_id, read_at
                ) VALUES (9, '', '', '', 0, 2, 1, now())
            """)
        with database.reading() as db:
            unread = db.exec_driver_sql("""
                SELECT c.id, posting_id, change FROM channels c JOIN watch_matches m
                ON m.id > match_id
            """)
            assert set(map(tuple, unread)) == {
                *((1, ids[1], "text"), (1, ids[2], "rule"), (1, ids[3], "rule")),
                (9, ids[3], "rule"),
            }


@pytest.mark.parametrize(
    ("stored", "words", "code"),
    [
        ("cause:text?text=set+JOBCRAWL_WORK24_KEY+to", "set JOBCRAWL_WORK24_KEY to", "no_key"),
        ("page 1 has no posting at li+a: 5%&", "page 1 has no posting at li+a: 5%&", "no_links"),
    ],
)
def test_an_error_that_was_stored_in_words_gets_its_code(plain_world, stored, words, code):
    with released_home(plain_world, "0016") as release:
        with psycopg.connect(release.url) as db:
            db.execute("UPDATE sources SET last_error = %s", [stored])
        source = plain_world.json("source", "list")[0]
    assert (source["last_error"], source["last_error_code"]) == (words, code)


def test_its_postings_get_their_employers_kinds(plain_world):
    with released_home(plain_world, "0016") as release:
        sql("UPDATE postings SET company = '(주)국민은행'")
        jobs = release.world.json("jobs")
        assert {tuple(job["employer_kinds"]) for job in jobs} == {("large", "finance")}
        assert release.world.json("jobs", "--employer-kind", "금융권") == jobs


def test_the_facts_of_its_revisions_are_kept(plain_world):
    facts = "SELECT id, places, roles, career_min, arrangement FROM {} ORDER BY id"
    with released_home(plain_world, "0016") as release:
        with psycopg.connect(release.url) as db:
            released = db.execute(facts.format("revisions")).fetchall()
        plain_world.cli("db", "upgrade")
        with psycopg.connect(release.url) as db:
            kept = db.execute(facts.format("archive.revision_facts")).fetchall()
    assert released
    assert [row for row in kept if row in released] == released


def test_its_postings_are_no_pictures_and_have_nothing_more_to_say_yet(release):
    postings = release.world.json("postings", "--status", "all")
    assert {(each["education"], each["is_picture"]) for each in postings} == {(None, False)}
    assert release.world.json("posting", "show", postings[0]["id"])["machine_text"] is None


def test_its_postings_have_carried_nothing_over_and_none_has_a_value_on_hold(release):
    release.world.cli("db", "upgrade")
    for table in ("postings", "revisions", "archive.postings_2025"):
        assert sql(f"SELECT count(*) > 0 AND count(carried_fields) = 0 FROM {table}")
    assert sql("SELECT count(*) FROM held_values") == 0


def test_its_sources_can_move(release):
    world = release.world
    (old, *_) = (each for each in world.json("source", "list") if each["slug"] == "hanbit")
    assert (old["moved_to"], old["stands_in_for"]) == (None, None)
    jobs = world.json("jobs")
    world.cli("source", "move", old["id"], "https://jobs.lever.co/hanbit")
    assert world.source(old["id"])["status"] == "disabled"
    assert world.json("jobs") == jobs


def test_a_lone_amount_of_a_job_board_becomes_a_fixed_pay(plain_world):
    with released_home(plain_world, "0016") as release:
        with psycopg.connect(release.url) as db:
            db.execute(
                "UPDATE postings SET pay_min = 36000000, pay_max = NULL, pay_currency = 'KRW',"
                " pay_period = 'year' WHERE NOT manual"
            )
            db.execute("UPDATE sources SET platform = 'saramin' WHERE platform = 'jumpit'")
        world = release.world
        postings = [each for each in world.postings().values() if each["pay_min"]]
        assert {(each["platform"], each["pay_max"]) for each in postings} == {
            ("saramin", 36_000_000),
            ("greenhouse", None),
        }
        assert "saramin" in {job["platform"] for job in world.json("jobs", "--min-pay", 3600)}
        assert "saramin" not in {job["platform"] for job in world.json("jobs", "--min-pay", 4000)}


def test_a_date_that_replaced_another_stays_alone_and_is_not_told_again(plain_world):
    with released_home(plain_world, "0016") as release:
        with psycopg.connect(release.url) as db:
            [(job,)] = db.execute("""
                INSERT INTO mark_changes (job_id, step, at, kind, text, next_at, next_day_only)
                SELECT job_id, 900, at, kind, '미룬 면접', next_at + '1 hour', false
                FROM mark_changes WHERE kind = 'next' RETURNING job_id
            """)
            db.execute("UPDATE channels SET reminded = %s", [[f"2026-03-06/1/1500/{job}"]])
        world = release.world
        assert [each["what"] for each in world.json("job", "show", job)["dates"]] == ["미룬 면접"]
        assert f"UID:next-{job}@" in world.cli("export", "--format", "ics").out
        world.wait(days=1)
        assert "백엔드 개발자" not in release.send()
        added = world.json("job", "next", job, "2026-03-06 15:00", "--what", "인성 검사")
        assert [each["what"] for each in added["dates"]] == ["미룬 면접", "인성 검사"]
        assert "백엔드 개발자" in release.send()


def test_its_descriptions_are_searched_before_and_after_they_are_sketched(release):
    with database.reading() as db:
        text = db.exec_driver_sql("SELECT max(body_text) FROM report_postings").scalar()
    search = Search(Criteria(include=[f'"{max(text.split(), key=len)}"'], descriptions=True), "all")
    with view.reading() as db:
        before = searching.find(db, search, range(0)).total
    release.world.cli("jobs")
    assert not sql("SELECT bool_or(get_bit(sketch, 0) = 1) FROM posting_facts")
    with view.reading() as db:
        assert searching.find(db, search, range(0)).total == before > 0
