"""A misspelt name is refused where a program sends it, and harmless in a link."""

import re

import pytest

from jobcrawl.app import server


def problems(reply):
    assert reply.status_code == 422, reply.url
    return [(*each["loc"], each["msg"].rpartition("; ")[2]) for each in reply.json()["detail"]]


def test_the_refusal_names_the_parameter_and_the_nearest_but_no_value(client):
    reply = client.get("/api/postings?limit=1&sorce_id=s3cr3t&sorce_id=2")
    message = "unknown parameter 'sorce_id'; the nearest is 'source_id'"
    problem = {"loc": ["query", "sorce_id"], "msg": message, "type": "extra_forbidden"}
    assert (reply.status_code, reply.json()) == (422, {"detail": [problem]})
    for address, name, advice in (
        ("/api/events?SINCE=2026-03-01", "SINCE", "the nearest is 'since'"),
        ("/api/postings?role[]=backend", "role[]", "the nearest is 'role'"),
        ("/api/runs/1?run_id=2", "run_id", "this route takes none"),
        ("/feeds/deadlines.ics?wach_id=1", "wach_id", "the nearest is 'watch_id'"),
        ("/feeds/watches/1.atom?kye", "kye", "the nearest is 'key'"),
    ):
        assert problems(client.get(address)) == [("query", name, advice)]


def test_a_misspelt_write_changes_nothing(world, client):
    world.add("greenhouse", "--slug", "hanbit")
    for path, body, problem in (
        ("sources/1/disable?finalrun=1", None, ("query", "finalrun", "the nearest is 'final_run'")),
        ("sources/1/disable", {"final_run": True}, ("body", "final_run", "this route takes none")),
        ("watches", {"name": "a", "place": ["서울"]}, ("body", "place", "the nearest is 'places'")),
        ("jobs/1/undo", {"chnage": 1}, ("body", "chnage", "the nearest is 'change'")),
    ):
        assert problems(client.post(f"/api/{path}", json=body)) == [problem]
    assert (world.source()["status"], world.json("watch", "list")) == ("active", [])


def test_every_route_refuses_what_it_does_not_declare_and_nothing_else(client):
    for path, methods in client.get("/openapi.json").json()["paths"].items():
        for method, operation in methods.items():
            declared = [each for each in operation.get("parameters", []) if each["in"] == "query"]
            params = {each["name"]: 1 for each in declared} | {"zz": 1}
            address = re.sub(r"{\w+}", "1", path)
            found = problems(client.request(method, address, params=params, json={"yy": 1}))
            assert [each[:2] for each in found] == [("query", "zz"), ("body", "yy")], path


@pytest.mark.parametrize("name", [r"\ud800", r"\r\n\u0000", "한" * 5000])
def test_odd_or_many_names_get_a_short_refusal(client, name):
    body = "{" + ",".join(f'"{n}{name}": 1' for n in range(50)) + "}"
    reply = client.post("/api/watches", content=body, headers={"Content-Type": "application/json"})
    assert len(problems(reply)) == 20
    assert len(reply.text) < 5000


def test_pages_ignore_what_messengers_add_to_a_link(scene, client):
    scene.begin()
    added = {"utm_source": "kakao", "fbclid": "IwAR_x-1", "NaPm": "ct=1|ci=2", "_gl": "1*a"}
    routes = (route for part in server.PAGES for route in part.router.routes)
    for path in (re.sub(r"{\w+}", "1", each.path) for each in routes if "GET" in each.methods):
        assert client.get(path, params=added).status_code == client.get(path).status_code, path


def test_an_unknown_value_is_laid_at_its_parameter_whose_values_are_listed(client):
    declared = client.get("/openapi.json").json()["paths"]["/api/postings"]["get"]["parameters"]
    schemas = {each["name"]: str(each["schema"]) for each in declared}
    for name, known in (("deadline", "'7d'"), ("arrangement", "'remote'")):
        [problem] = client.get("/api/postings", params={name: "zz"}).json()["detail"]
        assert problem["loc"] == ["query", name]
        assert known in schemas[name]
