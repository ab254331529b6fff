"""The acting account's profile, and the marks that add to it."""

from dataclasses import asdict, fields

from sqlalchemy import Connection, delete, select
from sqlalchemy.dialects.postgresql import insert

from jobcrawl.app.accounts.tables import ME
from jobcrawl.app.applications import service as applications
from jobcrawl.app.fit.rules.profile import Profile
from jobcrawl.app.fit.rules.weights import MOST_MARKS, Marked
from jobcrawl.app.fit.tables import profiles
from jobcrawl.store.jobs import one_a_job
from jobcrawl.store.tables.postings import posting_facts, postings

_is_mine = profiles.c.account_id == ME


def load(db: Connection) -> Profile:
    """An empty one where there is none."""
    query = select(*profiles.c[*(each.name for each in fields(Profile))]).where(_is_mine)
    return Profile(**db.execute(query).mappings().first() or {})


def save(db: Connection, profile: Profile) -> None:
    values = asdict(profile)
    adding = insert(profiles).values(values)
    db.execute(adding.on_conflict_do_update(constraint=profiles.primary_key, set_=values))


def clear(db: Connection) -> None:
    db.execute(delete(profiles).where(_is_mine))


def marked(db: Connection) -> list[Marked]:
    """The latest jobs, since tastes change."""
    columns = (*postings.c["title", "company"], *posting_facts.c["roles", "skills"])
    query = select(applications.STAGE, *columns).join_from(postings, posting_facts)
    query = one_a_job(query.where(applications.IS_MARKED)).order_by(postings.c.id.desc())
    return [Marked(*row) for row in db.execute(query.limit(MOST_MARKS)) if row.stage]
