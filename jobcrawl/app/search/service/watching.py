"""Managing watches."""

from collections.abc import Mapping
from functools import partial
from typing import Any

from sqlalchemy import Connection

from jobcrawl import config
from jobcrawl.app.accounts import service as accounts
from jobcrawl.app.accounts import view
from jobcrawl.app.search import wording
from jobcrawl.app.search.queries import watches
from jobcrawl.app.search.rules.criteria import Criteria, Search, Watch, watch_name
from jobcrawl.app.search.service import searching, upkeep
from jobcrawl.domain.errors import Cause, InputError, NotFoundError
from jobcrawl.domain.terms import fold
from jobcrawl.store import database, locks, sources
from jobcrawl.store.database import Record

every, move_to_source = watches.load, watches.move_to_source
move_own_to_source = partial(watches.move_to_source, only_own=True)
# For the digest's queries.
matching, first_matched, last_ids = watches.matching, watches.first_matched, watches.last_ids
closeness = watches.closeness


def save(
    changes: Mapping[str, Any],
    name: str | None,
    *,
    which: str | int | None = None,
    as_typed: bool = False,
) -> Watch:
    """Add a watch, or replace in that one what is given. It makes its own transactions."""
    upkeep.catch_up()  # First, so that what a new rule does for the other watches counts as that.
    with database.connect() as db:
        with db.begin(), view.within(db):
            locks.become_writer(db)
            # Or this one's quiet matches would swallow the news of the others.
            watches.rematch(db, {}, config.now())
            if which is None:
                accounts.mine(db).check_room("watches", len(every(db)) + 1)
            old = Watch(0, "", Criteria()) if which is None else get(db, which)
            name = old.name if name is None else _free_name(db, name, besides=old)
            criteria = old.criteria.but(**changes).cleaned()
            # A watch may keep a source that has been removed since.
            if criteria["source_id"] not in (None, old.criteria["source_id"]):
                sources.get(db, criteria["source_id"])
            if not as_typed:
                searching.refuse_near_misses(db, criteria, old.criteria)
            watch = get(db, watches.save(db, old.id, name, criteria, config.now()))
        upkeep.match_own_watches(db)
    return watch


def remove(db: Connection, name_or_id: str | int) -> Watch:
    watch = get(db, name_or_id)
    watches.remove(db, watch.id)
    return watch


def get(db: Connection, name_or_id: str | int) -> Watch:
    """Text is a name, or failing that an id."""
    everything = every(db)
    named = [
        w for w in everything if isinstance(name_or_id, str) and fold(w.name) == fold(name_or_id)
    ]
    if found := named or [each for each in everything if str(each.id) == str(name_or_id)]:
        return found[0]
    raise NotFoundError(f"there is no watch {name_or_id!r}; see `jobcrawl watch list`")


def idle(db: Connection) -> list[Watch]:
    return [each for each in every(db) if each.is_idle]


def record(db: Connection, watch: Watch) -> Record:
    """`matches` counts open jobs: the copies of one count once."""
    idleness = [wording.describe_idle_watch(watch.name)] if watch.is_idle else []
    return {
        "id": watch.id,
        "name": watch.name,
        **watch.criteria,
        "matches": searching.find(db, Search(watch_id=watch.id), range(0)).total,
        "reading": wording.read_as(watch.criteria),
        "warnings": [*idleness, *searching.warnings(db, watch.criteria)],
    }


def records(db: Connection) -> list[Record]:
    return [record(db, watch) for watch in every(db)]


def _free_name(db: Connection, typed: str, besides: Watch) -> str:
    name = watch_name(typed)
    for other in every(db):
        if fold(other.name) == fold(name) and other.id != besides.id:
            raise InputError(Cause("watch_exists", typed=other.name), field="name")
    return name
