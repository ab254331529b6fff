"""What the user has done about jobs: see rules/marks.py."""

from sqlalchemy import (
    BigInteger,
    Boolean,
    Column,
    Double,
    ForeignKey,
    ForeignKeyConstraint,
    Sequence,
    Table,
    Text,
)

from jobcrawl.app.accounts.tables import account_column
from jobcrawl.store.tables.base import Moment, id_column, metadata

# One row for each job id that has changes, with the posting as it stood at the first of them.
marks = Table(
    "marks",
    metadata,
    Column("job_id", ForeignKey("jobs.id"), primary_key=True),
    account_column(key=True),
    Column("stage", Text, comment="That of its latest change"),
    Column("kept_at", Moment, nullable=False),
    # Not foreign keys: the text outlasts its posting and its source.
    Column("posting_id", BigInteger, nullable=False),
    Column("source_id", BigInteger, nullable=False),
    Column("platform", Text, nullable=False),
    Column("title", Text, nullable=False),
    Column("company", Text),
    Column("url", Text),
    Column("location", Text),
    Column("career", Text),
    Column("employment_type", Text),
    Column("pay_min", Double),
    Column("pay_max", Double),
    Column("pay_currency", Text),
    Column("pay_period", Text),
    Column("deadline_state", Text, nullable=False),
    Column("deadline_at", Moment),
    Column("deadline_day_only", Boolean, nullable=False),
    Column("body", Text),
    Column("body_format", Text),
    Column("body_text", Text),
)

mark_changes = Table(
    "mark_changes",
    metadata,
    id_column(),
    Column("job_id", BigInteger, nullable=False, index=True),
    account_column(),
    Column("step", BigInteger, nullable=False),
    Column("at", Moment, nullable=False),
    Column("kind", Text, nullable=False),
    Column("stage", Text),
    Column("text", Text),
    Column("date_id", BigInteger),
    Column("next_at", Moment),
    Column("next_day_only", Boolean, nullable=False),
    Column("ends_at", Moment),
    Column("applied_at", Moment),
    ForeignKeyConstraint(["job_id", "account_id"], list(marks.primary_key), ondelete="CASCADE"),
)

date_ids = Sequence("date_ids", metadata=metadata)
