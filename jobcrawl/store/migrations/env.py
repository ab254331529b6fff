"""Alembic's entry point. jobcrawl hands it a connection that already holds the schema lock."""

from alembic import context

from jobcrawl.store.tables.base import metadata

context.configure(connection=context.config.attributes["connection"], target_metadata=metadata)
context.run_migrations()
