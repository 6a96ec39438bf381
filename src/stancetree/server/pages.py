"""The server's own pages, which share the report's style and script."""

from functools import cache
from importlib.resources import files
from typing import Any

from fastapi import HTTPException, Response
from fastapi.responses import HTMLResponse

from stancetree.render.pages import Assets, fill, hashed, view_assets


def policy() -> str:
    return (
        f"default-src 'none'; style-src {hashed(_assets().style)}; script-src 'self'; "
        "connect-src 'self'; img-src data:; base-uri 'none'; form-action 'self'"
    )


def page(template: str, title: str, **values: Any) -> Response:
    values |= {"title": title, "assets": _assets(), "policy": policy()}
    return HTMLResponse(fill(template, package=__package__, **values))


async def script(name: str) -> Response:
    if name not in _scripts():
        raise HTTPException(404)
    return Response(_scripts()[name], media_type="text/javascript")


@cache
def _scripts() -> dict[str, str]:
    """The page's modules, and as one more the script that a saved report has inside it."""
    own = (file for file in (files(__package__) / "static").iterdir() if file.name.endswith(".js"))
    report = f"{view_assets().script}export {{ View }};\n"
    return {"view.js": report} | {file.name: file.read_text("utf-8") for file in own}


@cache
def _assets() -> Assets:
    rendered = view_assets().plus("stancetree.render", "shares.css")
    return rendered.plus(__package__, "app.css", "study.css")
