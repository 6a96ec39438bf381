"""Windows' shells leave `*`, `~` and `%NAME%` to the program. A claim must keep them."""

import os
from glob import glob
from typing import Any

from typer.core import TyperGroup

ON_WINDOWS = os.name == "nt"
_PROSE = ("claim", "text")


class ExpandingPaths(TyperGroup):
    """In place of Typer's `windows_expand_args`, which expands every argument."""

    def resolve_command(self, ctx: Any, args: list[str]) -> tuple[str | None, Any, list[str]]:
        name, command, rest = super().resolve_command(ctx, args)
        if ON_WINDOWS and command:
            typed = command.make_context(name, list(rest), resilient_parsing=True).params
            values = [typed.get(parameter) or () for parameter in _PROSE]
            prose = {word for own in values for word in ([own] if isinstance(own, str) else own)}
            rest = [path for word in rest for path in ([word] if word in prose else _paths(word))]
        return name, command, rest


def _paths(word: str) -> list[str]:
    if word.startswith("--") or "://" in word:
        return [word]
    path = os.path.expandvars(os.path.expanduser(word))  # noqa: PTH111
    return sorted(glob(path, recursive=True)) or [path]  # noqa: PTH207
