"""What people call the platforms, and their notices. The catalogues take those from the spiders."""

import csv
from functools import cache
from pathlib import Path

from jobcrawl.i18n import language, translations
from jobcrawl.i18n.refusals import without_commands


def name(platform: str) -> str:
    return _names().get(platform, {}).get(language()) or platform.replace("_", " ").title()


def notice(declared: str | None) -> str:
    text = without_commands(declared or "")
    return text and translations().gettext(text)


@cache
def _names() -> dict[str, dict[str, str]]:
    with Path(__file__).with_suffix(".tsv").open(encoding="utf-8", newline="") as file:
        return {row["platform"]: row for row in csv.DictReader(file, dialect="excel-tab")}
