"""What only earlier releases could store: an accepted hold, twin sources and uncoded errors."""

import sqlalchemy as sa
from alembic import op

revision = "0020"
down_revision = "0019"

# With a counted miss they cannot trip the guard again, and the next listing closes them.
_END_HOLDS = """
    UPDATE postings p SET miss_count = 1, first_missed_on = s.last_run_date FROM sources s
    WHERE s.id = source_id AND hold_accepted AND status = 'open' AND miss_count = 0
        AND NOT access_restricted AND last_seen_at < s.last_success_at;
    UPDATE sources SET held_days = 0, held_postings = 0 WHERE hold_accepted;
    ALTER TABLE sources DROP hold_accepted
"""
_ACTIVE = """
    SELECT id, platform, slug, base_url, category_code, keyword, employer FROM sources
    WHERE disabled_at IS NULL ORDER BY last_success_at IS NULL, id
"""
_PAUSE_TWIN = (
    """UPDATE sources SET disabled_at = coalesce(last_success_at, now()),
        unwatched_since = coalesce(last_success_at, now()) WHERE id = :twin""",
    """INSERT INTO source_log (source_id, at, action, detail)
        SELECT id, disabled_at, 'disabled', 'the same search as source ' || :kept
        FROM sources WHERE id = :twin""",
    """UPDATE watch_criteria SET "values" = ARRAY[CAST(:kept AS text)]
        WHERE filter = 'source_id' AND "values" = ARRAY[CAST(:twin AS text)]""",
    "UPDATE postings SET link_pending = true WHERE source_id = :twin",
    "INSERT INTO changed_postings SELECT id, 'rule' FROM postings WHERE source_id = :kept",
)
# With its code, a page words an error in the reader's language. A space may be stored as a plus.
_CODES = {
    "no_key": "set.JOBCRAWL_WORK24_KEY",
    "key_rejected": "the.API.rejected.JOBCRAWL_",
    "no_links": "has.no.posting.at",
    "no_browser": "install.Chromium.*JOBCRAWL_CHROMIUM|this.platform.needs.a.browser",
    "http_blocked": "needs.no.home.page",
    "unexpected_reply": "no.JobPosting.markup.was.found",
}
_GIVE_CODE = """
    UPDATE {table} SET {column} = 'cause:' || :code || '?text=' || coalesce(
        substring({column} FROM '^cause:text[?]text=(.*)'),
        replace(replace(replace({column}, '%', '%25'), '&', '%26'), '+', '%2B')
    ) WHERE {column} ~ :words AND {column} !~ '^cause:(?!text[?])'
"""


def upgrade() -> None:
    op.execute(_END_HOLDS)
    for table, column in (("sources", "last_error"), ("runs", "error"), ("attempts", "error")):
        for code, words in _CODES.items():
            coding = sa.text(_GIVE_CODE.format(table=table, column=column))
            op.execute(coding.bindparams(code=code, words=words))
    db, first = op.get_bind(), dict[tuple[str, ...], int]()
    for source_id, *exact, keyword, employer in db.exec_driver_sql(_ACTIVE).all():
        kept = first.setdefault((*exact, keyword.casefold(), employer.casefold()), source_id)
        for statement in _PAUSE_TWIN if kept != source_id else ():
            db.execute(sa.text(statement), {"twin": source_id, "kept": kept})
