"""Invitations, passwords, sessions, limits, and an account's own data."""

import json

import httpx
import pytest
from parsel import Selector
from sqlalchemy import func, select

from jobcrawl.demo.sites import Job
from jobcrawl.store import database
from jobcrawl.store.tables.base import metadata
from tests.members import As, Member
from tests.running import sql

PASSWORD = "달빛 아래 s3cr3t"
KOREAN = {"Accept-Language": "ko-KR,ko;q=0.9", "Accept": "text/html"}


@pytest.fixture
def browser(client):
    browsers = []

    def new():
        browsers.append(httpx.Client(base_url=client.base_url, timeout=60))
        return browsers[-1]

    yield new
    for each in browsers:
        each.close()


def join(browser, link, password=PASSWORD):
    return browser.post("/join", data={"code": link.partition("code=")[2], "password": password})


def sign_in(browser, name="민아", password=PASSWORD):
    return browser.post("/sign-in", data={"name": name, "password": password})


def is_in(browser):
    return browser.get("/more").status_code == 200


def test_a_link_is_spent_by_a_password_and_not_by_being_opened(world, browser):
    link, phone, other = As(world, "민아").link, browser(), browser()
    for _ in range(2):
        assert "민아" in other.get("/join", params={"code": link.partition("code=")[2]}).text
    assert not is_in(other)
    refused = join(phone, link, "short")
    assert (refused.status_code, "at least 8" in refused.text) == (422, True)
    assert join(phone, link).headers["location"] == "/"
    assert join(phone, link).headers["location"] == "/"  # A second tap.
    assert (is_in(phone), join(other, link, "another password").status_code) == (True, 401)
    assert [each["status"] for each in world.json("user", "list")] == ["owner", "joined"]


def test_a_link_ends_after_a_week_and_with_the_next(world, browser):
    first = As(world, "민아").link
    second = world.cli("user", "reset", "민아").out.split()[-1]
    assert join(browser(), first).status_code == 401
    world.wait(days=7)
    assert join(browser(), second).status_code == 401
    assert world.json("user", "list")[1]["status"] == "link_expired"


def test_a_name_is_taken_once_however_it_is_typed(world, browser):
    join(browser(), As(world, "Mina Kim").link)
    for taken in ("mina kim", " MINAKIM", "Owner"):
        assert "there is an account" in world.cli("user", "add", taken, status=2).err
    assert sign_in(browser(), "Mina kim ").status_code == 303
    assert "there is no member" in world.cli("--user", "nobody", "jobs", status=2).err


def test_no_secret_is_stored_as_it_is(world, browser):
    mina, phone = As(world, "민아"), browser()
    waiting = As(world, "준").link.partition("code=")[2]
    join(phone, mina.link)
    sign_in(browser(), PASSWORD, "typed in the wrong box")
    token = world.cli("user", "token", "민아").out.split()[-1]
    with database.reading() as db:
        stored = repr([db.execute(select(table)).all() for table in metadata.sorted_tables])
    assert "$argon2id$" in stored
    for secret in ("s3cr3t", waiting, token, *phone.cookies.values()):
        assert secret not in stored


def test_guessing_is_throttled_alike_for_names_that_exist_or_not(world, browser):
    phone, guesser = browser(), browser()
    join(phone, As(world, "민아").link)
    for name in ("민아", "nobody"):
        statuses = [sign_in(guesser, name, "wrong").status_code for _ in range(10)]
        assert (set(statuses), sign_in(guesser, name).status_code) == ({401}, 429)
    assert is_in(phone)
    world.wait(minutes=15)
    assert sign_in(guesser).status_code == 303


def test_an_account_with_no_password_takes_none(world, browser):
    As(world, "민아")
    for name in ("민아", "owner"):
        assert sign_in(browser(), name, "").status_code == 401


@pytest.mark.parametrize("how", ["everywhere", "reset", "removed"])
def test_all_that_lets_a_member_in_can_be_ended(world, client, browser, how):
    mina, phone, laptop = As(world, "민아"), browser(), browser()
    join(phone, mina.link)
    sign_in(laptop)
    mina.cli("watch", "add", "w")
    feed = Selector(phone.get("/watches").text).css("input[value*='.atom']::attr(value)").get()
    with mina.client(client.base_url) as program:
        assert [is_in(laptop), is_in(program), browser().get(feed).is_success] == [True] * 3
        if how == "everywhere":
            phone.post("/account/sign-out")
        else:
            world.cli("user", *(["reset"] if how == "reset" else ["remove", "--yes"]), "민아")
        assert not any([*map(is_in, (phone, laptop, program)), browser().get(feed).is_success])
    assert sign_in(browser()).status_code == (303 if how == "everywhere" else 401)


def test_signing_out_ends_the_session_and_not_only_its_cookie(world, browser):
    phone, thief = browser(), browser()
    join(phone, As(world, "민아").link)
    thief.cookies = phone.cookies
    phone.post("/sign-out")
    assert not is_in(thief)


def test_a_new_password_needs_the_old_and_signs_others_out(world, browser):
    phone, laptop = browser(), browser()
    join(phone, As(world, "민아").link)
    sign_in(laptop)
    new = {"password": "a newer password"}
    assert phone.post("/account/password", data=new | {"old": "wrong"}).status_code == 422
    assert phone.post("/account/password", data=new | {"old": PASSWORD}).status_code == 303
    assert (is_in(phone), is_in(laptop)) == (True, False)
    assert sign_in(laptop, password=new["password"]).status_code == 303


def test_the_owners_new_token_leaves_members_signed_in(world, browser):
    join(phone := browser(), As(world, "민아").link)
    world.cli("token", "--new")
    assert is_in(phone)


def test_someone_alone_is_asked_for_no_password(world, client, stranger):
    assert 'name="password"' not in stranger.get("/").text
    client.post("/account/password", data={"password": PASSWORD})
    assert 'name="password"' in stranger.get("/").text
    assert sign_in(stranger, "owner").status_code == 303
    assert stranger.get("/members").status_code == 200
    world.cli("token", "--new")
    assert sign_in(stranger, "owner").status_code == 401


def test_the_digest_speaks_the_browsers_language_until_the_switch_is_used(scene, browser):
    scene.begin()
    mina, phone = Member(scene, "mina").follow(), browser()
    join(phone, mina.world.link)
    phone.get("/", headers=KOREAN)
    for who in (scene, mina):
        who.send()
    assert ("Nothing new" in scene.hook.accepted[-1], "새 소식" in mina.hook.accepted[-1]) == (
        True,
        True,
    )
    phone.post("/language", data={"language": "en"})
    sign_in(laptop := browser(), "mina")
    assert 'lang="en"' in laptop.get("/", headers=KOREAN).text.partition("<head>")[0]
    assert "Nothing new" in mina.world.cli("digest").out


def test_a_member_has_limits_that_the_owner_can_raise(world):
    mina = As(world, "민아")
    world.cli("user", "limit", "민아", "--sources", 1, "--watches", 1)
    world.add("greenhouse", "--slug", "daon")
    (file := world.folder / "sources.txt").write_text("https://jobs.lever.co/maru")
    mina.add("greenhouse", "--slug", "hanbit")
    mina.cli("watch", "add", "one")
    more = (
        "source add greenhouse --slug daon",
        "follow 토스",
        f"source import {file}",
        "watch add two",
    )
    for command in more:
        assert "user limit" in mina.cli(*command.split(), status=2).err
    assert sql("SELECT count(*) FROM sources") == 2
    mina.cli("watch", "edit", "one", "--place", "서울")
    world.cli("user", "limit", "민아", "--sources", 4, "--watches", 2)
    for command in more:
        mina.cli(*command.split())


def test_the_longest_list_fits_a_members_limit(world):
    As(world, "민아").cli("follow", "대기업")
    assert world.json("user", "list")[1]["sources"] > 200


def test_a_member_takes_their_data_and_leaves_nothing_behind(scene, client):
    def rows():
        with database.reading() as db:
            tables = (each for each in metadata.sorted_tables if each.name not in may_stay)
            return {each.name: db.scalar(select(func.count()).select_from(each)) for each in tables}

    may_stay = ("known_names", "removed_runs")
    scene.company.append(Job(1, "서버 개발자"))
    scene.begin()
    scene.world.cli("job", "save", job_id := scene.world.posting(1)["job_id"])
    before = rows()

    mina = Member(scene, "mina").follow(board=True)
    scene.world.collect()
    mina.world.cli("watch", "add", "관심", "--place", "서울")
    mina.world.cli("job", "note", job_id, "추천인 있음")
    mina.world.cli("posting", "add", "--title", "지인 추천 자리", "--body", "비공개 채용")
    mina.send()
    with mina.world.client(client.base_url) as hers:
        text = hers.get("/account/data.json").text
        data = json.loads(text)
        assert [len(data[each]) for each in ("sources", "watches", "jobs", "postings")] == [
            2,
            1,
            1,
            1,
        ]
        assert ("추천인 있음" in text, "비공개 채용" in text, "s3cr3t" in text) == (
            True,
            True,
            False,
        )
        assert json.loads(scene.world.cli("user", "export", "mina").out) == data
        assert hers.post("/account/remove").status_code == 303
    assert rows() == before
    assert client.post("/account/remove").status_code == 422
    assert [job["stage"] for job in scene.world.json("job", "list")] == ["saved"]


def test_a_new_password_can_be_looked_at(world, open_page):
    page = open_page()
    page.goto("/join?" + world.cli("user", "add", "민아").out.split("?")[-1].strip())
    for is_shown, kind in ((True, "text"), (False, "password")):
        page.get_by_label("Show what I typed").set_checked(is_shown)
        assert page.get_by_label("New password").get_attribute("type") == kind
