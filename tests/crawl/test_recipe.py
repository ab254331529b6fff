"""A cached list lasts only as long as the code that made it."""

import sys
from importlib import import_module, invalidate_caches
from pathlib import Path
from shutil import make_archive

import pytest

from jobcrawl import api
from jobcrawl.crawl.list_cache import recipe_of


@pytest.mark.parametrize("is_zipped", [False, True])
@pytest.mark.parametrize(
    ("spider", "mended"),
    [("acme.py", "acme.py"), ("acme/__init__.py", "acme/helpers/words.txt")],
)
def test_mending_any_file_of_a_plug_in_changes_it(tmp_path, monkeypatch, is_zipped, spider, mended):
    def recipe(folder, comment):
        for name in (spider, mended):
            (folder / name).parent.mkdir(parents=True, exist_ok=True)
            (folder / name).write_text("class Spider: ...\n" + comment * (name == mended))
        if is_zipped:
            folder = Path(make_archive(folder, "zip", folder))
        else:
            (folder / spider).with_name(".#open-in-an-editor.py").symlink_to("nowhere")
        with monkeypatch.context() as patch:
            patch.syspath_prepend(folder)
            invalidate_caches()
            try:
                return recipe_of(import_module("acme").Spider)
            finally:
                del sys.modules["acme"]

    first, same, other = (recipe(tmp_path / str(n), text) for n, text in enumerate(("", "", "#")))
    assert first == same != other


def test_a_spider_must_ask_for_its_rows_to_be_skipped():
    """One from before may read the clock in a field's function."""
    policy = api.SourceCompliancePolicy(allowed=("acme.example/jobs",))
    assert not api.SourceCapabilities(policy=policy).skips_same_rows
