"""Tables that a spider keeps in a data file: a code, a tab and a label on each line."""

from pathlib import Path

from jobcrawl.domain.crawl.descriptors import AggregatorCategory


def load_categories(spider_file: str) -> tuple[AggregatorCategory, ...]:
    """From the file beside the spider's that has its name and ends in .tsv. Pass `__file__`."""
    lines = Path(spider_file).with_suffix(".tsv").read_text(encoding="utf-8").splitlines()
    return tuple(AggregatorCategory(*line.split("\t")) for line in lines)
