"""Templates, and the filters through which values reach them."""

import re
from collections.abc import Mapping
from datetime import datetime
from typing import Any

import nh3
from fastapi.responses import HTMLResponse, RedirectResponse
from jinja2 import Environment, PackageLoader, StrictUndefined
from markupsafe import Markup

from jobcrawl import config
from jobcrawl.domain.alerts.digest import CLOSING_DAYS
from jobcrawl.domain.fields.deadline import DeadlineState
from jobcrawl.domain.text import clean_url
from jobcrawl.i18n import templates

_NOT_XML = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ufffe\uffff]")
# No images: loading one would tell its host what the user reads.
_BODY_CLEANER = nh3.Cleaner(
    tags=nh3.ALLOWED_TAGS - {"img", "map", "area", "nav", "header", "footer", "aside"},
    attributes={"*": set(), "a": {"href"}} | {c: {"colspan", "rowspan"} for c in ("td", "th")},
    url_schemes={"http", "https"},
    url_relative="deny",
    link_rel="noopener noreferrer nofollow",
)


def render(template: str, /, **values: object) -> str:
    return _NOT_XML.sub("", _templates.get_template(template).render(values))


def page(template: str, /, **values: object) -> HTMLResponse:
    return HTMLResponse(render(f"{template}.html", **values))


def redirect(path: str) -> RedirectResponse:
    """After a form, so that reloading the page does not send it again."""
    return RedirectResponse(path, 303)


def deadline(posting: Mapping[str, Any]) -> str:
    if posting["deadline_state"] == DeadlineState.OPEN_ENDED:
        return "always open"
    return _moment(posting["deadline_at"]).removesuffix(" 23:59")


def pay(posting: Mapping[str, Any]) -> str:
    ends = (f"{end:,.12g}" for end in (posting["pay_min"], posting["pay_max"]) if end is not None)
    return "–".join(dict.fromkeys(ends))


def _countdown(posting: Mapping[str, Any]) -> str:
    """D-2, as Korean sites put it, for an open posting that closes soon."""
    if posting["status"] != "open" or posting["deadline_at"] is None:
        return ""
    days = (posting["deadline_at"].date() - config.today()).days
    return f"D-{days or 'day'}" if 0 <= days <= CLOSING_DAYS else ""


def _moment(moment: datetime | None) -> str:
    return f"{moment:%Y-%m-%d %H:%M}" if moment else ""


_templates = Environment(
    loader=PackageLoader(__package__),
    autoescape=True,
    undefined=StrictUndefined,
    trim_blocks=True,
    lstrip_blocks=True,
    finalize=lambda value: "" if value is None else value,
)
templates.install(_templates)
_templates.filters |= {
    "countdown": _countdown,
    "deadline": deadline,
    "link": lambda url: url and clean_url(url),
    "moment": _moment,
    "number": lambda number: "" if number is None else f"{round(number, 3):,}",
    "pay": pay,
    "sanitised": lambda html: Markup(_BODY_CLEANER.clean(html)),
    "words": lambda name: (name or "").replace("_", " "),
}
