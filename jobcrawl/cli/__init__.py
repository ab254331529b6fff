"""The `jobcrawl` command."""

import sys
from importlib import import_module
from typing import Any

import typer
from typer.core import TyperGroup

from jobcrawl import __version__, config, private_files
from jobcrawl.domain.errors import InputError, JobcrawlError, SetupError

# Each is the module of that name in its group's package, imported only when it is run.
_GROUPS = {
    ("sources", "What to follow"): {
        "follow": "Follow employers by name.",
        "employers": "Search the directory of employers.",
        "source": "Add and manage the career sites and searches that you watch.",
        "platform": "The supported platforms, their policies and permits.",
    },
    ("tracking", "Jobs and postings"): {
        "jobs": "Search for jobs, in Korean or English.",
        "job": "Save, apply for or hide a job, and keep notes on it.",
        "postings": "List postings.",
        "posting": "Show a posting, add one by hand, or settle a duplicate.",
        "alias": "Declare that two names are one company.",
        "insights": "Who is hiring, and which roles and skills are asked for.",
        "export": "Write postings or events as CSV, JSON Lines, Parquet or a calendar.",
        "events": "List what happened, oldest first.",
    },
    ("alerts", "What you are told"): {
        "digest": "Print or send the morning's news.",
        "watch": "Choose which postings are news to you.",
        "channel": "Choose where the digest is sent.",
    },
    ("operating", "Running jobcrawl"): {
        "demo": "Play several days of invented sites through the real pipeline.",
        "run": "Add any URLs, then crawl and integrate what is due.",
        "serve": "Serve the web pages and the HTTP API.",
        "token": "Print the token, or a link that signs a browser in.",
        "status": "One screen of what needs attention.",
        "runs": "List runs, with their attempts and crawl stats.",
        "up": "Run unattended: the database, scrapyd, the schedule and the web pages.",
        "tick": "One round of the schedule, for cron or systemd.",
        "node": "Run a further scrapyd node for `up` or `tick` to send crawls to.",
        "archive": "Move old history to yearly tables.",
        "db": "Manage the database.",
    },
}
COMMANDS = {
    name: (group, text) for (group, _), each in _GROUPS.items() for name, text in each.items()
}


class _LazyGroup(TyperGroup):
    def get_command(self, ctx: Any, cmd_name: str) -> Any:
        if cmd_name not in COMMANDS:
            return None
        config.validate()
        private_files.close_folder(config.home())
        group, text = COMMANDS[cmd_name]
        command = typer.main.get_command(import_module(f"{__name__}.{group}.{cmd_name}").app)
        command.help = command.help or text
        return command

    def format_commands(self, ctx: Any, formatter: Any) -> None:
        for (_, heading), commands in _GROUPS.items():
            with formatter.section(heading):
                formatter.write_dl(list(commands.items()))


def new_app(**options: Any) -> typer.Typer:
    return typer.Typer(
        add_completion=False,
        no_args_is_help=True,
        rich_markup_mode=None,
        pretty_exceptions_enable=False,
        context_settings={"help_option_names": ["-h", "--help"]},
        **options,
    )


app = new_app(cls=_LazyGroup)


def _show_version(wanted: bool) -> None:
    if wanted:
        print(f"jobcrawl {__version__}")
        raise typer.Exit


@app.callback()
def _root(
    version: bool = typer.Option(
        False, "--version", callback=_show_version, is_eager=True, help="Show the version."
    ),
) -> None:
    """Track job postings: what is new, changed, closing soon or gone."""


def main(arguments: list[str] | None = None) -> None:
    try:
        with private_files.by_default():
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
