"""A line now and then with the time left, which suits a terminal and a log alike."""

import logging
from collections.abc import Callable
from datetime import timedelta
from time import monotonic

log = logging.getLogger(__name__)

_FIRST_WAIT, _LATER_WAITS = 10, 30  # seconds


class Progress:
    """The pace is measured from the first call, so rows that an earlier run did cannot skew it."""

    def __init__(self, step: str, clock: Callable[[], float] = monotonic) -> None:
        self._step, self._clock = step, clock
        self._first: tuple[float, int] | None = None
        self._due = 0.0

    def show(self, done: int, total: int) -> None:
        now = self._clock()
        if self._first is None:
            self._first, self._due = (now, done), now + _FIRST_WAIT
            log.info("%s: %s of %s rows.", self._step, f"{done:,}", f"{total:,}")
        started, done_then = self._first
        if now >= self._due and done_then < done < total:
            left = timedelta(seconds=round((total - done) * (now - started) / (done - done_then)))
            log.info("%s: %s of %s rows, %s left.", self._step, f"{done:,}", f"{total:,}", left)
            self._due = now + _LATER_WAITS
