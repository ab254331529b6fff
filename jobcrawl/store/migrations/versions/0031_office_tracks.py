"""The rule is new as well, so the next command fills it in."""

from alembic import op

from jobcrawl.store.migrations.columns import add_fact_column

revision = "0031"
down_revision = "0030"


def upgrade() -> None:
    add_fact_column("is_office_track", "boolean")
    op.execute("ALTER TABLE positions ADD is_office_track boolean")
