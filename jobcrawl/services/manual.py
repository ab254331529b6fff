"""Postings that the user enters by hand. Each function works within the caller's writing()."""

from dataclasses import replace
from datetime import datetime

from sqlalchemy import Connection

from jobcrawl import config
from jobcrawl.domain.crawl.signatures import digest, hash_text
from jobcrawl.domain.errors import InputError
from jobcrawl.domain.fields.deadline import DeadlineState
from jobcrawl.domain.marks.typed_dates import read_deadline
from jobcrawl.domain.postings.content import PostingContent
from jobcrawl.domain.postings.facts import Observed, derive
from jobcrawl.domain.postings.posting import JobPosting
from jobcrawl.domain.postings.reconciliation import Decision, discovered, found_again
from jobcrawl.domain.text import clean_line, clean_text, clean_url
from jobcrawl.store import postings, sources, watches
from jobcrawl.store.integrate import decisions, links
from jobcrawl.store.tables.postings import postings as table

_LONGEST_LINE = 2_000
_LONGEST_BODY = 100_000


def add(
    db: Connection,
    *,
    title: str,
    company: str | None = None,
    url: str | None = None,
    location: str | None = None,
    deadline: str | None = None,
    body: str | None = None,
) -> tuple[JobPosting, bool]:
    """Store a posting and link it. Returns it, and whether it is new.

    The same title, company, URL and location name the same posting: that one takes any new
    deadline or body, and reopens.
    """
    now = config.now()
    body = clean_text(_within("body", body, _LONGEST_BODY)).strip()
    content = _content(title, company, url, location, body, now)
    source_id = sources.manual_id(db)
    source_job_id = digest([content.title, content.company, content.url, content.location])[:12]
    known = postings.load(
        db, table.c.source_id == source_id, table.c.source_job_id == source_job_id
    )
    if typed := _line("deadline", deadline):
        content = _with_deadline(content, typed, now)
    elif known:
        content.deadline_state = DeadlineState.UNPARSED  # Which leaves the stored one as it is.

    if known:
        decision = found_again(known[0], content, now, now)
    else:
        decision = discovered(source_id, source_job_id, content, now, now)
        decision.posting.manual = True
    posting_id = _store(db, decision, now)
    if body:
        postings.save_plain_body(db, posting_id, body)
    watches.refresh(db, now)
    return postings.get(db, posting_id), not known


def close(db: Connection, posting_id: int) -> bool:
    """False when it was closed already."""
    posting, now = postings.get(db, posting_id), config.now()
    if not posting.manual:
        raise InputError(f"posting {posting_id} was not added by hand; it closes with its site's")
    if not posting.is_open():
        return False
    # The user is this posting's site, and marks it closed as a site would.
    marked = replace(posting.content, marked_closed=True)
    _store(db, found_again(posting, marked, now, now), now)
    return True


def _store(db: Connection, decision: Decision, now: datetime) -> int:
    # Baseline, because what users do themselves is no news to them.
    decisions.apply(db, [decision], run_date=now.date(), now=now, baseline=True)
    assert decision.posting.id is not None
    links.relink_postings(db, [decision.posting.id])
    return decision.posting.id


def _content(
    title: str, company: str | None, url: str | None, location: str | None, body: str, now: datetime
) -> PostingContent:
    content = PostingContent(
        title=_line("title", title) or "",
        company=_line("company", company),
        location=_line("location", location),
        body_hash=hash_text(body) or None,
    )
    if not content.title:
        raise InputError("a posting needs a title", code="missing")
    if link := _line("URL", url):
        content.url = clean_url(link)
        if content.url is None:
            raise InputError(
                f"the URL must begin with https:// or http://, not {link!r}", code="not_a_url"
            )
    facts = derive(Observed(content.title, location=content.location, body_text=body), now)
    return replace(content, **facts.fact_values())


def _with_deadline(content: PostingContent, typed: str, now: datetime) -> PostingContent:
    try:
        deadline = read_deadline(typed, now, config.zone().key)
    except InputError as error:
        raise InputError(f"the deadline {error}", code=error.code, **error.values) from None
    return replace(
        content,
        deadline_text=typed,
        deadline_state=deadline.state,
        deadline_at=deadline.at,
        deadline_day_only=deadline.day_only,
    )


def _line(name: str, text: str | None) -> str | None:
    return clean_line(_within(name, text, _LONGEST_LINE)) or None


def _within(name: str, text: str | None, limit: int) -> str:
    if text and len(text) > limit:
        raise InputError(
            f"the {name} has at most {limit:,} characters", code="too_long", most=limit
        )
    return text or ""
