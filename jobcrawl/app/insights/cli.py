"""`jobcrawl insights`."""

from datetime import date

from jobcrawl.app import terminal
from jobcrawl.app.accounts import view
from jobcrawl.app.insights import service
from jobcrawl.app.insights.rules import FEW
from jobcrawl.app.search.options import Given, Words, searched_for, with_filters
from jobcrawl.app.search.rules.criteria import Search
from jobcrawl.app.search.service import searching, upkeep
from jobcrawl.app.terminal import AsJson, AsTyped, Since, new_app, new_group
from jobcrawl.store.database import Record

app = new_app()
insights_app = new_group(app, "insights")

_FIGURES = ("open", "requisitions", "opened", "closed", "median_days_open")
_PARTNERS_SHOWN = 3


@insights_app.command()
def companies(since: Since = None, as_json: AsJson = False) -> None:
    """For each company: its open jobs, how many opened and closed, and how long they stay."""
    upkeep.catch_up()
    with view.reading() as db:
        _print(service.company_records(db, since), ("company", *_FIGURES, "days_unread"), as_json)


@insights_app.command()
@with_filters
def roles(
    given: Given,
    words: Words = None,
    since: Since = None,
    as_typed: AsTyped = False,
    as_json: AsJson = False,
) -> None:
    """The same for each role, with the pay where it is stated."""
    _print(_demand("role", given, words, since, as_typed), ("role", *_FIGURES, "pay"), as_json)


@insights_app.command()
@with_filters
def skills(
    given: Given,
    words: Words = None,
    since: Since = None,
    as_typed: AsTyped = False,
    as_json: AsJson = False,
) -> None:
    """The same for each skill, with those that are asked for together with it."""
    _print(
        _demand("skill", given, words, since, as_typed), ("skill", *_FIGURES, "asked_with"), as_json
    )


def _demand(
    subject: service.Subject,
    given: Given,
    words: list[str] | None,
    since: date | None,
    as_typed: bool,
) -> list[Record]:
    criteria = searched_for(given, words)
    upkeep.catch_up()
    with view.reading() as db:
        if not as_typed:
            searching.refuse_near_misses(db, criteria)
        return service.demand_records(db, Search(criteria), subject, since)


def _print(records: list[Record], columns: tuple[str, ...], as_json: bool) -> None:
    rows = records if as_json else [_in_words(record) for record in records]
    terminal.print_listing(rows, columns, as_json=as_json, empty="There is no job to count.")
    if rows and not as_json:
        print("\nA source's first collection is not counted as opened.")
        print(f"* From fewer than {FEW} jobs.  + Some were open before the first collection.")


def _in_words(record: Record) -> Record:
    marks = "+" * record["median_may_be_longer"] + "*" * record["median_from_few"]
    partners = record.get("asked_with", ())[:_PARTNERS_SHOWN]
    return record | {
        "median_days_open": terminal.cell(record["median_days_open"]) + marks,
        "pay": [_pay(each) for each in record.get("pay", ())],
        "asked_with": [f"{each['skill']} ({each['jobs']})" for each in partners],
    }


def _pay(pay: Record) -> str:
    unit = "/".join(filter(None, (pay["currency"], pay["period"])))
    return f"{pay['median']:,.0f} {unit} ({pay['jobs']}){'*' * pay['from_few']}"
