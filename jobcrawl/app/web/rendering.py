"""Templates, and the filters through which values reach them."""

import re
import zlib
from pathlib import Path
from urllib.parse import parse_qsl, urlencode

import nh3
import segno
from fastapi.responses import HTMLResponse, RedirectResponse
from jinja2 import (
    ChoiceLoader,
    Environment,
    FileSystemLoader,
    PrefixLoader,
    StrictUndefined,
)
from markupsafe import Markup

from jobcrawl import config
from jobcrawl.app import acting, i18n
from jobcrawl.app.i18n import phrases
from jobcrawl.app.web import current, forms, words
from jobcrawl.crawl.markup import read_body
from jobcrawl.domain.errors import Cause
from jobcrawl.domain.jobs.standing import CLOSING_DAYS
from jobcrawl.domain.jobs.titles import without_place
from jobcrawl.domain.names.company_names import company_key
from jobcrawl.domain.text import clean_text, clean_url

_TOAST_COOKIE = "jobcrawl_toast"
_TOAST_SECONDS = 60
_HUES = 8
_NOT_XML = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ufffe\uffff]")
# No images: loading one would tell its host what the user reads.
_BODY_CLEANER = nh3.Cleaner(
    tags=nh3.ALLOWED_TAGS - {"img", "map", "area", "nav", "header", "footer", "aside"},
    attributes={"*": set(), "a": {"href"}} | {c: {"colspan", "rowspan"} for c in ("td", "th")},
    url_schemes={"http", "https"},
    url_relative="deny",
    link_rel="noopener noreferrer nofollow",
)


# "search/list.html" is in search/templates/, and "base.html" in web/templates/.
_FOLDERS = {
    path.parent.name: FileSystemLoader(path)
    for path in Path(__file__).parents[1].glob("*/templates")
}
_templates = Environment(
    optimized=False,  # Or a filter of a constant would keep its first reader's language.
    loader=ChoiceLoader([_FOLDERS["web"], PrefixLoader(_FOLDERS)]),
    extensions=["jinja2.ext.i18n"],
    autoescape=True,
    undefined=StrictUndefined,
    trim_blocks=True,
    lstrip_blocks=True,
    finalize=lambda value: "" if value is None else value,
)


def render(template: str, /, **values: object) -> str:
    return _NOT_XML.sub("", _templates.get_template(template).render(values))


def page(template: str, /, http_status: int = 200, **values: object) -> HTMLResponse:
    toast = dict(parse_qsl(current.request().cookies.get(_TOAST_COOKIE, "")))
    reply = HTMLResponse(render(f"{template}.html", toast=toast, **values), http_status)
    reply.headers["Vary"] = "Accept-Language, Cookie"
    if toast:
        reply.delete_cookie(_TOAST_COOKIE)
    return reply


def redirect(path: str, say: str = "", **undo: int) -> RedirectResponse:
    """After a form, so that reloading does not send it again. The next page shows `say` once.

    With `job` and `change` it also offers to take that change back.
    """
    reply = RedirectResponse(path, 303)
    if say:
        toast = urlencode({"text": say, **undo})
        reply.set_cookie(_TOAST_COOKIE, toast, _TOAST_SECONDS, httponly=True, samesite="strict")
    return reply


def _monogram(name: str | None) -> tuple[str, int]:
    """A company's first letter and its colour, which stand in for a logo."""
    key = company_key(name) or name or "?"
    return key[0].upper(), zlib.crc32(key.encode()) % _HUES


# One environment serves every language, since each text is looked up as it is rendered.
_templates.policies["ext.i18n.trimmed"] = True
_templates.install_gettext_callables(  # type: ignore[attr-defined]
    gettext=lambda *text: i18n.translations().gettext(*text),
    ngettext=lambda *text: i18n.translations().ngettext(*text),
    pgettext=lambda *text: i18n.translations().pgettext(*text),
    newstyle=True,
)
_templates.globals |= {
    "cause": Cause,
    "closing_days": CLOSING_DAYS,
    "filled": forms.filled,
    "here": current.here,
    "is_owner": acting.is_owner,
    "language": i18n.language,
    "languages": i18n.LANGUAGES,
    "public_url": config.public_url,
    "today": config.today,
}
_templates.filters |= {
    "age": lambda background: phrases.age(background, config.today()),
    "age_evidence": lambda background: phrases.age_evidence(background, config.today()),
    "changed_value": words.changed_value,
    "closure": lambda posting: phrases.closure(posting, config.today()),
    "employment": words.employment,
    "education": words.education,
    "experience": words.experience,
    "held_value": phrases.held_value,
    "until": words.until,
    "weekday": phrases.weekday,
    "stake": phrases.stake,
    "role_names": words.role_names,
    "countdown": lambda at: phrases.countdown(at.date(), config.today()),
    "day": lambda day: phrases.day(day, config.today()),
    "deadline": words.deadline,
    "exact_deadline": words.exact_deadline,
    "exact_span": words.exact_span,
    "explained": phrases.explain,
    "labels": lambda background: phrases.labels(background, config.today()),
    "link": lambda url: url and clean_url(url),
    "moment": words.moment,
    "monogram": _monogram,
    "month": phrases.month,
    "near_day": lambda day: phrases.near_day(day, config.today()),
    "notice": phrases.notice,
    "number": lambda number: "" if number is None else f"{round(number, 3):,}",
    "origin": words.origin,
    "pay": phrases.pay,
    "placeless": lambda job: without_place(job["title"], job["location"]),
    "qr_code": lambda text: Markup(segno.make_qr(text).svg_inline(omitsize=True, light="#fff")),
    "sanitised": lambda html: Markup(clean_text(_BODY_CLEANER.clean(read_body(html).html))),
    "sentence": lambda text: text[:1].upper() + text[1:],
    "short_day": phrases.short_day,
    "site": phrases.site_name,
    "where": words.where,
    "words": words.name_of,
}
