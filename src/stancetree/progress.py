"""The time left, on standard error: a bar in a terminal, and now and then a line in a log."""

import logging
from collections.abc import Iterable, Iterator
from time import monotonic
from typing import TypeVar

log = logging.getLogger(__name__)

_SECONDS_BETWEEN_LINES = 30
_Item = TypeVar("_Item")


class Progress:
    """The pace is measured from the first call, so work that an earlier run did cannot skew it."""

    def __init__(self, step: str, things: str = "rows", *, announced: bool = True) -> None:
        self._step, self._things, self._announced = step, things, announced
        self._first: tuple[float, int] | None = None
        self._told = 0.0

    def show(self, done: int, total: int) -> None:
        now, line = monotonic(), f"{self._step}: {done:,} of {total:,} {self._things} are done"
        if self._first is None:
            self._first, self._told = (now, done), now
            if self._announced:
                log.info("%s.", line)
        started, done_then = self._first
        if now - self._told > _SECONDS_BETWEEN_LINES and done_then < done < total:
            left, self._told = (total - done) * (now - started) / (done - done_then), now
            log.info("%s, about %s left.", line, duration(left))


def watched(
    items: Iterable[_Item], total: int, step: str, things: str, *, done: int = 0
) -> Iterator[_Item]:
    """Pass on the `items` that remain of a `total`. A short run leaves nothing behind."""
    from rich.console import Console
    from rich.progress import track

    if (console := Console(stderr=True)).is_terminal:
        yield from track(items, step, total - done, console=console, transient=True)
        return
    progress = Progress(step, things, announced=False)
    progress.show(done, total)
    for count, item in enumerate(items, start=done + 1):
        yield item
        progress.show(count, total)


def counted(items: Iterable[_Item], step: str, things: str) -> Iterator[_Item]:
    """Pass on `items` whose number is not known."""
    told = monotonic()
    for count, item in enumerate(items, start=1):
        yield item
        if monotonic() - told > _SECONDS_BETWEEN_LINES:
            told = monotonic()
            log.info("%s: %s %s are done.", step, f"{count:,}", things)


def duration(seconds: float) -> str:
    """
    >>> duration(0.2), duration(100), duration(4_000), duration(400_000)
    ('2 seconds', '100 seconds', '67 minutes', '111 hours')
    """
    for unit, length in (("hours", 3_600), ("minutes", 60)):
        if seconds >= 2 * length:
            return f"{seconds / length:,.0f} {unit}"
    return f"{max(seconds, 2):.0f} seconds"
