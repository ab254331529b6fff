"""Why a run failed or fell short, as a code with values. It is worded only when it is shown."""

from collections.abc import Callable, Mapping
from functools import partial
from typing import Any, Self

WORDINGS = {
    # A spider's own words, and the errors that were stored as sentences.
    "text": "{text}",
    # The reply
    "no_reply": "no reply from {host}: {detail}",
    "reply_refused": "the reply from {host} was refused: {detail}",
    "reply_cut_short": "the reply from {host} broke off before its end",
    "too_many_values": "the reply was refused: it holds over {limit} values",
    "too_many_elements": "the reply was refused: it holds over {limit} elements",
    "too_many_rows": "the reply was refused: it lists over {limit} rows",
    "unreadable_text": "the {field} is not readable text: a damaged reply, or a page in an "
    "encoding that neither it nor the spider declares",
    "http_status": "{address} answered HTTP {status}",
    "http_blocked": "{address} answered HTTP {status}: blocked",
    "http_login": "{address} answered HTTP {status}: a login wall",
    "http_notice": "{address} answered HTTP {status}: {notice}",
    "no_such_board": "no such board; is the slug right? {address} answered HTTP {status}",
    "block_page": "the site sent a block page ({marker})",
    "maintenance": "the site sent a maintenance page",
    "login_wall": "the site sent a login wall",
    "site_error": "the site reported an error: {detail}",
    "unexpected_reply": "the reply lacks the expected structure (an error page, or a new layout): "
    "{detail}",
    "browser_failed": "the browser failed: {detail}",
    "no_sandbox": "this system gives Chromium no sandbox: install one (apt install "
    "chromium-sandbox) or allow user namespaces; JOBCRAWL_CHROMIUM_SANDBOX=0 does without",
    # The list
    "none_listed": "{total} postings are declared, but none is listed: a new layout?",
    "no_ids": "no row of the list has a readable id; has the layout changed?",
    "no_rows": "the list has no rows, and the reply does not say it is empty",
    "rows_without_id": "{count} rows had no readable id",
    "site_cap": "the site shows no more than part of this listing",
    "page_repeats": "page {page} repeats earlier rows",
    "page_empty": "page {page} was announced, and is empty",
    "page_cap": "the cap of {pages} pages was reached",
    "fewer_than_declared": "{count} of {total} declared postings were listed",
    "held": "{count} postings vanished at once; closing them is held",
    "unmatched": "no posting has ever matched '{name}'; is it spelled right?",
    # The policy
    "throttled": "{host} asked us to slow down (HTTP {status})",
    "throttled_until": "{host} asked us to slow down (HTTP {status}) and to wait until {until}",
    "host_paused": "{host} is paused until {until}: {reason}",
    "robots_forbids": "robots.txt of {host} forbids {path}",
    "robots_delay": "robots.txt of {host} asks for a Crawl-delay over {seconds} seconds",
    "robots_unreadable": "robots.txt of {host} could not be read: {detail}",
    "request_outside": "a request for {url} is outside the whitelist",
    "redirect_outside": "a redirect to {url} is outside the whitelist",
    "redirect_insecure": "a redirect to {url} is outside the whitelist; only https is used",
    "redirect_to_own_domain": "a redirect to {url} is outside the whitelist; if that is the "
    "company's own domain, admit it with `jobcrawl source edit {source_id} --allow-host {host}`",
    "private_address": "{host} resolves to {address}, which is not a public address",
    "over_page_cap": "over the page cap: {detail}",
    # Our own side
    "out_of_time": "the attempt ran past JOBCRAWL_ATTEMPT_MINUTES",
    "pipeline_failed": "a pipeline failed: {detail}",
    "staging_failed": "staging failed: {detail}",
    "crawl_stopped": "the crawl was stopped ({reason})",
    "crawl_died": "the crawl died or lost its database connection",
    "offline": "this machine may be offline: {detail}",
    "never_started": "the run was never started",
    "integrate_failed": "integrate failed ({tries} of {limit} tries): {detail}",
}
"""Codes and the names of their values are stored, so neither may be renamed or removed."""


class Cause(str):
    """As a string it is the English wording, so that it can go wherever a message can."""

    code: str
    values: Mapping[str, str]

    def __new__(cls, code: str, /, **values: object) -> Self:
        texts = {name: str(value) for name, value in values.items()}
        cause = super().__new__(cls, WORDINGS[code].format_map(texts))
        cause.code, cause.values = code, texts
        return cause

    def __reduce__(self) -> tuple[Any, ...]:
        return partial(Cause, self.code, **self.values), ()

    @classmethod
    def of(cls, message: str) -> "Cause":
        return message if isinstance(message, Cause) else cls("text", text=message)

    def with_values(self, change: Callable[[str], str]) -> "Cause":
        return Cause(self.code, **{name: change(value) for name, value in self.values.items()})
