"""The `jobcrawl` command."""

import sys
from importlib import import_module
from typing import Any

import typer
from typer.core import TyperGroup

from jobcrawl import __version__, config
from jobcrawl.app import acting, i18n
from jobcrawl.app.terminal import new_app
from jobcrawl.domain.errors import InputError, JobcrawlError, SetupError
from jobcrawl.files import private

# Each with the module that holds it, which is imported only when the command is run.
_HEADINGS = {
    "What to follow": {
        "follow": (".following.cli.follow", "Follow employers by name."),
        "unfollow": (".following.cli.follow", "Stop following a list of employers."),
        "employers": (".following.cli.follow", "Search the directory of employers."),
        "source": (".following.cli.source", "Add and manage your career sites and searches."),
        "platform": (".following.cli.platform", "The platforms, their policies and permits."),
    },
    "Jobs and postings": {
        "jobs": (".search.cli", "Search for jobs, in Korean or English."),
        "profile": (".fit.cli", "Say what you want and bring, so that jobs are ordered by fit."),
        "job": (".spreadsheets.cli", "Save, apply for or hide a job, and keep notes on it."),
        "postings": (".postings.cli", "List postings."),
        "posting": (".postings.cli", "Show a posting, add one by hand, or settle a duplicate."),
        "alias": (".postings.cli", "Declare that two names are one company."),
        "insights": (".insights.cli", "Who is hiring, and which roles and skills are asked for."),
        "export": (".exports.cli", "Write postings or events to a file, or as a calendar."),
        "events": (".postings.cli", "List what happened, oldest first."),
    },
    "What you are told": {
        "digest": (".digest.cli", "Print or send the morning's news."),
        "watch": (".search.cli", "Choose which postings are news to you."),
        "channel": (".digest.cli", "Choose where the digest is sent."),
    },
    "Running jobcrawl": {
        "demo": ("..demo.cli", "Play several days of invented sites through the real pipeline."),
        "run": (".operating.cli.runs", "Add any URLs, then crawl and integrate what is due."),
        "serve": (".server", "Serve the web pages and the HTTP API."),
        "token": (".accounts.cli", "Print the token, or a link that signs a browser in."),
        "user": (".members.cli", "Invite members, and manage their accounts."),
        "status": (".operating.cli.runs", "One screen of what needs attention."),
        "runs": (".operating.cli.runs", "List runs, with their attempts and crawl stats."),
        "up": (".operating.cli.schedule", "Run unattended: the schedule, scrapyd and the pages."),
        "service": (".operating.cli.service", "Have systemd or launchd keep `up` running."),
        "tick": (".operating.cli.schedule", "One round of the schedule, for cron or systemd."),
        "node": (".operating.cli.schedule", "Run a further scrapyd node for `up` or `tick`."),
        "archive": (".operating.cli.db", "Move old history to yearly tables."),
        "db": (".operating.cli.db", "Manage the database."),
    },
}
COMMANDS = {name: each for commands in _HEADINGS.values() for name, each in commands.items()}
# They run the server, or reach every account's data.
_OWNERS_OWN = ("demo", "serve", "token", "user", "up", "tick", "node", "service", "archive", "db")


class _LazyGroup(TyperGroup):
    def get_command(self, ctx: Any, cmd_name: str) -> Any:
        if cmd_name not in COMMANDS:
            return None
        config.validate()
        i18n.configured_language()
        private.close_folder(config.home())
        module, text = COMMANDS[cmd_name]
        command = typer.main.get_group(import_module(module, __package__).app).commands[cmd_name]
        command.help = command.help or text
        return command

    def format_commands(self, ctx: Any, formatter: Any) -> None:
        for heading, commands in _HEADINGS.items():
            with formatter.section(heading):
                formatter.write_dl([(name, text) for name, (_, text) in commands.items()])


app = new_app(cls=_LazyGroup)


def _show_version(wanted: bool) -> None:
    if wanted:
        print(f"jobcrawl {__version__}")
        raise typer.Exit


@app.callback()
def _root(
    context: typer.Context,
    user: str | None = typer.Option(None, metavar="NAME", help="Act as that member."),
    version: bool = typer.Option(
        False, "--version", callback=_show_version, is_eager=True, help="Show the version."
    ),
) -> None:
    """Track job postings: what is new, changed, closing soon or gone."""
    if user is not None:
        from jobcrawl.app.accounts import service as accounts
        from jobcrawl.store import database

        with database.reading() as db:
            context.with_resource(acting.acting_as(accounts.named(db, user).id))
    if context.invoked_subcommand in _OWNERS_OWN:
        acting.require_owner()


def main(arguments: list[str] | None = None) -> None:
    config.collect_garbage_rarely()
    try:
        with private.by_default():
            app(arguments, prog_name="jobcrawl")
    except JobcrawlError as error:
        _fail(str(error), 2 if isinstance(error, InputError | SetupError) else 1)
    except Exception as error:
        from jobcrawl.store import database

        if not isinstance(error, database.DATABASE_ERRORS):
            raise
        _fail(f"the database failed: {database.describe(error)}", 1)


def _fail(message: str, status: int) -> None:
    print(f"error: {message}", file=sys.stderr)
    sys.exit(status)
