"""A hash of all the code that has a say in how a spider reads a row."""

import sys
from collections.abc import Iterator
from contextlib import suppress
from functools import cache
from importlib.resources import files
from importlib.resources.abc import Traversable
from pkgutil import get_data

from xxhash import xxh3_128

_NOT_OURS = {*sys.stdlib_module_names, "scrapy"}


@cache
def recipe_of(spider: type) -> str:
    """Whole packages, jobcrawl and the plug-in's: an upgrade may mend any helper or word list."""
    recipe = xxh3_128()
    for name in sorted({each.__module__.partition(".")[0] for each in spider.__mro__} - _NOT_OURS):
        for content in _contents_of(name):
            recipe.update(content)
    return recipe.hexdigest()


def _contents_of(name: str) -> Iterator[bytes]:
    """Through the importer, as scrapyd keeps a plug-in zipped."""
    module = sys.modules[name]
    if hasattr(module, "__path__"):
        yield from _contents_in(files(module))
    elif file := getattr(module, "__file__", None):
        yield get_data(name, file.rpartition("/")[2]) or b""


def _contents_in(folder: Traversable) -> Iterator[bytes]:
    for entry in sorted(folder.iterdir(), key=lambda entry: entry.name):
        if entry.is_file():
            with suppress(OSError):  # Then the spider cannot read it either.
                yield entry.read_bytes()
        elif entry.is_dir() and entry.name != "__pycache__":
            yield from _contents_in(entry)
