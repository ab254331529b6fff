"""The names that are one company: those that the user has declared, and the directory's."""

from collections.abc import Iterable, Mapping, Set

from sqlalchemy import Connection, delete, func, select, update
from sqlalchemy.dialects.postgresql import aggregate_order_by, insert

from jobcrawl import employers
from jobcrawl.domain.jobs.copies import Aliases
from jobcrawl.domain.names import directory
from jobcrawl.store.tables.jobs import company_aliases as table
from jobcrawl.store.tables.postings import known_names, postings
from jobcrawl.store.tables.sources import sources


def load(db: Connection) -> Aliases:
    companies = db.scalars(select(func.array_agg(table.c.key)).group_by(table.c.company))
    return {key: keys for keys in map(frozenset, companies) for key in keys}


def in_force(db: Connection) -> Aliases:
    """The user's aliases joined with the directory's."""
    return _joined(employers.directory().aliases, set(map(frozenset, load(db).values())))


def for_linking(db: Connection) -> Aliases:
    """Those in force, and the names that the stored postings and sources show to be one."""
    name = known_names.c.name
    bracketed = select(name).where(
        known_names.c.field == "company", name.contains("("), name.in_(select(postings.c.company))
    )
    written = directory.written_together(db.scalars(bracketed), employers.directory())
    slugs = db.scalars(select(sources.c.slug).where(sources.c.slug.contains("/")))
    return _joined(in_force(db), [*written, *directory.sites_of_tenants(slugs)])


def _joined(known: Aliases, added: Iterable[Set[str]]) -> Aliases:
    companies = dict(known)
    for keys in map(frozenset, added):
        joined = keys.union(*(companies.get(key, ()) for key in keys))
        companies |= dict.fromkeys(joined, joined)
    return companies


def names(db: Connection, key: str | None = None) -> list[list[str]]:
    """Each company's names as they were typed; with a key, only that company's."""
    query = select(func.array_agg(aggregate_order_by(table.c.name, table.c.id)))
    if key is not None:
        query = query.having(func.bool_or(table.c.key == key))
    return list(db.scalars(query.group_by(table.c.company).order_by(table.c.company)))


def add(db: Connection, name_by_key: Mapping[str, str]) -> None:
    """Make these names, and all that any of them is already known by, one company."""
    company = db.execute(select(func.coalesce(func.max(table.c.company), 0) + 1)).scalar_one()
    known = select(table.c.company).where(table.c.key.in_(name_by_key))
    db.execute(update(table).where(table.c.company.in_(known)).values(company=company))
    rows = [{"key": key, "name": name, "company": company} for key, name in name_by_key.items()]
    db.execute(insert(table).values(rows).on_conflict_do_nothing())


def remove(db: Connection, keys: Iterable[str]) -> None:
    db.execute(delete(table).where(table.c.key.in_(keys)))
