import subprocess
import sys

_ASK = """
import jobcrawl.platforms, jobcrawl.commands.crawl
from scrapy.downloadermiddlewares.cookies import _split_domain
print(list(_split_domain.suffix_list_urls))
"""


def test_cookies_cause_no_download_of_the_public_suffix_list():
    done = subprocess.run([sys.executable, "-c", _ASK], capture_output=True, text=True, check=True)
    assert done.stdout.strip() == "[]"
