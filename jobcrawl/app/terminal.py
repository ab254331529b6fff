"""What the commands share: their options, and printing for people and for programs."""

import io
import json
import sys
from collections.abc import Iterable, Iterator, Mapping, Sequence
from datetime import date, datetime
from enum import StrEnum
from pathlib import Path
from typing import Annotated, Any

import typer
from rich import box
from rich.cells import cell_len
from rich.console import Console
from rich.table import Table
from rich.text import Text

from jobcrawl.domain.errors import InputError
from jobcrawl.files import private

AsJson = Annotated[bool, typer.Option("--json", help="Print JSON, and nothing else.")]
SourceId = Annotated[int, typer.Argument(metavar="ID", help="From `jobcrawl source list`.")]
SourceFilter = Annotated[
    int | None, typer.Option("--source", metavar="ID", help="One source only.")
]

_UNWRAPPED = 10_000
_LARGEST_TABLE = 2_000
_WIDEST_COLUMN = 60

Host = Annotated[
    str,
    typer.Option(envvar="JOBCRAWL_WEB_HOST", help="The address of the web pages."),
]
Port = Annotated[
    int,
    typer.Option(
        envvar="JOBCRAWL_WEB_PORT",
        min=0,
        max=65535,
        metavar="N",
        help="The port of the web pages; 0 takes a free one.",
    ),
]

AsTyped = Annotated[
    bool, typer.Option("--as-typed", help="Keep a name that looks like a slip for another.")
]


def _day(typed: str) -> date:
    try:
        return date.fromisoformat(typed.strip())
    except ValueError:
        raise typer.BadParameter(f"{typed!r} is no date; write it as 2026-03-02") from None


Since = Annotated[date | None, typer.Option(parser=_day, metavar="DATE", help="From this day on.")]
Until = Annotated[date | None, typer.Option(parser=_day, metavar="DATE", help="Up to this day.")]


def console(*, stderr: bool = False) -> Console:
    """Site text is never markup, and a pipe gets one line a row."""
    stream = sys.stderr if stderr else sys.stdout
    width = None if stream.isatty() else _UNWRAPPED
    return Console(file=stream, markup=False, emoji=False, highlight=False, width=width)


def agrees_to_delete(what: str) -> bool:
    try:
        if not (agrees := typer.confirm(f"Delete {what}? This cannot be undone")):
            print("Nothing was deleted.")
    except typer.Abort:
        raise InputError("no answer, so nothing was deleted; --yes deletes unasked") from None
    return agrees


def note(message: str) -> None:
    print(message, file=sys.stderr)


def write(pieces: Iterable[str], path: Path | None) -> None:
    """As UTF-8 with its own line ends, to a private file or, with none or -, to standard output."""
    if path is None or path == Path("-"):
        if isinstance(sys.stdout, io.TextIOWrapper):
            sys.stdout.reconfigure(encoding="utf-8", newline="")
        sys.stdout.writelines(pieces)
        return
    try:
        with (
            private.replacing(path) as draft,
            draft.open("a", encoding="utf-8", newline="") as file,
        ):
            file.writelines(pieces)
    except OSError as error:
        raise InputError(f"cannot write to {path}: {error.strerror}") from error


def to_json(value: object) -> str:
    return json.dumps(value, ensure_ascii=False, default=lambda moment: moment.isoformat())


def print_listing(
    records: Iterable[Mapping[str, Any]], columns: Sequence[str], *, as_json: bool, empty: str
) -> None:
    if as_json:
        sys.stdout.write("[")
        for index, record in enumerate(records):
            sys.stdout.write((",\n" if index else "") + to_json(record))
        print("]")
    elif rows := [[cell(record[column]) for column in columns] for record in records]:
        print_table(columns, rows)
    else:
        print(empty)


def print_table(columns: Sequence[str], rows: Sequence[Sequence[str]]) -> None:
    if len(rows) > _LARGEST_TABLE:  # Rich would take minutes to lay it out.
        print("\n".join("\t".join(row) for row in (columns, *rows)))
        return
    if not sys.stdout.isatty():
        print("\n".join(_padded(columns, rows)))
        return
    table = Table(box=box.SIMPLE_HEAD, show_edge=False, pad_edge=False, collapse_padding=True)
    for column in columns:
        table.add_column(column.replace("_", " "), overflow="fold", max_width=_WIDEST_COLUMN)
    for row in rows:
        table.add_row(*map(Text, row))
    console().print(table)


def _padded(columns: Sequence[str], rows: Sequence[Sequence[str]]) -> Iterator[str]:
    """One line a row. An unusually long cell pushes its own row out, and widens no other."""
    headings = [column.replace("_", " ") for column in columns]
    widths = [
        max(size for size in map(cell_len, cells) if size <= _WIDEST_COLUMN)
        for cells in zip(headings, *rows, strict=True)
    ]
    for row in (headings, ["─" * width for width in widths], *rows):
        cells = zip(row, widths, strict=True)
        yield "  ".join(text + " " * (width - cell_len(text)) for text, width in cells).rstrip()


def print_fields(record: Mapping[str, Any]) -> None:
    shown = {name.replace("_", " "): text for name in record if (text := cell(record[name]))}
    width = max(map(len, shown))
    for name, text in shown.items():
        print(f"{name:<{width}}  {text}")


def cell(value: object) -> str:
    if isinstance(value, datetime):
        return value.strftime("%Y-%m-%d %H:%M")
    if isinstance(value, date):
        return value.isoformat()
    if isinstance(value, list):
        return ", ".join(map(cell, value))
    if isinstance(value, bool):
        return "yes" if value else ""
    return "" if value is None else str(value)


def deadline_cell(record: Mapping[str, Any]) -> str:
    if record.get("body_deadline_at") and not record["deadline_at"]:
        return f"{cell(record['body_deadline_at'])} (in the text)"
    if record["deadline_state"] == "open_ended":
        return "always open"
    if record.get("deadline_unconfirmed"):
        return f"{cell(record['deadline_at'])} (deadline passed, not confirmed)"
    return cell(record["deadline_at"])


def status_cell(record: Mapping[str, Any]) -> str:
    doubts = {
        "no longer listed": record["unlisted"],
        "source paused": record["paused_at"],
        "source removed": record["source_removed"],
    }
    return ", ".join([record["status"], *filter(doubts.get, doubts)])


def new_app(**options: Any) -> typer.Typer:
    return typer.Typer(
        add_completion=False,
        no_args_is_help=True,
        rich_markup_mode=None,
        pretty_exceptions_enable=False,
        context_settings={"help_option_names": ["-h", "--help"]},
        **options,
    )


class Shown(StrEnum):
    OPEN = "open"
    PAUSED = "paused"
    CLOSED = "closed"
    ALL = "all"


StatusFilter = Annotated[Shown, typer.Option("--status", case_sensitive=False)]


def new_group(parent: typer.Typer, name: str, text: str | None = None) -> typer.Typer:
    parent.add_typer(group := new_app(), name=name, help=text)
    return group
