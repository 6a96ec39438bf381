"""Every failure as JSON that names its cause, in the form that a batch's failed rows have."""

import json
from http import HTTPStatus

from fastapi import FastAPI, Request, Response
from fastapi.exceptions import RequestValidationError
from starlette.exceptions import HTTPException

from stancetree.errors import InputError, StancetreeError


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


def answer_errors_in_json(app: FastAPI) -> None:
    async def answer(request: Request, error: Exception) -> Response:
        return _refusal(request, error).response()

    for kind in (HTTPException, RequestValidationError, StancetreeError, Exception):
        app.add_exception_handler(kind, answer)


def _refusal(request: Request, error: Exception) -> Refusal:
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
            message = f"{request.method} {request.url.path}: {error.detail}. See /docs."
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
    field = ".".join(map(str, first["loc"][1:])) or "The body"
    return Refusal(422, "bad_field", f"{field}: {first['msg']}.")
