"""Why a collection failed, for a job seeker. Logs and JSON keep the exact English wording."""

import re
from datetime import date

from jobcrawl.app.i18n import N_, _, phrases, translations
from jobcrawl.domain.crawl.causes import Cause
from jobcrawl.domain.errors import JobcrawlError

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
CAUSES = {code: words for codes, words in _GROUPS.items() for code in codes.split()}

PLAIN_WORDS = {
    "missing": N_("This cannot be empty."),
    "too_long": N_("Keep it within %(most)s characters."),
    "not_a_url": N_("Give a web address, such as https://careers.example.com."),
    "not_public": N_("“%(typed)s” is not the address of a public site."),
    "url_or_platform": N_("Give an address, or choose a site."),
    "not_a_slug": N_("That does not name a career page on this site. Paste the page's address."),
    "not_a_selector": N_("Give a CSS selector for the links, such as ul.jobs a."),
    "no_search": N_("Choose a category from the list."),
    "unknown_category": N_("There is no category “%(typed)s”. The nearest are: %(nearest)s."),
    "no_employer_search": N_("This job board cannot be searched for one employer."),
    "names_its_companies": N_("Postings on this site name their own company. Leave this empty."),
    "no_names": N_("Type the names of up to %(most)s employers, such as 삼성전자 or NAVER."),
    "not_a_name": N_("“%(typed)s” is not an employer's name."),
    "near_miss": N_("“%(typed)s” is not a known name. Did you mean %(names)s?"),
    "address_among_names": N_("“%(typed)s” is an address. Enter it by itself, without names."),
    "unknown_site": N_(
        "No list of jobs was found at this address. Try the page that lists the openings, or the "
        "employer's name."
    ),
    "unsupported_site": N_(
        "Career sites on %(name)s cannot be collected. Type the employer's name to follow it on "
        "a job board."
    ),
    "redirects": N_("This address leads to another site. Try %(target)s instead."),
    "unreadable": N_("The page could not be read. %(cause)s"),
    "fixed_hosts": N_("This source cannot be moved to another address."),
    "source_paused": N_("This source is paused. Resume it first."),
    "not_a_date": N_("“%(typed)s” is not a clear date. Write it as %(example)s."),
    "unread_words": N_("“%(part)s” was not understood. Give only the date and time: %(example)s."),
    "unclear_time": N_("The time in “%(typed)s” is not clear. Write it as 2pm or 14:00."),
    "two_dates": N_("“%(typed)s” has more than one day or time. Give one."),
    "wrong_weekday": N_("The date and the weekday do not agree: that day is %(day)s."),
    "not_a_channel": N_("Messages cannot be sent to this address. Check that it was copied whole."),
    "not_an_email": N_("Give an e-mail address, such as me@example.com."),
    "not_a_server": N_("Give a server such as smtp.example.com:587."),
    "not_a_bot_token": N_("A bot's token looks like 123456789:AAbbCC. Copy all of it."),
    "not_a_chat": N_("A chat ID is a number, such as 123456789."),
    "not_accepted": N_("The service refused the message. Check what you entered, and add it anew."),
    "not_connected": N_("The service did not answer, or refused the password."),
    "several_channels": N_("Add one address at a time."),
}
_FOR_A_TERMINAL = re.compile(r"`|(?<!\S)--[a-z]|JOBCRAWL_")


def explain_cause(message: str | None) -> str:
    """A stored error in the reader's language. A spider's own words stay as they are."""
    if isinstance(message, Cause) and message.code in CAUSES:
        return _(CAUSES[message.code], **message.values)
    return message or ""


def explain(error: JobcrawlError) -> str:
    """An error with no code was worded where it was raised, perhaps by a plug-in."""
    if error.code in PLAIN_WORDS:
        values = {name: _worded(value) for name, value in error.values.items()}
        return _(PLAIN_WORDS[error.code], **values)
    text = without_commands(str(error)) or _("This value cannot be used.")
    return text[0].upper() + text[1:]


def _worded(value: object) -> object:
    if isinstance(value, date):
        return phrases.day(value, today=date.min)  # With its year, which may be the mistake.
    return explain_cause(value) if isinstance(value, str) else value


def without_commands(text: str) -> str:
    """Leave out each sentence or clause that names a command, a flag or a variable."""
    clauses = re.split(r"(?<=[.;]) ", text)
    return " ".join(each for each in clauses if not _FOR_A_TERMINAL.search(each)).rstrip(";")


def notice(declared: str | None) -> str:
    text = without_commands(declared or "")
    return text and translations().gettext(text)
