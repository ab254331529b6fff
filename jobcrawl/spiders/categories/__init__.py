"""The job boards' category tables: a code, a tab and a label on each line."""

from importlib.resources import files

from jobcrawl.domain.crawl.descriptors import AggregatorCategory


def load_categories(platform: str) -> tuple[AggregatorCategory, ...]:
    lines = (files(__name__) / f"{platform}.tsv").read_text(encoding="utf-8").splitlines()
    return tuple(AggregatorCategory(*line.split("\t")) for line in lines)
