"""A new user, who types no URL, code or command."""

import subprocess
import sys
from importlib import import_module
from pathlib import Path

from playwright.sync_api import expect

from jobcrawl.demo.sites import GreenhouseSite, Job

# As typed: the platform, and what its site calls the employer.
EMPLOYERS = {
    "토스": ("toss", "토스"),
    "카뱅": ("kakaobank", "카카오뱅크"),
    "라인": ("line", "LINE Plus"),
    "넷마블": ("netmarble", "넷마블"),
    "당근": ("greenhouse", "당근"),
}


def test_from_an_empty_home_to_the_open_jobs_of_five_employers(world, new_page):
    titles = [f"{name} 백엔드 개발자" for name in EMPLOYERS]
    for (platform, company), title in zip(EMPLOYERS.values(), titles, strict=True):
        jobs, site = [Job(1, title, company)], import_module(f"tests.sites.{platform}").site
        world.serve(GreenhouseSite({"daangn": jobs}) if platform == "greenhouse" else site(jobs))
    command = [Path(sys.executable).with_name("jobcrawl"), "serve", "--port", "0"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as server:
        try:
            page = new_page(viewport={"width": 390, "height": 844}, locale="ko-KR")
            assert server.stdout.readline().startswith("Serving on ")
            page.goto(server.stdout.readline().split()[-1])
            expect(page.locator(".steps > li")).to_have_count(3)
            page.get_by_label("기업명").fill(", ".join(EMPLOYERS))
            page.get_by_role("button", name="찾기").click()
            page.get_by_role("button", name="팔로우").click()
            expect(page.get_by_text("채용 중 1건")).to_have_count(5, timeout=300_000)
            page.get_by_role("link", name="채용 중인 공고 보기").click()
            expect(page.locator(".job")).to_have_count(5)
            assert sorted(page.locator(".job .name").all_inner_texts()) == sorted(titles)
        finally:
            server.terminate()
