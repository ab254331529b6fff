"""Jobs, and what has been said about duplicates."""

from sqlalchemy import (
    BigInteger,
    Boolean,
    CheckConstraint,
    Column,
    ForeignKey,
    Index,
    Table,
    Text,
    UniqueConstraint,
    text,
)

from jobcrawl.store.tables.base import Moment, id_column, metadata, part_of

link_verdicts = Table(
    "link_verdicts",
    metadata,
    id_column(),
    Column("one_id", ForeignKey("postings.id"), nullable=False),
    Column("other_id", ForeignKey("postings.id"), nullable=False, index=True),
    Column("same_job", Boolean, nullable=False),
    UniqueConstraint("one_id", "other_id"),
    CheckConstraint("one_id < other_id", name="link_verdicts_ordered"),
)

company_aliases = Table(
    "company_aliases",
    metadata,
    id_column(),
    Column("key", Text, nullable=False, unique=True),
    Column("name", Text, nullable=False),
    Column("company", BigInteger, nullable=False, comment="Shared by the names of one company"),
)

# How far integrate has come. New postings are known by their ids, because clearing a flag on each
# would write the whole of a first day's table, and its indexes, a second time.
bookkeeping = Table(
    "bookkeeping",
    metadata,
    Column("name", Text, primary_key=True),
    Column("value", Text, nullable=False),
)


# Every id that a job has had: see domain/jobs/identity.py. They come from the postings' sequence.
jobs = Table(
    "jobs",
    metadata,
    Column("id", BigInteger, primary_key=True, autoincrement=False),
    Column("holder_id", BigInteger, nullable=False),
    Column("merged_into", ForeignKey("jobs.id")),
    # Somebody is pursuing it, so its details are read more often.
    Column("is_followed", Boolean, nullable=False, server_default="false"),
    Index(None, "merged_into", postgresql_where=text("merged_into IS NOT NULL")),
)

# For each posting of a job that has several, what is true of the job: see store/job_dates.py.
job_dates = Table(
    "job_dates",
    metadata,
    part_of("postings", "posting_id"),
    Column("job_id", BigInteger, nullable=False, index=True),
    Column("up_since", Moment, nullable=False),
    Column("due_at", Moment),
    Column("deadline_state", Text, nullable=False),
    # The source of the copy that gives the deadline, where the posting's own is another.
    Column("due_source_id", BigInteger),
)
