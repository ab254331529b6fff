"""On a page, a near miss is settled with one tap. The API takes `as_typed`."""

import pytest
from playwright.sync_api import expect


@pytest.fixture
def phone(open_page):
    return open_page(viewport={"width": 390, "height": 844}, locale="ko-KR")


def followed(world):
    return [each["name"] for each in world.json("source", "list")]


def test_the_api_refuses_until_it_is_told_as_typed(world, client):
    for path, body, meant in [
        ("/api/sources", {"platform": "lg", "slug": "LG전쟈"}, "LG전자"),
        ("/api/sources", {"platform": "saramin", "employer": "네이바"}, "네이버"),
        ("/api/watches", {"name": "w", "places": ["서을"]}, "서울"),
    ]:
        refused = client.post(path, json=body)
        assert refused.status_code == 422
        assert f"Did you mean {meant}?" in refused.json()["detail"][0]["msg"]
        assert client.post(path, json=body | {"as_typed": True}).status_code == 201
    assert client.patch("/api/watches/1", json={"places": ["서을", "부산"]}).status_code == 200
    assert client.patch("/api/watches/1", json={"companies": ["네이바"]}).status_code == 422

    def status(**insisting):
        return client.post("/api/follow", json={"names": ["토수"], **insisting}).json()[0]["status"]

    assert (status(), status(as_typed=True)) == ("near_miss", "added")
    assert followed(world) == ["LG전쟈", "네이바", "토수"]


def test_a_name_that_fits_several_outlasts_the_tap_on_a_near_miss(world, client):
    asked = client.post("/sources/follow", data={"text": "삼성전쟈, 현대", "names": "삼성전자"})
    assert "“현대” fits several employers" in asked.text


def test_each_name_on_the_start_page_is_settled_by_a_tap(world, phone):
    phone.goto("/start")
    phone.get_by_label("기업명").fill("삼성전쟈, 카카오, 토수")
    phone.get_by_role("button", name="찾기").click()
    expect(phone.locator(".near-miss")).to_have_count(2)
    phone.get_by_role("button", name="삼성전자", exact=True).click()
    expect(phone.locator(".near-miss")).to_have_count(1)
    assert followed(world) == ["삼성전자", "카카오"]
    phone.get_by_role("button", name="“토수” 그대로 쓰기").click()
    expect(phone.locator(".toast")).to_be_visible()
    assert followed(world) == ["삼성전자", "카카오", "토수"]


@pytest.mark.parametrize(
    ("start", "typed", "unticked", "taps", "names"),
    [
        ("/start", "삼성전쟈", [], ["삼성전자"], ["삼성전자"]),
        ("/sources", "삼성전쟈", [], ["삼성전자"], ["삼성전자"]),
        ("/sources", "카카오, 삼성전쟈, 당근", ["당근"], ["삼성전자"], ["삼성전자", "카카오"]),
        ("/sources", "삼성전쟈, 삼성전자", [], ["삼성전자"], ["삼성전자"]),
        ("/sources", "삼성전쟈, 삼성잔자", [], ["삼성전자"], ["삼성전자"]),
        ("/sources", "삼성전쟈, 카카오", [], ["팔로우"], ["카카오"]),
        ("/start", "삼성전쟈, 카카오", [], ["팔로우", "삼성전자"], ["삼성전자", "카카오"]),
        ("/sources", "삼성전쟈", [], ["“삼성전쟈” 그대로 쓰기"], ["삼성전쟈"]),
    ],
)
def test_a_typo_is_followed_only_if_it_is_kept(world, phone, start, typed, unticked, taps, names):
    phone.goto(start)
    phone.get_by_label("기업명").fill(typed)
    phone.get_by_role("button", name="찾기").click()
    for name in unticked:
        phone.locator(f"[type=checkbox][value={name}]").uncheck()
    for name in taps:
        with phone.expect_response(lambda reply: reply.url.endswith("/sources/follow")):
            phone.get_by_role("button", name=name, exact=True).first.click()
        expect(phone.locator("[aria-busy=true]")).to_have_count(0)
    assert sorted(followed(world)) == names


@pytest.mark.parametrize(("tap", "name"), [("LG전자", "LG전자"), ("그대로 쓰기", "LG전쟈")])
def test_an_affiliate_is_settled_by_a_tap(world, phone, tap, name):
    phone.goto("/sources/new?platform=lg")
    phone.locator("[name=slug]").fill("LG전쟈")
    phone.keyboard.press("Enter")
    phone.get_by_role("button", name=tap).click()
    expect(phone.locator(".toast")).to_be_visible()
    assert followed(world) == [name]


def test_a_watch_keeps_all_else_that_was_typed(world, phone):
    phone.goto("/watches/new?role=backend&career=0&pools=false")
    phone.locator("[name=name]").fill("내 공고")
    phone.locator("[name=places]").fill("판교, 서을")
    phone.locator("[name=companies]").fill("네이바")
    phone.get_by_role("button", name="추가").click()
    phone.get_by_role("button", name="서울", exact=True).click()
    phone.get_by_role("button", name="“네이바” 그대로 쓰기").click()
    expect(phone.locator(".warning", has_text="네이바")).to_be_visible()
    expected = {
        **{"name": "내 공고", "places": ["판교", "서울"], "companies": ["네이바"]},
        **{"roles": ["backend"], "career": 0, "pools": False, "descriptions": False},
    }
    assert world.json("watch", "list")[0].items() >= expected.items()

    phone.goto("/watches/1")
    phone.locator("[name=name]").fill("새 이름")
    phone.get_by_role("button", name="저장").click()
    expect(phone.get_by_role("heading", name="새 이름")).to_be_visible()
