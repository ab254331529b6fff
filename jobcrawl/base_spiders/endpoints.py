"""A request to a site, with blanks for the source, the page or the posting."""

import re
from collections.abc import Mapping
from dataclasses import KW_ONLY, dataclass, field
from typing import Any
from urllib.parse import parse_qsl, quote, urlencode

from scrapy import FormRequest, Request
from scrapy.http import JsonRequest

from jobcrawl.domain.crawl.policy import Paging

_BLANK = re.compile(r"\{(\w+)(:d)?\}")
_ADDRESSES = ("base_url", "url")


@dataclass(frozen=True)
class Endpoint:
    """With `json` or `form` it is a POST. In JSON, a value such as "{page}" stays a number."""

    url: str
    _: KW_ONLY
    query: Mapping[str, str] = field(default_factory=dict)
    """Parameters that follow those of `url`. One that comes out empty is left out."""
    json: Any = None
    form: Mapping[str, str] | None = None
    headers: Mapping[str, str] = field(default_factory=dict)

    @classmethod
    def of(cls, given: "str | Endpoint") -> "Endpoint":
        return cls(given) if isinstance(given, str) else given

    def paging(self) -> tuple[Paging, ...]:
        """The parameters whose whole value is {size}, {page} or {offset}."""
        body = self.json if isinstance(self.json, Mapping) else self.form or {}
        pairs = (*parse_qsl(self.url.partition("?")[2]), *self.query.items(), *body.items())
        names = {found[1]: name for name, text in pairs if (found := _BLANK.fullmatch(str(text)))}
        paging = Paging(names.get("size"), names.get("page"), offset=names.get("offset"))
        return () if paging == Paging() else (paging,)

    def request(self, values: Mapping[str, Any], *, wants_json: bool) -> Request:
        url, headers = address(self.url, values), _filled(self.headers, values)
        query = {name: text.format_map(values) for name, text in self.query.items()}
        if given := {name: text for name, text in query.items() if text}:
            url += ("&" if "?" in url else "?") + urlencode(given)
        if self.form is not None:
            form = {name: text.format_map(values) for name, text in self.form.items()}
            return FormRequest(url, formdata=form, headers=headers)
        if self.json is not None or wants_json:
            return JsonRequest(url, data=_filled(self.json, values), headers=headers)
        return Request(url, headers=headers)


def address(template: str, values: Mapping[str, Any]) -> str:
    """Values are escaped, so that none can lead to another path or add a parameter."""

    def escaped(blank: re.Match[str]) -> str:
        value = str(values[blank[1]])
        return value if blank[1] in _ADDRESSES else quote(value, safe="")

    return _BLANK.sub(escaped, template)


def _filled(template: Any, values: Mapping[str, Any]) -> Any:
    if isinstance(template, Mapping):
        return {name: _filled(each, values) for name, each in template.items()}
    if isinstance(template, list):
        return [_filled(each, values) for each in template]
    if not isinstance(template, str):
        return template
    if blank := _BLANK.fullmatch(template):
        return int(values[blank[1]]) if blank[2] else values[blank[1]]
    return template.format_map(values)
