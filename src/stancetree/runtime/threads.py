"""Independent pieces of work spread over the processor's cores, and answered in order."""

import os
import threading
from collections import deque
from collections.abc import Callable, Generator, Hashable, Iterable
from concurrent.futures import CancelledError, Future, ThreadPoolExecutor
from functools import cache, lru_cache
from typing import TypeVar

Item = TypeVar("Item")
Key = TypeVar("Key", bound=Hashable)
Answer = TypeVar("Answer")

_MOST_BY_DEFAULT = 8  # each thread holds its own activations
_AHEAD = 4  # items a thread may be ahead, so that one long item does not idle the others
_worker = threading.local()


def chosen_threads() -> int:
    """Return the user's `OMP_NUM_THREADS`, or 0 if they made no choice."""
    chosen = os.environ.get("OMP_NUM_THREADS", "")
    return int(chosen) if chosen.isdecimal() else 0


def usable_cores() -> int:
    """Count the cores that this process's affinity, its container and its Slurm job allow."""
    from joblib import cpu_count

    granted = os.environ.get("SLURM_CPUS_PER_TASK") or os.environ.get("SLURM_CPUS_ON_NODE", "")
    cores: int = cpu_count()
    return min(cores, int(granted) or cores) if granted.isdecimal() else cores


def thread_count() -> int:
    return chosen_threads() or min(usable_cores(), _MOST_BY_DEFAULT)


def thread_limit() -> int:
    """Return a number for a library that counts the machine's cores, or 0 if it may have all."""
    return chosen_threads() or (0 if (cores := usable_cores()) == os.cpu_count() else cores)


def remembered(work: Callable[[Key], Answer], size: int) -> Callable[[Key], Answer]:
    """Cache the latest answers. Threads that ask the same thing at once share one computation."""
    lookup = threading.Lock()

    @lru_cache(size)
    def entry(item: Key) -> tuple[threading.Lock, Callable[[], Answer]]:
        return threading.Lock(), cache(lambda: work(item))

    def answer(item: Key) -> Answer:
        with lookup:
            turn, compute = entry(item)
        with turn:
            return compute()

    return answer


def spread(
    work: Callable[[Item], Answer], items: Iterable[Item], threads: int
) -> Generator[Answer, None, None]:
    """Map as `map` does, reading a few items ahead. An error is raised in its item's turn.

    Work that spreads again stays on its own thread, since the cores are taken, and gives up
    between items once the outer answers are no longer wanted, as after Ctrl-C.

    >>> list(spread(abs, [-1, 2, -3], 2))
    [1, 2, 3]
    """
    abandoned = getattr(_worker, "abandoned", None)
    if threads > 1 and abandoned is None:
        yield from _on_threads(work, items, threads)
        return
    for item in items:
        if abandoned and abandoned.is_set():
            raise CancelledError
        yield work(item)


def _on_threads(
    work: Callable[[Item], Answer], items: Iterable[Item], threads: int
) -> Generator[Answer, None, None]:
    abandoned = threading.Event()
    pool = ThreadPoolExecutor(threads, initializer=lambda: setattr(_worker, "abandoned", abandoned))

    def started() -> Generator[Future[Answer], None, None]:
        try:
            for item in items:
                yield pool.submit(work, item)
        except Exception as error:
            failed: Future[Answer] = Future()
            failed.set_exception(error)
            yield failed

    waiting: deque[Future[Answer]] = deque()
    try:
        for future in started():
            waiting.append(future)
            while waiting and (waiting[0].done() or len(waiting) >= _AHEAD * threads):
                yield waiting.popleft().result()
        while waiting:
            yield waiting.popleft().result()
    finally:
        abandoned.set()
        pool.shutdown(wait=False, cancel_futures=True)
