"""`-o FILE`, for every command that would otherwise print its answer.

A shell's `>` is not enough: PowerShell decodes what it redirects in the console's code page.
"""

from collections.abc import Iterable
from pathlib import Path
from typing import Annotated, Any, get_args

from typer import Option

from stancetree.corpus.destination import check_destination

OutputFile = Annotated[
    Path | None,
    Option(
        "--output",
        "-o",
        metavar="FILE",
        help="Write to this file, in UTF-8. With no --format, its ending chooses one.",
    ),
]
Overwrite = Annotated[bool, Option("--overwrite", help="Replace the output if it exists.")]

_LONG_NAMES = {"txt": "text", "md": "markdown", "htm": "html"}


class Output:
    """A file, or standard output for None and `-`. Make it first, so that it is refused at once."""

    def __init__(
        self, path: Path | None, inputs: Iterable[str | Path | None], *, overwrite: bool
    ) -> None:
        self._path = None if path == Path("-") else path
        if self._path:
            read = [Path(source) for source in inputs if source and "://" not in str(source)]
            check_destination(self._path, None, read, may_exist=overwrite)

    def format_among(self, formats: Any, default: str) -> Any:
        """Return the member of a `Literal` that the file's ending names, or else the default."""
        ending = self._path.suffix[1:].lower() if self._path else ""
        named = _LONG_NAMES.get(ending, ending)
        return next((name for name in get_args(formats) if name == named), default)

    def write(self, text: str) -> None:
        """`text` is the whole output, with its last line ending."""
        if self._path:
            self._path.write_bytes(text.encode(errors="backslashreplace"))
        else:
            print(text, end="")
