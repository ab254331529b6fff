"""Bodies are stored once by their hash, and facts in a table of their own."""

from alembic import op

from jobcrawl.store.migrations.columns import yearly_tables

revision = "0018"
down_revision = "0017"

_FACTS = """
    facts_version, places, career_min, career_max, employment_types, arrangement,
    arrangement_evidence, roles, level, skills, search_text, body_deadline_at,
    body_deadline_day_only, body_read_at, body_pay_min, body_pay_max, body_pay_currency,
    body_pay_period, role_evidence, level_evidence, skill_evidence, career_evidence,
    employment_evidence, body_deadline_evidence, body_pay_evidence, non_opening,
    non_opening_evidence
"""
_BODY = "body, body_format, body_text"
_KEY = """left(encode(sha256(
    convert_to(body || chr(10) || body_format || chr(10) || body_text, 'UTF8')
), 'hex'), 32)"""
_FINISH = f"""
    ALTER TABLE posting_facts ADD PRIMARY KEY (posting_id),
        ADD FOREIGN KEY (posting_id) REFERENCES postings,
        ALTER facts_version SET NOT NULL, ALTER arrangement SET NOT NULL;
    CREATE INDEX ON posting_facts (facts_version);
    CREATE INDEX ON posting_facts (body_deadline_at) WHERE body_deadline_at IS NOT NULL;

    ALTER TABLE bodies ADD PRIMARY KEY (key),
        ALTER body SET NOT NULL, ALTER body_format SET NOT NULL, ALTER body_text SET NOT NULL;
    ALTER TABLE postings ADD FOREIGN KEY (body_key) REFERENCES bodies;
    CREATE INDEX ON postings (body_key);
    INSERT INTO bodies SELECT {_KEY}, {_BODY} FROM staged_postings WHERE {_KEY} IS NOT NULL
        ON CONFLICT DO NOTHING;
    ALTER TABLE staged_postings ADD body_key text;
    UPDATE staged_postings SET body_key = {_KEY};
    ALTER TABLE staged_postings DROP body, DROP body_format, DROP body_text;

    CREATE TABLE changed_postings (posting_id bigint NOT NULL, change text NOT NULL);
    CREATE TABLE bookkeeping (name text PRIMARY KEY, value text NOT NULL);
    INSERT INTO bookkeeping SELECT 'last_linked_id', last_posting_id::text FROM link_progress
        UNION ALL SELECT name, value FROM preferences WHERE name = 'directory_edition';
    DELETE FROM preferences WHERE name = 'directory_edition';
    DROP TABLE link_progress;
"""


def upgrade() -> None:
    for table in ("postings", *yearly_tables("postings")):
        facts = table.replace("postings", "posting_facts")
        op.execute(f"CREATE TABLE {facts} AS SELECT id AS posting_id, {_FACTS} FROM {table}")
        _drop_facts(table)
        op.execute(f"ALTER TABLE {table} ADD body_key text")
    for table in ("posting_bodies", *yearly_tables("posting_bodies")):
        op.execute(f"""
            CREATE TABLE {table.replace("posting_bodies", "bodies")} AS
            SELECT DISTINCT ON (1) {_KEY} AS key, {_BODY} FROM {table};
            UPDATE {table.replace("posting_bodies", "postings")} SET body_key = {_KEY}
            FROM {table} WHERE posting_id = id;
            DROP TABLE {table}
        """)
    _archive_facts(revision_tables := ["revisions", *yearly_tables("revisions")])
    for table in revision_tables:
        _drop_facts(table, but="body_deadline_at")
    _drop_facts("staged_postings")
    op.execute(_FINISH)


def _archive_facts(revision_tables: list[str]) -> None:
    """Nothing reads a revision's facts, but the rules that derived them may be gone."""
    kept = " UNION ALL ".join(f"SELECT id, {_FACTS} FROM {table}" for table in revision_tables)
    if op.get_bind().exec_driver_sql(f"SELECT EXISTS ({kept})").scalar():
        op.execute("CREATE SCHEMA IF NOT EXISTS archive")
        op.execute(f"CREATE TABLE archive.revision_facts AS {kept}")


def _drop_facts(table: str, but: str = "") -> None:
    names = (name for name in _FACTS.replace(",", " ").split() if name != but)
    op.execute(f"ALTER TABLE {table} " + ", ".join(f"DROP {name}" for name in names))
