"""The optional parts of an install."""

from importlib.util import find_spec

from stancetree.errors import InputError

_PACKAGES = {"torch": ("torch", "transformers", "sklearn"), "ray": ("ray",)}


def require_extra(extra: str, needed_by: str) -> None:
    """Refuse with the command that installs it, if an extra is missing. Nothing is imported."""
    if not all(map(find_spec, _PACKAGES[extra])):
        raise InputError(
            f"{needed_by} needs the {extra} extra. In stancetree's source folder, run: "
            f'pip install ".[{extra}]"',
            "missing_extra",
        )
