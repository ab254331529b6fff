"""The shape of the source, which `make lint` cannot see."""

from collections import Counter

from tests.world import ROOT


def test_no_folder_but_the_spiders_holds_more_than_20_modules():
    modules = (path for path in (ROOT / "jobcrawl").rglob("*.py") if path.name != "__init__.py")
    counts = Counter(str(path.parent.relative_to(ROOT)) for path in modules)
    assert {folder for folder, count in counts.items() if count > 20} <= {"jobcrawl/spiders"}
