"""Each account's profile, by which jobs are ordered."""

from alembic import op

revision = "0037"
down_revision = "0036"


def upgrade() -> None:
    op.execute("""
        CREATE TABLE profiles (
            account_id bigint PRIMARY KEY REFERENCES accounts ON DELETE CASCADE,
            roles text[] NOT NULL,
            career double precision,
            skills text[] NOT NULL,
            education text,
            places text[] NOT NULL,
            words text[] NOT NULL
        )
    """)
