"""Tables that a spider keeps in a data file: a code, a tab and a label on each line."""

from pathlib import Path

from jobcrawl.domain.crawl.descriptors import AggregatorCategory


def load_categories(spider_file: str) -> tuple[AggregatorCategory, ...]:
    """Pass `__file__`. NAME.py has them in NAME.tsv, and a package in its categories.tsv."""
    spider = Path(spider_file)
    name = "categories" if spider.stem == "__init__" else spider.stem
    lines = spider.with_name(f"{name}.tsv").read_text(encoding="utf-8").splitlines()
    return tuple(AggregatorCategory(*line.split("\t")) for line in lines)
