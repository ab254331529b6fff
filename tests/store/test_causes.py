"""A failure is stored as a code with values, and worded when it is shown."""

import pytest
from sqlalchemy import text

from jobcrawl.demo.server import Reply
from jobcrawl.domain.errors import Cause, wordings
from jobcrawl.store import database
from jobcrawl.store.tables.base import Message


def test_a_stored_failure_takes_the_wording_of_the_day(world, monkeypatch):
    world.serve(lambda hit: None if hit.path == "/robots.txt" else Reply("", 404))
    world.add("greenhouse", "--slug=hanbit")
    world.collect()
    address = "boards-api.greenhouse.io/v1/boards/hanbit/jobs"
    source = world.source()
    assert source["last_error"] == f"no such board; is the slug right? {address} answered HTTP 404"
    assert source["last_error_code"] == "no_such_board"
    assert source["last_error_values"] == {"address": address, "status": "404"}
    with database.reading() as db:
        assert "slug" not in db.scalar(text("SELECT last_error FROM sources"))

    monkeypatch.setitem(wordings()["no_such_board"], "terminal", "없는 주소 (%(status)s)")
    source, run = world.source(), world.last_run()
    shown = {source["last_error"], source["log"][-1]["detail"], world.events()[-1]["reason"]}
    assert shown | {run["error"], run["attempt_log"][0]["error"]} == {"없는 주소 (404)"}


@pytest.mark.parametrize(
    "message",
    [
        "a sentence",
        "cause:held?count=3",
        Cause("no_reply", host="", detail="a&b=c {점검} %"),
    ],
)
def test_any_message_comes_back_as_it_was(message):
    column = Message()
    assert column.process_result_value(column.process_bind_param(message, None), None) == message
