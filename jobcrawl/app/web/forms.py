"""A refused form is shown again, as it was typed, with each message at its field.

A route names the page that holds its form with `@refused_on(view)`. The page builds the form with
the macros of forms.html, which do the rest.
"""

from collections.abc import Callable, Coroutine, Mapping
from contextvars import ContextVar
from dataclasses import dataclass, field
from typing import Any, TypeVar

from fastapi import APIRouter, Request, Response
from fastapi.exceptions import RequestValidationError
from fastapi.routing import APIRoute
from starlette.concurrency import run_in_threadpool
from starlette.datastructures import FormData

from jobcrawl.app.acting import OwnerOnlyError
from jobcrawl.app.i18n import _, phrases
from jobcrawl.domain.errors import InputError, JobcrawlError, NotFoundError

_View = Callable[..., Response]
_Endpoint = TypeVar("_Endpoint", bound=_View)


_views: dict[_View, _View] = {}


@dataclass
class Filled:
    """What a template knows of one form. Unless it was just refused, that is nothing."""

    action: str
    typed: FormData | None = None
    messages: dict[str, str] = field(default_factory=dict)

    def value(self, name: str, stored: object = "") -> object:
        return stored if self.typed is None else self.typed.get(name, "")

    def values(self, name: str, stored: object = ()) -> object:
        return stored if self.typed is None else self.typed.getlist(name)

    def take_message(self, name: str) -> str | None:
        """What no field takes is shown above the form."""
        return self.messages.pop(name, None)


_refused: ContextVar[Filled | None] = ContextVar("refused", default=None)


def filled(action: str) -> Filled:
    refused = _refused.get()
    return refused if refused and refused.action == action else Filled(action)


def refused_on(view: _View) -> Callable[[_Endpoint], _Endpoint]:
    """`view` is called with the ids in the route's path."""

    def note(endpoint: _Endpoint) -> _Endpoint:
        _views[endpoint] = view
        return endpoint

    return note


def router(prefix: str = "") -> APIRouter:
    return APIRouter(prefix=prefix, route_class=_FormRoute)


class _FormRoute(APIRoute):
    def get_route_handler(self) -> Callable[[Request], Coroutine[Any, Any, Response]]:
        handle = super().get_route_handler()

        async def handle_or_show_again(request: Request) -> Response:
            try:
                return await handle(request)
            except (RequestValidationError, InputError) as error:
                if self.endpoint not in _views or not _is_about_the_form(error):
                    raise
                refused = Filled(request.scope["path"], await request.form(), messages_of(error))
            ids = {k: int(v) for k, v in request.path_params.items() if k.endswith("_id")}
            token = _refused.set(refused)
            try:
                page = await run_in_threadpool(_views[self.endpoint], **ids)
            finally:
                _refused.reset(token)
            page.status_code = 422
            return page

        return handle_or_show_again


def _is_about_the_form(error: Exception) -> bool:
    if isinstance(error, RequestValidationError):
        return all(problem["loc"][0] == "body" for problem in error.errors())
    return not isinstance(error, NotFoundError | OwnerOnlyError)


def messages_of(error: RequestValidationError | InputError) -> dict[str, str]:
    """In the reader's words, by the name of the field at fault."""
    if isinstance(error, InputError):
        return {error.field: phrases.explain(error.cause)}
    return {"".join(map(str, each["loc"][1:2])): _message(each) for each in error.errors()}


def _message(problem: Mapping[str, Any]) -> str:
    limits = problem.get("ctx", {})
    if isinstance(cause := limits.get("error"), JobcrawlError):
        return phrases.explain(cause.cause)
    match problem["type"]:
        case "missing" | "string_too_short":
            return _("This cannot be empty.")
        case "string_too_long" if len(problem["loc"]) > 2:
            return _("Keep each entry within %(most)s characters.", most=limits["max_length"])
        case "string_too_long":
            return _("Keep it within %(most)s characters.", most=limits["max_length"])
        case "too_long":
            return _("Give at most %(most)s entries.", most=limits["max_length"])
        case "int_parsing" | "int_from_float":
            return _("Give a whole number.")
        case "greater_than_equal":
            return _("Give a number from %(least)s up.", least=limits["ge"])
        case "less_than_equal":
            return _("Give a number up to %(most)s.", most=limits["le"])
        case "value_error":
            return _("This holds characters that cannot be stored.")
    return _("This value cannot be used.")
