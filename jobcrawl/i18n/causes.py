"""Why a collection failed, for a job seeker. Logs and JSON keep the exact English wording."""

from jobcrawl.domain.crawl.causes import Cause
from jobcrawl.i18n import N_, _

_GROUPS = {
    "no_reply": N_("The site did not answer."),
    "reply_refused too_many_values too_many_elements too_many_rows": N_(
        "The site's answer was too large or not safe to read."
    ),
    "reply_cut_short": N_("The site's answer broke off before its end."),
    "unreadable_text": N_("The site's text arrived garbled, so it was not saved."),
    "http_status http_notice": N_("The site answered with an error (%(status)s)."),
    "http_blocked block_page": N_("The site is turning automatic visitors away."),
    "http_login login_wall": N_("The site asks for a login."),
    "no_such_board": N_("There is no career page at this address. It may have moved."),
    "maintenance": N_("The site is under maintenance."),
    "site_error": N_("The site reported an error: %(detail)s"),
    "unexpected_reply none_listed no_ids no_rows": N_(
        "The list of jobs could not be read. The site may have a new design."
    ),
    "browser_failed no_sandbox": N_(
        "The page could not be opened in the browser that collects it."
    ),
    "rows_without_id": N_("Some of the postings could not be read (%(count)s)."),
    "site_cap page_repeats page_empty": N_("The site shows only part of this list."),
    "page_cap": N_("The list is too long, so only its first %(pages)s pages were read."),
    "fewer_than_declared": N_("The site showed only %(count)s of its %(total)s postings."),
    "held": N_(
        "%(count)s postings vanished at once. That may be the site's mistake, so they stay "
        "open for now."
    ),
    "unmatched": N_(
        "No posting has matched “%(name)s” so far. There may be no opening now, or the spelling "
        "may differ."
    ),
    "throttled throttled_until": N_("The site asked us to come back later."),
    "host_paused": N_("The site turned a visit away, so it is being left alone for a while."),
    "robots_forbids": N_("The site does not allow automatic collection (robots.txt)."),
    "robots_delay": N_(
        "The site asks for longer pauses than a daily collection allows (robots.txt)."
    ),
    "robots_unreadable": N_(
        "The site did not answer when asked whether it may be collected (robots.txt)."
    ),
    "request_outside redirect_outside": N_(
        "The site led to an address that jobcrawl may not visit."
    ),
    "redirect_insecure": N_("The site led to an address that is not secure."),
    "redirect_to_own_domain": N_(
        "The page has moved to %(host)s. If that is the company's own address, allow it for "
        "this source."
    ),
    "private_address": N_("%(host)s is not a public site."),
    "over_page_cap": N_("The list is longer than jobcrawl may read."),
    "out_of_time": N_("Collecting took too long, and was stopped."),
    "pipeline_failed staging_failed integrate_failed": N_(
        "The postings were read, but could not be saved."
    ),
    "crawl_stopped crawl_died": N_("Collecting was interrupted."),
    "offline": N_("The site could not be reached. This computer may be offline."),
    "never_started": N_("Nothing was collected that day. The computer may have been off."),
}
PLAIN_WORDS = {code: words for codes, words in _GROUPS.items() for code in codes.split()}


def explain(message: str | None) -> str:
    """A stored error in the reader's language. A spider's own words stay as they are."""
    if isinstance(message, Cause) and message.code in PLAIN_WORDS:
        return _(PLAIN_WORDS[message.code], **message.values)
    return message or ""
