"""Expected errors as replies: JSON for the API, a page for people."""

import json
import logging
import re
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from http import HTTPStatus

from fastapi import Request, Response
from fastapi.exceptions import RequestValidationError
from pydantic import BaseModel
from starlette.exceptions import HTTPException

from jobcrawl.app.acting import OwnerOnlyError
from jobcrawl.app.web import current, forms, rendering
from jobcrawl.domain.errors import InputError, JobcrawlError, NotFoundError, SetupError
from jobcrawl.domain.text import clean_line
from jobcrawl.store import database

logger = logging.getLogger(__name__)

EXPECTED = (RequestValidationError, HTTPException, JobcrawlError, *database.DATABASE_ERRORS)

_INPUT = (RequestValidationError, InputError)
_LONGEST_FIELD_NAME = 100


class Problem(BaseModel):
    loc: list[str | int] = []
    msg: str
    type: str = "error"


class Refusal(BaseModel):
    """`loc` ends with the field at fault, if there is one."""

    detail: list[Problem]


@contextmanager
def about(*fields: str) -> Iterator[None]:
    """Lay an error at the field that it mentions, or else at the first."""
    try:
        yield
    except (SetupError, OwnerOnlyError):
        raise
    except JobcrawlError as error:
        text = re.sub(r"'.*'", "", str(error).lower())  # Not what the user typed.
        name = error.field or next((each for each in fields if each in text), fields[0])
        raise at(error, "body", name) from None


def at(error: JobcrawlError, *loc: str) -> RequestValidationError:
    problem = {"loc": loc, "msg": str(error), "type": "value_error", "ctx": {"error": error}}
    return RequestValidationError([problem])


def answer(request: Request, error: Exception) -> Response:
    status, problems = _explain(error)
    headers = error.headers if isinstance(error, HTTPException) else None
    if current.is_for_programs(request):
        body = json.dumps(Refusal(detail=problems).model_dump(), ensure_ascii=False)
        return Response(body, status, headers, "application/json")
    if status == HTTPStatus.METHOD_NOT_ALLOWED and request.method == "GET":
        # A refused form leaves its own address in the browser's bar.
        return rendering.redirect(current.own_address(request.scope["path"].rpartition("/")[0]))
    is_denied = isinstance(error, OwnerOnlyError)
    is_input = status == HTTPStatus.UNPROCESSABLE_ENTITY
    details = forms.messages_of(error).values() if is_input and isinstance(error, _INPUT) else ()
    page = rendering.page(
        "error", status=problems[0].type if is_denied else status, details=details
    )
    return Response(page.body, status, headers, page.media_type)


def _explain(error: Exception) -> tuple[int, list[Problem]]:
    if isinstance(error, RequestValidationError):
        return 422, [_problem(each) for each in error.errors()]
    if isinstance(error, HTTPException):
        return error.status_code, [Problem(msg=error.detail)]
    if isinstance(error, OwnerOnlyError):
        return 403, [Problem(msg=str(error), type="owner_only")]
    if isinstance(error, InputError) and error.field:
        return 422, [Problem(loc=["body", error.field], msg=str(error), type="value_error")]
    if isinstance(error, InputError):
        return 404 if isinstance(error, NotFoundError) else 422, [Problem(msg=str(error))]
    # The cause may name the database's host and user, and /healthz needs no token.
    logger.warning("%s", database.describe(error))
    return 503, [Problem(msg="the database is not available; the server's log says why")]


def _problem(error: Mapping[str, object]) -> Problem:
    """Without the input, which may be huge or impossible to encode."""
    assert isinstance(error["loc"], tuple)
    loc = [
        clean_line(part)[:_LONGEST_FIELD_NAME] if isinstance(part, str) else part
        for part in error["loc"]
    ]
    message = clean_line(str(error["msg"])).removeprefix("Value error, ")
    return Problem(loc=loc, msg=message, type=str(error["type"]))
