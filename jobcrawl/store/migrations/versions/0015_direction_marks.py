"""Take the characters that change the direction of text out of what sites have said."""

import re

import sqlalchemy as sa
from alembic import op

revision = "0015"
down_revision = "0014"

_DIRECTION = "[\u061c\u200e\u200f\u202a-\u202e\u2066-\u2069]"
_TABLES = re.compile(
    r"((staged_)?postings|posting_bodies|posting_tags|revisions|marks|sources|unsent_parts)(_\d+)?"
)
_SHOWN = {
    *("title", "company", "location", "career", "employment_type", "workplace", "deadline_text"),
    *("url", "requisition_id", "link_reason", "body", "body_text", "raw", "label", "last_error"),
    *("given_company", "site_company"),
}


def upgrade() -> None:
    inspector = sa.inspect(op.get_bind())
    # Hashes of the old text stay. Under no known recipe they are not compared, so the next
    # reading replaces them and announces no change.
    op.execute(
        sa.text("""
            UPDATE postings SET signature_recipe = 0, facts_version = 0
            WHERE concat(title, company, location, career, employment_type, workplace) ~ :marks
               OR id IN (SELECT posting_id FROM posting_bodies WHERE body_text ~ :marks)
               OR id IN (SELECT posting_id FROM posting_tags WHERE raw ~ :marks)
        """).bindparams(marks=_DIRECTION)
    )
    op.execute(
        sa.text("""
            UPDATE staged_postings SET signature_recipe = 0, facts_version = 0,
                tags = regexp_replace(tags::text, :marks, '', 'g')::text[]
            WHERE concat(title, company, location, career, workplace, body_text, tags) ~ :marks
        """).bindparams(marks=_DIRECTION)
    )
    for schema in (None, "archive"):
        for name in filter(_TABLES.fullmatch, inspector.get_table_names(schema=schema)):
            names = {column["name"] for column in inspector.get_columns(name, schema=schema)}
            table = sa.table(name, *map(sa.column, names & _SHOWN), schema=schema)
            cleaned = {
                column.name: sa.func.regexp_replace(column, _DIRECTION, "", "g")
                for column in table.c
            }
            is_marked = sa.or_(*(column.regexp_match(_DIRECTION) for column in table.c))
            op.execute(sa.update(table).where(is_marked).values(cleaned))
