"""The main job, for an environment with no test tools: `make lowest` runs it.

The demo crawls, integrates and prints a digest. Then its pages are read.
"""

import re
import subprocess
import sys
from importlib import import_module
from pkgutil import walk_packages
from urllib.request import HTTPCookieProcessor, ProxyHandler, build_opener

import jobcrawl

PAGES = {
    "/": "한빛소프트랩",
    "/postings/1": "함께",
    "/api/postings?limit=1": "source_job_id",
    "/feeds/deadlines.ics": "BEGIN:VEVENT",
    "/metrics": 'jobcrawl_requests{platform="greenhouse"}',
    "/openapi.json": "/api/postings",
}


def import_everything():
    for module in walk_packages(jobcrawl.__path__, "jobcrawl."):
        if not re.search(r"__main__|\.migrations\.", module.name):
            import_module(module.name)


def play_the_demo():
    command = [sys.executable, "-u", "-m", "jobcrawl", "demo", "--serve", "--port", "0"]
    demo = subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.STDOUT, text=True)
    try:
        printed = ""
        while not (link := re.search(r"(http://127\.0\.0\.1:\d+)/sign-in\S+", printed)):
            line = demo.stdout.readline()
            assert line, printed
            printed += line
        assert "시니어 데이터 엔지니어" in printed.partition("digest:")[2], printed
        browser = build_opener(ProxyHandler({}), HTTPCookieProcessor())
        browser.open(link[0], timeout=60).close()
        for path, expected in PAGES.items():
            with browser.open(link[1] + path, timeout=60) as page:
                assert expected in page.read().decode(), path
    finally:
        demo.terminate()
        demo.communicate()


if __name__ == "__main__":
    import_everything()
    play_the_demo()
    print("The main job works.")
