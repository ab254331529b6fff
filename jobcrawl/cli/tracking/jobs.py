"""`jobcrawl jobs`."""

from typing import Annotated

import typer

from jobcrawl.cli import criteria as shared
from jobcrawl.cli import new_app, output
from jobcrawl.cli.criteria import AsTyped, Given, with_criteria
from jobcrawl.cli.output import AsJson
from jobcrawl.cli.tracking.postings import Shown
from jobcrawl.domain.errors import InputError
from jobcrawl.domain.marks.marks import Stage
from jobcrawl.domain.search.criteria import Criteria
from jobcrawl.services import explanations, search, watches
from jobcrawl.store.search.finding import Order, Search

app = new_app()

_Query = Annotated[
    list[str] | None,
    typer.Argument(metavar="[QUERY]", help='Words that must all hold, "a phrase" and -word.'),
]
_Status = Annotated[
    Shown | None, typer.Option(case_sensitive=False, help="Default: open, or all with --stage.")
]
_Stage = Annotated[Stage | None, typer.Option(case_sensitive=False, help="Your own marks.")]
_Save = Annotated[str | None, typer.Option(metavar="NAME", help="Save the search as a watch.")]


# So that -word is a word. With -h as an option, -hr would be taken for it.
@app.command(context_settings={"ignore_unknown_options": True, "help_option_names": ["--help"]})
@with_criteria
def jobs(
    context: typer.Context,
    given: Given,
    words: _Query = None,
    status: _Status = None,
    stage: _Stage = None,
    sort: Annotated[Order, typer.Option(case_sensitive=False)] = Order.NEWEST,
    save: _Save = None,
    as_typed: AsTyped = False,
    as_json: AsJson = False,
) -> None:
    """Search for jobs, in Korean or English: one row a job."""
    if "-h" in (words := words or []):
        print(context.get_help())
        return
    if unknown := [word for word in words if word.startswith("--")]:
        raise InputError(f"there is no option {unknown[0]}; see `jobcrawl jobs --help`")
    criteria = Criteria(**{"descriptions": False, **given}).with_query(" ".join(words)).cleaned()
    wanted = Search(criteria, status, stage=stage)
    if save is not None:
        if not wanted.can_be_watched():
            raise InputError("a watch looks among all the open jobs: drop --status and --stage")
        output.note(f"Added watch {watches.add(save, criteria, as_typed=as_typed).name}.")
    with search.reading() as db:
        if not as_typed:
            explanations.refuse_near_misses(db, criteria)
        shared.warn(explanations.warnings(db, criteria))
        found = shared.print_jobs(db, wanted, sort, as_json=as_json)
        if found:
            print(f"Jobs: {found:,}")
        elif found == 0 and wanted.can_be_watched():
            shared.print_removals(search.removals(db, criteria))
