import os

import pytest

from jobcrawl.api import CollectionError
from jobcrawl.middlewares.browser import find_chromium


def require_chromium():
    """Chromium's path. Without one a test is skipped, except in CI."""
    try:
        return find_chromium()
    except CollectionError as missing:
        (pytest.fail if os.environ.get("CI") else pytest.skip)(str(missing))


if __name__ == "__main__":  # The last word of `make test`.
    try:
        find_chromium()
    except CollectionError as missing:
        print(f"The browser tests were skipped: {missing}")
