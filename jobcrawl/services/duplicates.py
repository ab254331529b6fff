"""Settling duplicates by hand. Each function works within the caller's writing(), at once."""

from collections.abc import Collection, Sequence

from sqlalchemy import Connection, select

from jobcrawl import config, employers
from jobcrawl.domain.errors import InputError, NotFoundError
from jobcrawl.domain.jobs.copies import LinkReason
from jobcrawl.domain.names.company_names import company_key
from jobcrawl.services.sources import checked_name
from jobcrawl.store import aliases, postings, watches
from jobcrawl.store.integrate import links, verdicts
from jobcrawl.store.tables.postings import postings as table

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
        verdicts.forget_partings(db, ones, others)
    verdicts.record(db, one_id, other_id, same_job=True)
    links.relink_postings(db, [one_id, other_id])


def unlink(db: Connection, one_id: int, other_id: int | None = None) -> list[int]:
    """Keep a posting apart from another, or else from all its copies. Returns their ids."""
    if other_id is None:
        postings.get(db, one_id)
        others = _copy_ids(db, one_id)
    else:
        _check_pair(db, one_id, other_id)
        others = [other_id]
    for other in others:
        verdicts.record(db, one_id, other, same_job=False)
    links.relink_postings(db, [one_id])
    return others


def add_alias(db: Connection, names: Sequence[str]) -> list[str]:
    """Declare that the names are one company's. Returns all the names that it now has."""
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
    watches.rematch_companies(db, company_keys, config.now())


def _check_pair(db: Connection, one_id: int, other_id: int) -> None:
    if postings.get(db, one_id).id == postings.get(db, other_id).id:
        raise InputError("give two different postings")


def _copy_ids(db: Connection, posting_id: int) -> list[int]:
    return list(
        db.scalars(select(table.c.id).where(links.copies_of(posting_id)).order_by(table.c.id))
    )
