"""Which part of a link names a posting, and which only tells how it was reached."""

import re
from urllib.parse import unquote, urljoin, urlsplit

from w3lib.url import safe_url_string

from jobcrawl import api
from jobcrawl.spiders.page.words import WORDS

_SESSION = re.compile(r";jsessionid=[^?#]*", re.IGNORECASE)
_LANGUAGE_FOLDER = re.compile(r"^/(ko|kr|en|ja|jp|zh|de|fr|es)([-_][a-zA-Z]{2})?(?=/)")
_LANGUAGE_PARAMETER = re.compile("(lang|language|locale|hl)=")
_NAMING_SEGMENT = re.compile(r"^\d+$|\d{3}|-.+-|%")


def resolved(base: str, href: str | None) -> str | None:
    """None for a link that only a script can follow."""
    if not href or href.strip().startswith("#"):
        return None
    try:
        url = safe_url_string(_SESSION.sub("", urljoin(base, href.strip())).partition("#")[0])
    except ValueError:
        return None
    if urlsplit(url).netloc == urlsplit(base).netloc:
        url = re.sub("^http:", "https:", url)
    return api.clean_url(url)


def lasting(url: str) -> str:
    """Without the parameters that give a row's position or a visitor's way to it."""
    parts = urlsplit(url)
    kept = (pair for pair in parts.query.split("&") if pair and not _is_passing(pair))
    return parts._replace(query="&".join(kept)).geturl()


def id_of(url: str) -> str:
    """The path, and the parameters that name the posting. It depends on no other row."""
    parts = urlsplit(lasting(url))
    path, pairs = parts.path.rstrip("/"), sorted(filter(None, parts.query.split("&")))
    # A posting's translations are that posting.
    path = _LANGUAGE_FOLDER.sub("", path)
    pairs = [pair for pair in pairs if not _LANGUAGE_PARAMETER.match(pair)]
    ids = [pair for pair in pairs if WORDS["id_parameter"].fullmatch(pair.partition("=")[0])]
    if _NAMING_SEGMENT.search(path.rpartition("/")[2]):
        pairs = [pair for pair in ids if re.search(r"=\d{3,}$", pair)]
    elif any(re.search(r"=.*\d", pair) for pair in ids):
        # Beside a long number, a short `no` counts the rows.
        has_long = any(re.search(r"=\d{3,}$", pair) for pair in ids)
        pairs = [each for each in ids if not (has_long and re.fullmatch(r"(no|num)=\d\d?", each))]
    return unquote("?".join(filter(None, (path or "/", "&".join(pairs)))))


def page_number(url: str) -> int | None:
    parts = urlsplit(url)
    for name, _, value in (pair.partition("=") for pair in parts.query.split("&")):
        if WORDS["page_parameter"].fullmatch(name) and re.fullmatch(r"\d{1,6}", value):
            return int(value)
    found = re.search(r"/page/(\d{1,6})/?$", parts.path)
    return int(found[1]) if found else None


def is_same_list(url: str, other: str) -> bool:
    """Whether two addresses differ in their page or order alone."""
    one, two = (re.sub(r"(/page/\d+)?/?(?=\?|$)", "", lasting(each)) for each in (url, other))
    return one == two


def shape_of(url: str) -> tuple[str, str, int]:
    """What the links to one site's postings have in common."""
    parts = urlsplit(url)
    folders = re.sub(r"\d+", "0", parts.path).strip("/").split("/")
    if "?" in (name := id_of(url)):
        return parts.netloc, re.split(r"=[^&=]*\d", name)[0], 0
    return parts.netloc, folders[0] if folders[1:] else "", len(folders)


def _is_passing(pair: str) -> bool:
    name, _, value = pair.partition("=")
    counts = WORDS["page_parameter"].fullmatch(name) or WORDS["position_parameter"].fullmatch(name)
    is_position = bool(counts and re.fullmatch(r"\d{0,3}", value))
    return is_position or "?" in value or bool(WORDS["passing_parameter"].fullmatch(name))
