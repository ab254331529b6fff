"""A job seeker hears once that a site has a new design. What the spider needs is for `status`."""

import pytest
from parsel import Selector

from jobcrawl.demo.server import Reply
from jobcrawl.demo.sites import Job


@pytest.fixture
def redesigned(scene):
    def renamed(slug, job):
        return {"name" if key == "title" else key: value for key, value in row(slug, job).items()}

    scene.company += [Job(n, f"개발자 {n}", body=f"하는 일 {n}") for n in range(1, 6)]
    scene.begin()
    scene.send()
    row, scene.company_site.row = scene.company_site.row, renamed


def test_it_is_said_once_and_in_plain_words(world, scene, redesigned, client):
    assert scene.tomorrow() == {"trouble": ["repaired"]}
    for text in (scene.hook.accepted[-1], client.get("/").text, client.get("/sources/1").text):
        assert "new design" in text
        assert not [word for word in ("spider", "repair", "title →", "need a look") if word in text]

    assert scene.tomorrow() == {}
    for path in ("/", "/sources"):
        page = Selector(client.get(path).text).css("main").get()
        assert not [words for words in ("new design", "a look") if words in page]
    assert "the spider needs: title → name" in world.cli("status").out


def test_a_bad_day_does_not_make_it_news_again(world, scene, redesigned):
    scene.tomorrow()
    outage = world.serve(lambda hit: Reply("", 400) if "greenhouse" in hit.host else None)
    assert scene.tomorrow() == {"trouble": ["failing"]}
    world.withdraw(outage)
    assert scene.tomorrow() == {}
