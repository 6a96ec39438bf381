"""Checks on a file that is about to be written, made before any work is done."""

from collections.abc import Sequence
from pathlib import Path

from stancetree.errors import InputError

WAY_OUT = "Write to another file, or pass --overwrite to replace it."


def check_destination(
    output: Path, suffixes: Sequence[str] | None, inputs: Sequence[Path | None], *, may_exist: bool
) -> None:
    if suffixes and output.suffix.lower() not in suffixes:
        raise InputError(
            f"The output must end in {', '.join(suffixes)}, and {output.name} does not.",
            "bad_output",
        )
    if not output.parent.is_dir() or (output.exists() and not output.is_file()):
        raise InputError(
            f"Cannot write {output}: it is not a file in an existing folder.", "bad_output"
        )
    if any(path and is_same_file(output, path) for path in inputs):
        raise InputError(f"{output} is the input. Write the output to another file.", "bad_output")
    if has_content(output) and not may_exist:
        raise InputError(f"{output} exists. {WAY_OUT}", "output_exists")


def is_same_file(one: Path, other: Path) -> bool:
    if one.exists() and other.exists():
        return one.samefile(other)
    return one.resolve() == other.resolve()


def has_content(path: Path) -> bool:
    return path.exists() and path.stat().st_size > 0
