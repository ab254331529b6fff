"""Saved replies of real sites. They are other people's data, so they live outside the project."""

import os
from pathlib import Path

import pytest

SHARED = Path(os.environ.get("JOBCRAWL_TEST_CAPTURES") or Path(__file__).parents[2] / "shared")

needs_shared = pytest.mark.skipif(
    not (SHARED / "platforms").is_dir(), reason="the saved replies of real sites are not here"
)
