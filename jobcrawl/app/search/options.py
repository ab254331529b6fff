"""The options that `jobs`, `watch` and `insights` share: one for each filter."""

import inspect
from collections.abc import Callable, Sequence
from functools import wraps
from typing import Annotated, Any

import typer

from jobcrawl.app.search.rules.criteria import Criteria
from jobcrawl.app.search.rules.filters import FILTER, FILTERS, Filter, Takes

Given = dict[str, Any]
"""By filter, what was typed for it."""
Words = Annotated[
    list[str] | None,
    typer.Argument(metavar="[QUERY]", help='Words that must all hold, "a phrase" and -word.'),
]


def with_filters(command: Callable[..., None]) -> Callable[..., None]:
    """Puts the options in the place of the command's parameter `given`."""

    @wraps(command)
    def run(**values: Any) -> None:
        given = {name: typed for name in FILTER if (typed := values.pop(name)) is not None}
        command(given=given, **values)

    keyword = inspect.Parameter.KEYWORD_ONLY
    own = inspect.signature(command).parameters
    parameters = [
        *(each.replace(kind=keyword) for name, each in own.items() if name != "given"),
        *(inspect.Parameter(f.name, keyword, default=None, annotation=_option(f)) for f in FILTERS),
    ]
    run.__signature__ = inspect.Signature(parameters)  # type: ignore[attr-defined]
    run.__annotations__ = {each.name: each.annotation for each in parameters}
    return run


def searched_for(given: Given, words: Sequence[str] | None) -> Criteria:
    return Criteria(descriptions=False).but(**given).with_query(" ".join(words or ())).cleaned()


def _option(of: Filter) -> Any:
    flag, _, metavar = of.option.partition(" ")
    text = f"{of.help} Repeatable." if of.is_list else of.help
    kind = list[str] if of.is_list else bool if of.takes is Takes.SWITCH else str
    return Annotated[
        kind | None, typer.Option(flag, metavar=metavar or None, help=text, show_default=False)
    ]
