from docs.update_platforms import PAGE, updated
from jobcrawl import platforms


def test_the_table_of_platforms_is_current():
    page = PAGE.read_text(encoding="utf-8")
    assert page == updated(page), "run: .venv/bin/python docs/update_platforms.py"
    assert all(f"| `{platform.name}` |" in page for platform in platforms.every())
