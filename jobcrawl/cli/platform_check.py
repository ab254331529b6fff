"""`jobcrawl platform check`."""

from jobcrawl.cli import new_app

app = new_app()
