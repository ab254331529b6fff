"""tutorial/ holds the spider and the test of the first release's manual. Never edit them."""

import shutil
from pathlib import Path

from tests.framework.test_plugins import run


def test_the_released_tutorial_passes_unchanged(tmp_path):
    for file in (Path(__file__).parent / "tutorial").iterdir():
        shutil.copy(file, tmp_path / file.stem)
    assert "1 passed" in run(tmp_path, "pytest", "-q", "--disable-plugin-autoload")
