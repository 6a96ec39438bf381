"""Every failure as JSON that names its cause, in the form that a batch's failed rows have."""

import json
import re
from collections.abc import Callable, Mapping
from http import HTTPStatus
from typing import Any

from fastapi import FastAPI, Request, Response
from fastapi.exceptions import RequestValidationError
from starlette.exceptions import HTTPException

from stancetree.errors import InputError, StancetreeError

ErrorPage = Callable[[str], Response]
_FAULTS = {
    "missing": "is missing",
    "extra_forbidden": "is not one that this route takes. See /docs",
    "string_type": "must be text, in quotation marks",
    "int_type": "must be a whole number",
    "int_parsing": "must be a whole number",
    "list_type": "must be a list, in square brackets",
    "model_type": "must be a JSON object, in curly brackets",
    "model_attributes_type": "must be a JSON object, in curly brackets",
    "literal_error": "must be {expected}",
    "greater_than_equal": "must be at least {ge}",
    "too_short": "is empty",
    "too_long": "has {actual_length:,} items, over the limit of {max_length:,}",
    "value_error": "{error}",
}


class Refusal(HTTPException):
    """An HTTPException, since FastAPI lets no other kind out while it reads a body."""

    def __init__(self, status: int, code: str, message: str) -> None:
        super().__init__(status, message, {"Retry-After": "1"} if status == 503 else None)
        self.code = code

    def response(self) -> Response:
        return json_response({"error": {"code": self.code, "message": self.detail}}, self)


def json_response(body: object, refusal: HTTPException | None = None) -> Response:
    """Answer in ASCII, since users' text can hold half a surrogate pair, which UTF-8 cannot."""
    status, headers = (refusal.status_code, refusal.headers) if refusal else (200, None)
    return Response(json.dumps(body), status, headers, "application/json")


def answer_errors(app: FastAPI, error_page: ErrorPage | None) -> None:
    """A server with an `error_page` has no API, and shows that page to whoever followed a link."""

    async def answer(request: Request, error: Exception) -> Response:
        refusal = _refusal(request, error, advice="" if error_page else " See /docs.")
        if error_page is None or "text/html" not in request.headers.get("accept", ""):
            return refusal.response()
        shown = error_page(refusal.detail)
        shown.status_code = refusal.status_code
        return shown

    for kind in (HTTPException, RequestValidationError, StancetreeError, Exception):
        app.add_exception_handler(kind, answer)


def _refusal(request: Request, error: Exception, advice: str) -> Refusal:
    match error:
        case Refusal():
            return error
        case InputError(code="article_too_long" | "file_too_large"):
            return Refusal(413, error.code, str(error))
        case StancetreeError():
            return Refusal(422 if isinstance(error, InputError) else 500, error.code, str(error))
        case RequestValidationError():
            return _invalid(error)
        case HTTPException():
            message = f"{request.method} {request.url.path}: {error.detail}.{advice}"
            refusal = Refusal(
                error.status_code, HTTPStatus(error.status_code).name.lower(), message
            )
            refusal.headers = error.headers
            return refusal
    message = f"The server failed with {type(error).__name__}. Its terminal has the details."
    return Refusal(500, "internal_error", message)


def _invalid(error: RequestValidationError) -> Refusal:
    first = error.errors()[0]
    if first["type"] == "json_invalid":
        return Refusal(400, "bad_request", f"The body is not JSON: {first['ctx']['error']}.")
    return Refusal(422, "bad_field", _in_plain_words(first))


def _in_plain_words(fault: Mapping[str, Any]) -> str:
    """
    >>> _in_plain_words({"type": "string_type", "loc": ("body", "articles", 0, "text")})
    'The field "text" of item 1 of "articles" must be text, in quotation marks.'
    """
    steps = [f"item {s + 1}" if isinstance(s, int) else f'"{s}"' for s in fault["loc"][:0:-1]]
    place = re.sub('^"', 'the field "', " of ".join(steps) or "the body")
    if (wording := _FAULTS.get(fault["type"])) is None:
        return f"Check {place}. {fault['msg']}."
    return f"{place[0].upper()}{place[1:]} {wording.format_map(fault.get('ctx', {}))}."
