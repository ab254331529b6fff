"""Makes every field fit to store. A field that cannot be costs that field, not the row."""

from typing import Any

from scrapy.exceptions import DropItem

from jobcrawl.crawl.markup import read_body, unescape_html
from jobcrawl.domain.crawl.bad_replies import has_too_many_elements
from jobcrawl.domain.crawl.files import is_picture
from jobcrawl.domain.crawl.raw_posting import BodyFormat
from jobcrawl.domain.sources.health import FULL_TEXT
from jobcrawl.domain.terms import normalise_tag
from jobcrawl.domain.text import clean_line, clean_text, clean_url
from jobcrawl.items import Fields
from jobcrawl.pipelines.base import PlatformPipeline

_LINES = (
    *("title", "company", "source_company_name", "location", "career", "employment_type"),
    *("education", "workplace", "pay_currency", "pay_period", "url"),
)
_LONGEST_LINE = 2_000
_LONGEST_TAG = 200
_LARGEST_PAY = 1e15
_SHORTEST_FULL_TEXT = 200


class ValidatePipeline(PlatformPipeline):
    def alter(self, item: Fields) -> None:
        for name in _LINES:
            if (text := self._of_type(item, name, str)) is not None:
                item[name] = clean_line(text)[:_LONGEST_LINE] or None
        if not item["title"]:
            raise DropItem("The posting has no title")
        item["url"] = clean_url(item["url"] or "")
        for name in ("version", "deadline_text", "published_text"):
            if item[name] is not None:
                item[name] = clean_line(str(item[name]))[:_LONGEST_LINE]
        for name in ("pay_min", "pay_max"):
            amount = self._of_type(item, name, int | float)
            item[name] = float(amount) if amount and 0 < amount < _LARGEST_PAY else None
        if item["pay_min"] is None and item["pay_max"] is None:
            item["pay_currency"] = item["pay_period"] = None
        self._clean_tags(item)
        self._clean_body(item)
        if item["row_digest"] is not None:
            self._count_fields(item)

    def _of_type(self, item: Fields, name: str, expected: Any) -> Any:
        value = item[name]
        if value is None or isinstance(value, expected):
            return value
        self.count(f"fields/invalid/{name}")
        item[name] = None
        return None

    def _clean_tags(self, item: Fields) -> None:
        if item["tags"] is None:
            return
        if not all(isinstance(tag, str) for tag in item["tags"]):
            self.count("fields/invalid/tags")
            item["tags"] = None
            return
        cleaned = (clean_line(tag)[:_LONGEST_TAG] for tag in item["tags"])
        by_form = {form: tag for tag in cleaned if (form := normalise_tag(tag)[:_LONGEST_TAG])}
        item["normalised_tags"] = sorted(by_form)
        item["tags"] = [by_form[form] for form in item["normalised_tags"]]

    def _clean_body(self, item: Fields) -> None:
        body = self._of_type(item, "body", str)
        if body is None:
            item["body_format"] = None
            return
        if item["body_format"] == BodyFormat.ESCAPED_HTML:
            body, item["body_format"] = unescape_html(body), BodyFormat.HTML
        if has_too_many_elements(body):
            self.count("fields/invalid/body")
            item["body"] = item["body_format"] = None
            return
        item["body"] = item["body_text"] = body = clean_text(body)
        if item["body_format"] == BodyFormat.HTML:
            shown = read_body(body)
            item["body"], item["body_text"] = shown.html, clean_text(shown.text)
            item["is_picture"] = is_picture(item["body_text"], shown.pictures)

    def _count_fields(self, item: Fields) -> None:
        """So that `jobcrawl status` can tell when a field that was always there goes missing."""
        for name in ("company", *self.capabilities.structured_fields):
            value = item["pay_min"] or item["pay_max"] if name == "pay" else item[name]
            self.count(f"fields/{'read' if value else 'missing'}/{name}")
        # A body in several parts may lose all but a heading, or the line that names the place.
        if item["body_text"] and not item["is_picture"]:
            is_full = len(item["body_text"]) >= _SHORTEST_FULL_TEXT
            self.count(f"fields/{'read' if is_full else 'missing'}/{FULL_TEXT}")
