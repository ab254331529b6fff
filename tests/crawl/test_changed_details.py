"""A site changes its detail pages. Nothing repairs that, so the user must be told."""

import json
from dataclasses import replace
from importlib import import_module

import pytest

from jobcrawl.demo.sites import Job

TEXT = "함께 서비스를 만들어 갈 동료를 찾습니다. " * 12


def jobs(count):
    return [Job(71000 + number, f"개발자 {number}", body=TEXT) for number in range(count)]


@pytest.mark.parametrize(
    ("platform", "path", "kind", "said"),
    [
        ("jumpit", "responsibility", "details_failing", "10 of 10 detail requests failed"),
        ("sk", "detail-content-wrapper", "details_failing", "10 of 10 detail requests failed"),
        ("rallit", "responsibilities", "field_lost", "body was always read"),
        # These are left with a line of their text, such as the place.
        ("hanwha", "ruDtlJob", "field_lost", "full_text was always read"),
        ("lg", "detailContext", "field_lost", "full_text was always read"),
        ("nhn", '"contents', "field_lost", "full_text was always read"),
        ("samsung", "taskKr", "field_lost", "full_text was always read"),
    ],
)
def test_new_jobs_without_their_text_are_trouble_that_day(world, platform, path, kind, said):
    sites = import_module(f"tests.sites.{platform}")
    world.without_crawls().add(platform, *(f"--{k}={v}" for k, v in sites.SOURCE.items()))
    world.server.sites = [sites.site(jobs(4))]
    world.collect()
    assert world.json("status") == []

    site = sites.site(jobs(14))

    def renamed(hit):
        reply = site(hit)
        text = reply.body if isinstance(reply.body, str) else reply.body.decode()
        return replace(reply, body=text.replace(path, f"{path}2").encode())

    world.server.sites = [renamed]
    assert [event for event, _ in world.next_day()] == ["discovered"] * 10
    [found] = json.loads(world.cli("status", "--json", status=None).out)
    assert found["kind"] == kind
    assert said in found["cause"]
    if kind == "field_lost":
        assert [each["kind"] for each in world.json("digest")["trouble"]] == [kind]
