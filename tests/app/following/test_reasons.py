"""A source that cannot be read says why, in Korean and with no command."""

import re

import pytest
from parsel import Selector

from jobcrawl.demo.server import Reply


def shown(client, path):
    page = client.get(path, headers={"Accept-Language": "ko"}).text
    return " ".join(Selector(page).css("main ::text").getall())


@pytest.mark.parametrize(
    ("source", "reason"),
    [
        (("work24", "--keyword", "백엔드"), "키"),
        (("page", "--slug", "https://hanbit.example/jobs", "--links", "ul.jobs a"), "공고를 찾지"),
    ],
)
def test_a_failed_source_gives_its_reason(world, client, source, reason):
    world.serve(lambda hit: Reply("<h1>한빛소프트랩</h1><p>홈페이지를 새로 단장했습니다.</p>"))
    world.add(*source)
    world.collect()
    for path in ("/sources", "/runs"):
        assert reason in (words := shown(client, path))
        assert not re.search("JOBCRAWL_|--|`", words)


def test_a_run_that_never_started_says_so(world, client):
    world.add("greenhouse", "--slug", "hanbit")
    world.next_day()
    assert "컴퓨터가 꺼져" in shown(client, "/runs/1")
