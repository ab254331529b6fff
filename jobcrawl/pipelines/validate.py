"""Makes every field fit to store. A field that cannot be costs that field, not the row."""

from typing import Any

from itemadapter import ItemAdapter
from scrapy.exceptions import DropItem

from jobcrawl.domain.crawl.limits import has_too_many_elements
from jobcrawl.domain.crawl.raw_posting import BodyFormat
from jobcrawl.domain.terms import normalise_tag
from jobcrawl.domain.text import clean_line, clean_text, clean_url
from jobcrawl.engine.markup import html_to_text, unescape_html
from jobcrawl.pipelines.base import PlatformPipeline

_LINES = (
    *("title", "company", "source_company_name", "location", "career", "employment_type"),
    *("workplace", "pay_currency", "pay_period", "url"),
)
_LONGEST_LINE = 2_000
_LONGEST_TAG = 200
_LARGEST_PAY = 1e15


class ValidatePipeline(PlatformPipeline):
    def process_item(self, item: Any) -> Any:
        adapter = ItemAdapter(item)
        for name in _LINES:
            if (text := self._of_type(adapter, name, str)) is not None:
                adapter[name] = clean_line(text)[:_LONGEST_LINE] or None
        if not adapter["title"]:
            raise DropItem("The posting has no title")
        adapter["url"] = clean_url(adapter["url"] or "")
        for name in ("version", "deadline_text", "published_text"):
            if adapter[name] is not None:
                adapter[name] = clean_line(str(adapter[name]))[:_LONGEST_LINE]
        for name in ("pay_min", "pay_max"):
            amount = self._of_type(adapter, name, int | float)
            adapter[name] = float(amount) if amount and 0 < amount < _LARGEST_PAY else None
        if adapter["pay_min"] is None and adapter["pay_max"] is None:
            adapter["pay_currency"] = adapter["pay_period"] = None
        self._clean_tags(adapter)
        self._clean_body(adapter)
        if adapter["row_digest"] is not None:
            self._count_fields(adapter)
        return item

    def _of_type(self, adapter: ItemAdapter, name: str, expected: Any) -> Any:
        value = adapter[name]
        if value is None or isinstance(value, expected):
            return value
        self.count(f"fields/invalid/{name}")
        adapter[name] = None
        return None

    def _clean_tags(self, adapter: ItemAdapter) -> None:
        if adapter["tags"] is None:
            return
        if not all(isinstance(tag, str) for tag in adapter["tags"]):
            self.count("fields/invalid/tags")
            adapter["tags"] = None
            return
        cleaned = (clean_line(tag)[:_LONGEST_TAG] for tag in adapter["tags"])
        by_form = {form: tag for tag in cleaned if (form := normalise_tag(tag)[:_LONGEST_TAG])}
        adapter["normalised_tags"] = sorted(by_form)
        adapter["tags"] = [by_form[form] for form in adapter["normalised_tags"]]

    def _clean_body(self, adapter: ItemAdapter) -> None:
        body = self._of_type(adapter, "body", str)
        if body is None:
            adapter["body_format"] = None
            return
        if adapter["body_format"] == BodyFormat.ESCAPED_HTML:
            body, adapter["body_format"] = unescape_html(body), BodyFormat.HTML
        if has_too_many_elements(body):
            self.count("fields/invalid/body")
            adapter["body"] = adapter["body_format"] = None
            return
        adapter["body"] = body = clean_text(body)
        is_html = adapter["body_format"] == BodyFormat.HTML
        adapter["body_text"] = clean_text(html_to_text(body)) if is_html else body

    def _count_fields(self, adapter: ItemAdapter) -> None:
        """So that `jobcrawl status` can tell when a field that was always there goes missing."""
        for name in ("company", *self.capabilities.structured_fields):
            value = adapter["pay_min"] or adapter["pay_max"] if name == "pay" else adapter[name]
            self.count(f"fields/{'read' if value else 'missing'}/{name}")
