"""Postings that the user adds by hand. A change needs `database.writing()`."""

import re
from collections.abc import Collection, Mapping
from dataclasses import replace
from datetime import datetime

from sqlalchemy import Connection, select, update

from jobcrawl import config
from jobcrawl.app.accounts import view
from jobcrawl.app.applications import service as applications
from jobcrawl.app.applications.cells import deadline_cell
from jobcrawl.app.applications.rules.typed_dates import read_deadline
from jobcrawl.app.following.service import followers
from jobcrawl.app.postings.service.stored import detail, relink
from jobcrawl.domain.crawl.raw_posting import BodyFormat
from jobcrawl.domain.crawl.signatures import digest, hash_text
from jobcrawl.domain.errors import Cause, InputError
from jobcrawl.domain.facts.deadline import DeadlineState
from jobcrawl.domain.postings.content import PostingContent, without_deadline
from jobcrawl.domain.postings.posting import EventType, JobPosting
from jobcrawl.domain.postings.reconciliation import Decision, discovered, found_again
from jobcrawl.domain.text import clean_line, clean_text, clean_url
from jobcrawl.store import bodies, decisions, facts, links, postings
from jobcrawl.store.bodies import Body
from jobcrawl.store.tables.base import is_among
from jobcrawl.store.tables.postings import postings as table

_LONGEST_LINE = 2_000
_LONGEST_BODY = 100_000
_BEGINS_WITH_HOST = re.compile(r"([\w-]+\.)+[^\W\d_]{2,}(:\d+)?([/?#]|$)")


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
    body = _body(body)
    content = _content(title, company, url, location, body)
    source_id = followers.manual_id(db)
    known = _known(db, source_id, content)
    if typed := _line("deadline", deadline):
        content = _with_deadline(content, typed, now)
    elif known:
        content.deadline_state = DeadlineState.UNPARSED  # Which leaves the stored one as it is.

    if known:
        decision = found_again(known[0], content, now, now)
    else:
        decision = discovered(source_id, _id_at_source(content), content, now, now)
        decision.posting.manual = True
    posting_id = _store(db, decision, now, body or None)
    return postings.get(db, posting_id), not known


def add_all(
    db: Connection,
    contents: Mapping[int, PostingContent],
    apart: Collection[tuple[int, int]],
) -> dict[int, JobPosting]:
    """New ones, linked together at the end. Each has a negative number for an id until then.

    The pairs of postings that are `apart` are never linked.
    """
    now, source_id = config.now(), followers.manual_id(db)
    made = {
        number: discovered(source_id, _id_at_source(it), replace(it, marked_closed=False), now, now)
        for number, it in contents.items()
    }
    for each in made.values():
        each.posting.manual = True
    decisions.apply(db, list(made.values()), run_date=now.date(), now=now, baseline=True)
    # Closed as the user would close them, which is no news.
    closings = [
        found_again(made[number].posting, it, now, now)
        for number, it in contents.items()
        if it.marked_closed and made[number].posting.is_open()
    ]
    decisions.apply(db, closings, run_date=now.date(), now=now, baseline=True)
    ids = {number: each.posting.id or 0 for number, each in made.items()}
    for one, other in apart:
        links.record_verdict(db, ids.get(one, one), ids.get(other, other), same_job=False)
    relink(db, *ids.values())
    stored = {each.id: each for each in postings.load(db, is_among(table.c.id, ids.values()))}
    return {number: stored[posting_id] for number, posting_id in ids.items()}


def edit(db: Connection, posting_id: int, **given: str | None) -> JobPosting:
    """It takes the fields of `add`. None leaves one as it is, and "" empties it."""
    posting, now = _own_by_hand(db, posting_id), config.now()
    old, stored = posting.content, as_typed(db, posting_id)
    typed = stored | {name: text for name, text in given.items() if text is not None}
    body = _body(typed["body"])
    read = _content(typed["title"], typed["company"], typed["url"], typed["location"], body)
    lines = ("title", "company", "url", "location")
    new = replace(old, **{name: getattr(read, name) for name in lines})
    if has_new_body := body != _body(stored["body"]):
        new.body_hash = read.body_hash
    if (deadline := _line("deadline", typed["deadline"]) or "") != stored["deadline"]:
        new = _with_deadline(new, deadline, now) if deadline else without_deadline(new)
    if not posting.removed_source_id:  # Else its source, once it is back, knows it by that id.
        if any(each.id != posting_id for each in _known(db, posting.source_id, new)):
            raise InputError("you have added that job already", code="added_already")
        posting.source_job_id = _id_at_source(new)
    fields = [name for name in lines if name != "url" and getattr(old, name) != getattr(new, name)]
    fields += ["deadline"] * (old.deadline != new.deadline) + ["body"] * has_new_body
    posting.content = new
    event = found_again(posting, None, now, now).event
    if fields and posting.is_open():
        event = event or EventType.CHANGED
    if not event and old.url != new.url:
        fields.append("url")  # So that a revision keeps the address by which an import knows it.
    _store(db, Decision(posting, event, fields, old), now, body if has_new_body else None)
    applications.keep_anew(db, posting_id)
    return postings.get(db, posting_id)


def as_typed(db: Connection, posting_id: int) -> dict[str, str]:
    """The fields of a posting that was added by hand, for the user to edit."""
    content = _own_by_hand(db, posting_id).content
    # Not its text, which may be 내일.
    deadline = deadline_cell(content.deadline_state, content.deadline_at, content.deadline_day_only)
    body = db.scalar(select(bodies.part_for(table.c.body_key)).where(table.c.id == posting_id))
    fields = {name: getattr(content, name) for name in ("title", "company", "url", "location")}
    return {k: v or "" for k, v in (fields | {"deadline": deadline, "body": body}).items()}


def close(db: Connection, posting_id: int) -> bool:
    """False when it was closed already."""
    posting = _own_by_hand(db, posting_id)
    if was_open := posting.is_open():
        _mark(db, posting, is_closed=True)
    return was_open


def reopen(db: Connection, posting_id: int) -> None:
    posting = _own_by_hand(db, posting_id)
    if not posting.is_open() and posting.content.deadline.has_passed(config.now()):
        raise InputError("its deadline has passed; give it a later one", code="deadline_is_past")
    _mark(db, posting, is_closed=False)


def delete(db: Connection, posting_id: int) -> None:
    """With the user's marks on its job, unless they have another posting of that."""
    posting = _own_by_hand(db, posting_id)
    if not detail(db, posting_id)["copies"]:
        applications.forget(db, posting.job_id or 0)
    followers.delete_postings(db, table.c.id == posting_id)


def _own_by_hand(db: Connection, posting_id: int) -> JobPosting:
    """An account sees no other's manual postings."""
    if not view.own(postings.get)(db, posting_id).manual:
        raise InputError(
            f"posting {posting_id} was not added by hand; it changes and closes with its site's",
            code="not_by_hand",
        )
    return postings.get(db, posting_id)


def _id_at_source(content: PostingContent) -> str:
    return digest([content.title, content.company, content.url, content.location])[:12]


def _known(db: Connection, source_id: int, content: PostingContent) -> list[JobPosting]:
    is_same = table.c.source_job_id == _id_at_source(content)
    return postings.load(db, table.c.source_id == source_id, is_same)


def _mark(db: Connection, posting: JobPosting, *, is_closed: bool) -> None:
    """The user is this posting's site, and marks it as a site would."""
    marked, now = replace(posting.content, marked_closed=is_closed), config.now()
    _store(db, found_again(posting, marked, now, now), now)


def _store(db: Connection, decision: Decision, now: datetime, text: str | None = None) -> int:
    # Baseline, because what users do themselves is no news to them.
    decisions.apply(db, [decision], run_date=now.date(), now=now, baseline=True)
    posting_id = decision.posting.id or 0
    if text is not None:
        body = Body.of(text, BodyFormat.TEXT, text)
        if text:
            bodies.save(db, [body])
        key = body.key.decode() if text else None
        db.execute(update(table).filter_by(id=posting_id).values(body_key=key))
        facts.derive(db, [posting_id], now)
    relink(db, posting_id)
    return posting_id


def _content(
    title: str, company: str | None, url: str | None, location: str | None, body: str
) -> PostingContent:
    content = PostingContent(
        title=_line("title", title) or "",
        company=_line("company", company),
        location=_line("location", location),
        body_hash=hash_text(body) or None,
    )
    if not content.title:
        raise InputError("a posting needs a title", code="missing", field="title")
    if link := _line("URL", url):
        content.url = clean_url(f"https://{link}" if _BEGINS_WITH_HOST.match(link) else link)
        if content.url is None:
            raise InputError(
                f"the URL must be a web address, such as example.com/jobs/1, not {link!r}",
                code="not_a_url",
                field="url",
            )
    return content


def _with_deadline(content: PostingContent, typed: str, now: datetime) -> PostingContent:
    try:
        deadline = read_deadline(typed, now, config.zone().key)
    except InputError as error:
        values = {**error.cause.values, "text": f"the deadline {error}"}
        raise InputError(Cause(error.cause.code, **values), field="deadline") from None
    return replace(
        content,
        deadline_text=typed,
        deadline_state=deadline.state,
        deadline_at=deadline.at,
        deadline_day_only=deadline.day_only,
    )


def _body(text: str | None) -> str:
    """A browser ends each line with CR LF."""
    return "\n".join(clean_text(_within("body", text, _LONGEST_BODY)).strip().splitlines())


def _line(name: str, text: str | None) -> str | None:
    return clean_line(_within(name, text, _LONGEST_LINE)) or None


def _within(name: str, text: str | None, limit: int) -> str:
    if text and len(text) > limit:
        raise InputError(
            Cause("too_long", what=f"the {name}", most=f"{limit:,}"), field=name.lower()
        )
    return text or ""
