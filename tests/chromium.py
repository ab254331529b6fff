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
