"""The same work on Ray Data, with one detector in each actor."""

import json
import math
import os
from collections.abc import Callable, Generator, Iterable, Iterator
from dataclasses import dataclass
from itertools import chain
from typing import Any

from stancetree.batch.answers import Answer, Questions, Worker
from stancetree.batch.ray_session import ray_session
from stancetree.detector import Detector
from stancetree.errors import InputError, StancetreeError
from stancetree.runtime.threads import usable_cores

_PAIRS_A_TASK = 8
# Ray Data cannot read a stream that only this process has, so the job goes to it in rounds.
_ROUND_BYTES, _ROUND_TASKS = 100_000_000, 5_000
# Ray's default is no limit, and a row that always kills its worker would never let the job end.
_RETRIES_A_TASK, _RESTARTS_A_WORKER = 3, 10


@dataclass(frozen=True)
class RayEngine:
    """With no `address`, starts a Ray of its own. With no `workers`, fills the CPUs or GPUs."""

    load_detector: Callable[[], Detector]
    sentences: int
    address: str | None = None
    workers: int | None = None
    worker_cpus: int = 1
    on_gpu: bool = False

    def __call__(self, questions: Iterable[Questions]) -> Generator[Answer, None, None]:
        tasks = _tasks(questions)
        if (first := next(tasks, None)) is None:
            return
        cpus = self.workers * self.worker_cpus if self.workers else usable_cores()
        with ray_session(self.address, cpus):
            from ray.data.exceptions import ExecutionTimeoutError
            from ray.exceptions import RayActorError, RayError

            tasks = chain([first], tasks)
            try:
                while blocks := _next_round(tasks):
                    yield from self._answers(blocks)
            except RayActorError as error:
                raise StancetreeError(
                    "A Ray worker died again and again, perhaps for want of memory. The answers so "
                    "far are saved. Resume with fewer --workers, or with --engine local.",
                    "ray_failed",
                ) from error
            except (RayError, ExecutionTimeoutError) as error:
                cause = str(error).strip().splitlines()[-1]
                raise StancetreeError(f"A Ray worker failed: {cause}", "ray_failed") from error

    def _answers(self, blocks: list[Any]) -> Iterator[Answer]:
        """There are no read tasks to starve of CPUs. Ray redoes a dead actor's blocks."""
        import ray.data

        size = min(self.workers or self._room(), len(blocks))
        answered = ray.data.from_arrow(blocks).map_batches(
            _Actor,
            fn_constructor_args=(self.load_detector, self.sentences, self.worker_cpus),
            batch_size=1 if self.on_gpu else None,  # with a GPU, Ray insists on a number
            batch_format="pyarrow",
            compute=ray.data.ActorPoolStrategy(min_size=1, initial_size=size, max_size=size),
            num_cpus=self.worker_cpus,
            num_gpus=self._share_of_a_gpu(size) if self.on_gpu else None,
            max_restarts=_RESTARTS_A_WORKER,
            max_task_retries=_RETRIES_A_TASK,
        )
        for block in answered.iter_batches(
            batch_size=None, batch_format="pyarrow", prefetch_batches=0
        ):
            yield from (Answer(*values) for values in _unpacked(block))

    def _share_of_a_gpu(self, workers: int) -> float:
        """Workers that outnumber the GPUs share them. Ray counts in ten-thousandths."""
        gpus = sum(machine.get("GPU", 0) for machine in _machines()) or workers
        return 10_000 // math.ceil(workers / gpus) / 10_000

    def _room(self) -> int:
        room = sum(
            min(
                own.get("CPU", 0) // self.worker_cpus,
                own.get("GPU", 0) if self.on_gpu else math.inf,
            )
            for own in _machines()
        )
        if not room:
            raise InputError(
                f"No machine has {self.worker_cpus} CPUs{' and a GPU' * self.on_gpu} for a worker. "
                f"Lower --worker-cpus, {'leave out --device, ' * self.on_gpu}or pass --workers if "
                "the cluster grows on demand.",
                "bad_option",
            )
        return int(room)


def _machines() -> list[dict[str, float]]:
    import ray

    nodes = ray.nodes()  # type: ignore[no-untyped-call]
    return [node["Resources"] for node in nodes if node["Alive"]]


class _Actor:
    def __init__(self, load_detector: Callable[[], Detector], sentences: int, cpus: int) -> None:
        os.environ["OMP_NUM_THREADS"] = str(cpus)
        self._worker = Worker(load_detector, sentences)

    def __call__(self, block: Any) -> Any:
        return _packed(self._worker(Questions(*values) for values in _unpacked(block)))


def _tasks(questions: Iterable[Questions]) -> Iterator[Any]:
    task: list[Questions] = []
    for article in questions:
        task.append(article)
        if sum(len(own.claims) for own in task) >= _PAIRS_A_TASK:
            yield _packed(task)
            task = []
    if task:
        yield _packed(task)


def _next_round(tasks: Iterator[Any]) -> list[Any]:
    blocks, size = [], 0
    for block in tasks:
        blocks.append(block)
        size += block.nbytes
        if size >= _ROUND_BYTES or len(blocks) >= _ROUND_TASKS:
            break
    return blocks


def _packed(items: Iterable[Any]) -> Any:
    """JSON carries any cell unchanged, where Arrow would infer types and reject odd text."""
    import pyarrow as pa

    return pa.table({"json": [json.dumps(item) for item in items]})


def _unpacked(block: Any) -> Iterator[Any]:
    return map(json.loads, block["json"].to_pylist())
