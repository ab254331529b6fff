"""What the browser's one box makes of a text: employers' names, a career page or a search."""

import re
from dataclasses import dataclass, field

from jobcrawl import employers
from jobcrawl.services import detection, following
from jobcrawl.services.following import Finding
from jobcrawl.services.sources import Registration
from jobcrawl.store import database

_ADDRESS = re.compile(r"\W?(https?://\S+|([\w-]+\.)+[a-z]{2,}([/?#]\S*)?)", re.IGNORECASE)


@dataclass(frozen=True)
class Found:
    employers: list[Finding] = field(default_factory=list)
    sources: list[Registration] = field(default_factory=list)
    """What an address stands for, the likeliest first."""


def find(text: str) -> Found:
    """Stores nothing. An address that shows no platform is read once, under the crawl policy."""
    text = text.strip()
    if _ADDRESS.fullmatch(text) and not employers.directory().named(text):
        return Found(sources=detection.detect(text, fetch=True))
    with database.reading() as db:
        return Found(employers=following.look_up(db, [text]))
