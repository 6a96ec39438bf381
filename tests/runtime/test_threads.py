import threading
from concurrent.futures import CancelledError
from itertools import count, islice

import pytest

from stancetree.runtime.threads import remembered, spread, thread_count, thread_limit

PATIENCE = 30


def test_answers_keep_their_order_when_a_later_item_finishes_first():
    second_done = threading.Event()

    def work(item):
        assert second_done.wait(PATIENCE) if item == 0 else not second_done.set()
        return item

    assert list(spread(work, range(20), 2)) == list(range(20))


@pytest.mark.parametrize("threads", [1, 3])
def test_endless_items_are_read_only_a_little_ahead(threads):
    items = count()
    assert list(islice(spread(str, items, threads), 2)) == ["0", "1"]
    assert next(items) <= 2 + 4 * threads


@pytest.mark.parametrize("threads", [1, 3])
@pytest.mark.parametrize("failing", ["work", "items"])
def test_an_error_waits_for_its_turn(threads, failing):
    items = ["1", "2", "three", "4"]
    answers = spread(int, map(int, items) if failing == "items" else items, threads)
    assert [next(answers), next(answers)] == [1, 2]
    with pytest.raises(ValueError, match="three"):
        next(answers)


def test_nested_work_starts_no_more_threads():
    def work(_):
        return set(spread(lambda _: threading.get_ident(), range(5), 4)) == {threading.get_ident()}

    assert all(spread(work, range(4), 2))


def test_nested_work_stops_once_it_is_abandoned():
    started, stopped = threading.Event(), threading.Event()

    def work(endless):
        if not endless:
            return started.wait(PATIENCE)
        with pytest.raises(CancelledError):
            list(spread(lambda _: started.set() or stopped.wait(0.01), range(PATIENCE * 100), 2))
        return stopped.set()

    answers = spread(work, [False, True], 2)
    assert next(answers)
    answers.close()
    assert stopped.wait(PATIENCE)


def test_threads_that_ask_at_once_share_one_computation():
    asked, all_here = [], threading.Barrier(4, timeout=PATIENCE)
    upper = remembered(lambda text: asked.append(text) or text.upper(), 2)

    def work(text):
        all_here.wait()
        return upper(text)

    assert list(spread(work, "abab", 4)) == list("ABAB")
    assert sorted(asked) == ["a", "b"]


def test_the_user_chooses_the_number_of_threads(monkeypatch):
    monkeypatch.setenv("OMP_NUM_THREADS", "11")
    assert thread_count() == 11
    monkeypatch.setenv("OMP_NUM_THREADS", "many")
    assert 1 <= thread_count() <= 8


@pytest.mark.parametrize(
    ("allowed", "slurm", "expected"),
    [(64, "", (8, 0)), (3, "", (3, 3)), (64, "2", (2, 2)), (12, "20", (8, 12))],
)
def test_a_container_or_a_slurm_job_limits_the_threads(monkeypatch, allowed, slurm, expected):
    monkeypatch.setattr("os.cpu_count", lambda: 64)
    monkeypatch.setattr("joblib.cpu_count", lambda: allowed)
    for name in ("OMP_NUM_THREADS", "SLURM_CPUS_ON_NODE"):
        monkeypatch.delenv(name, raising=False)
    monkeypatch.setenv("SLURM_CPUS_PER_TASK", slurm)
    assert (thread_count(), thread_limit()) == expected
