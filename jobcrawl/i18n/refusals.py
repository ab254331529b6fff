"""Why input was refused, for the reader of a page. Commands and the API keep their own wording."""

import re
from datetime import date

from jobcrawl.domain.errors import JobcrawlError
from jobcrawl.i18n import N_, _, causes, phrases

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
    return causes.explain(value) if isinstance(value, str) else value


def without_commands(text: str) -> str:
    """Leave out each sentence or clause that names a command, a flag or a variable."""
    clauses = re.split(r"(?<=[.;]) ", text)
    return " ".join(each for each in clauses if not _FOR_A_TERMINAL.search(each)).rstrip(";")
