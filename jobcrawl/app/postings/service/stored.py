"""Stored postings, and which of them are one job. A change needs `database.writing()`."""

from collections.abc import Collection, Sequence

from sqlalchemy import Connection, select

from jobcrawl import employers
from jobcrawl.app import acting
from jobcrawl.app.accounts import view
from jobcrawl.app.search.service import upkeep
from jobcrawl.domain.errors import InputError, NotFoundError
from jobcrawl.domain.jobs.copies import LinkReason
from jobcrawl.domain.names.company_names import company_key
from jobcrawl.domain.text import checked_name
from jobcrawl.store import aliases, links, postings, reports
from jobcrawl.store.tables.postings import postings as table

stream, detail, alias_names = reports.stream, view.own(reports.posting_detail), aliases.names
postings_query, events_query = reports.postings_query, reports.events_query

WHY_LINKED = {
    None: "represents the job",
    LinkReason.MANUAL: "linked by hand",
    LinkReason.SAME_ID: "same id on the same board",
    LinkReason.SAME_TITLE: "same company and title",
    LinkReason.ALIAS: "same title, company by alias",
    LinkReason.SAME_REQUISITION: "same requisition id, and a title worded alike",
    LinkReason.SIMILAR_TITLE: "same company, and a title worded alike",
    LinkReason.RETITLED: "same title until an edit",
    LinkReason.REPLACED: "its job is listed again under a newer id",
}


def link(db: Connection, one_id: int, other_id: int) -> None:
    """Make two postings one job, whatever the rules or an earlier unlink say."""
    _check_pair(db, one_id, other_id)
    ones, others = ([each, *_copy_ids(db, each)] for each in (one_id, other_id))
    if other_id not in ones:
        links.forget_partings(db, ones, others)
    links.record_verdict(db, one_id, other_id, same_job=True)
    relink(db, one_id, other_id)


def unlink(db: Connection, one_id: int, other_id: int | None = None) -> list[int]:
    """Keep a posting apart from another, or else from all its copies. Returns their ids."""
    if other_id is None:
        others = list(_copy_ids(db, one_id))
    else:
        _check_pair(db, one_id, other_id)
        others = [other_id]
    for other in others:
        links.record_verdict(db, one_id, other, same_job=False)
    relink(db, one_id)
    return others


def add_alias(db: Connection, names: Sequence[str]) -> list[str]:
    """Declare that the names are one company's. Returns all the names that it now has."""
    acting.require_owner()
    name_by_key: dict[str, str] = {}
    for name in map(checked_name, names):
        if not (key := company_key(name)):
            raise InputError(f"{name!r} names no company")
        name_by_key.setdefault(key, name)
    if len(name_by_key) < 2:
        raise InputError(
            "give two different names; legal forms, spacing and letter case are ignored already"
        )
    aliases.add(db, name_by_key)
    _apply_aliases(db, aliases.load(db)[key])
    return aliases.names(db, key)[0]


def remove_alias(db: Connection, name: str) -> None:
    """Take a name from its company, and undo the links that rested on it."""
    acting.require_owner()
    key = company_key(checked_name(name))
    keys = aliases.load(db).get(key)
    if keys is None:
        raise NotFoundError(f"there is no alias {name!r}; see `jobcrawl alias list`")
    aliases.remove(db, keys if len(keys) == 2 else [key])
    _apply_aliases(db, keys)


def _apply_aliases(db: Connection, company_keys: Collection[str]) -> None:
    listed = employers.directory().aliases
    company_keys = {each for key in company_keys for each in listed.get(key, (key,))}
    links.relink_companies(db, company_keys)
    upkeep.rematch_companies(db, company_keys)


def _check_pair(db: Connection, one_id: int, other_id: int) -> None:
    for each in (one_id, other_id):
        _copy_ids(db, each)
    if one_id == other_id:
        raise InputError("give two different postings")


def _copy_ids(db: Connection, posting_id: int) -> Sequence[int]:
    """Links are everyone's, so the owner settles them, among all that is crawled."""
    acting.require_owner()
    with view.within(db, as_operator=True):
        postings.get(db, posting_id)
        copies = select(table.c.id).where(links.copies_of(posting_id))
        return db.scalars(copies.order_by(table.c.id)).all()


def relink(db: Connection, *posting_ids: int) -> None:
    links.relink_postings(db, posting_ids)
    upkeep.refresh(db)
