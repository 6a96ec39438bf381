"""Templates, styles and scripts put together as pages that load nothing and run nothing else."""

import re
from base64 import b64encode
from dataclasses import dataclass
from functools import cache
from hashlib import sha256
from importlib.resources import files
from typing import TYPE_CHECKING, Any

from stancetree.evidence.masses import side_totals
from stancetree.render import comparison, diagram, passages, speakers, voices, wording
from stancetree.render.terminal import percent

if TYPE_CHECKING:
    from jinja2 import Environment

_HELPERS = {
    "debate": comparison,
    "diagram": diagram,
    "passages": passages,
    "percent": percent,
    "side_totals": side_totals,
    "speakers": speakers,
    "voices": voices,
    "wording": wording,
}


@dataclass(frozen=True)
class Assets:
    """A page's one style sheet and one script."""

    style: str = ""
    script: str = ""

    def plus(self, package: str, *names: str) -> "Assets":
        """Add files from a package's `static` folder."""

        def joined(suffix: str) -> str:
            chosen = (files(package) / "static" / name for name in names if name.endswith(suffix))
            return "".join(file.read_text("utf-8") for file in chosen)

        return Assets(self.style + joined(".css"), self.script + joined(".js"))

    @property
    def policy(self) -> str:
        """The content security policy that allows these two, by their hashes, and nothing more."""
        return (
            f"default-src 'none'; style-src {hashed(self.style)}; "
            f"script-src {hashed(self.script)}; img-src data:; base-uri 'none'; form-action 'none'"
        )


def hashed(source: str) -> str:
    """Name a style sheet or a script as a content security policy does."""
    return f"'sha256-{b64encode(sha256(source.encode()).digest()).decode()}'"


@cache
def view_assets() -> Assets:
    """What a report or a comparison needs. The page that takes them must start a `View`."""
    names = ("base.css", "report.css", "tree.css", "comparison.css")
    return Assets().plus(__package__, *names, "belief.js", "tree.js", "report.js", "view.js")


@cache
def report_assets() -> Assets:
    return view_assets().plus(__package__, "start.js")


def fill(template: str, *, package: str = __package__, **values: Any) -> str:
    """Render one of a package's templates, which may extend or import this package's own."""
    return _environment(package).get_template(template).render(values)


@cache
def _environment(package: str) -> "Environment":
    from jinja2 import ChoiceLoader, Environment, PackageLoader, StrictUndefined

    environment = Environment(
        loader=ChoiceLoader([PackageLoader(package), PackageLoader(__package__)]),
        autoescape=True,
        finalize=lambda value: wording.spaced(value) if type(value) is str else value,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    environment.globals.update(_HELPERS)
    environment.tests["web_address"] = lambda text: re.match(r"(?i)https?://", text or "")
    return environment
