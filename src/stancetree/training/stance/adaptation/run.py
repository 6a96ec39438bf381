"""From a split table to an adapted, recalibrated model and a report on it."""

import hashlib
import json
import logging
import shutil
from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import Any

from stancetree.errors import InputError
from stancetree.evaluation.examples import Example
from stancetree.models.stance.folder import StanceFolder
from stancetree.progress import Progress
from stancetree.training.stance.adaptation.anchoring import anchored_sample
from stancetree.training.stance.adaptation.comparison import compare_sentences, compare_verdicts
from stancetree.training.stance.adaptation.fine_tuning import fine_tune
from stancetree.training.stance.adaptation.readings import Read, read_rows, reader
from stancetree.training.stance.adaptation.settings import (
    LONGEST_HELD_OUT,
    LONGEST_TRAINED,
    Settings,
)
from stancetree.training.stance.adaptation.split import Split
from stancetree.training.stance.adaptation.summary import describe_split
from stancetree.training.stance.adaptation.workspace import Workspace
from stancetree.training.stance.fitting import Observation, fit_calibration, fittable_factors
from stancetree.training.stance.samples import Sample

log = logging.getLogger(__name__)

REPORT_SCHEMA = 1
Load = Callable[[StanceFolder], Read]
FineTune = Callable[[StanceFolder, Sequence[Sample], Settings, Path, Progress], bytes]


def adapt(
    split: Split,
    start: StanceFolder,
    output: Path,
    settings: Settings,
    *,
    load: Load = reader,
    fine_tune: FineTune = fine_tune,
) -> dict[str, Any]:
    """Write the adapted model to `output`, resuming any run there, and return its report."""
    workspace = Workspace(
        output,
        {
            "set of rows": _digest(split),
            "starting model": start.identity()["revision"],
            "--epochs": settings.epochs,
            "--learning-rate": settings.learning_rate,
            "--seed": settings.seed,
        },
    )
    if report := workspace.finished_report():
        log.info("%s already holds this run's model.", output)
        return report
    if workspace.unfinished.exists():
        log.info("Resuming the run in %s.", output)
    with workspace.claimed():
        for line in describe_split(_outline(split)):
            log.info("%s", line)
        model, report = _run(split, start, workspace.unfinished, settings, load, fine_tune)
        workspace.publish(replace(model, name=output.resolve().name), report)
    return report


def _run(
    split: Split,
    start: StanceFolder,
    work: Path,
    settings: Settings,
    load: Load,
    fine_tune: FineTune,
) -> tuple[StanceFolder, dict[str, Any]]:
    tested = [(row, LONGEST_HELD_OUT) for row in split.test]
    readings = read_rows(
        [*tested, *((row, LONGEST_TRAINED) for row in split.training)],
        partial(load, start),
        work / "before.jsonl",
        Progress("Step 1 of 3, reading with the starting model"),
    )
    before, anchors = readings[: len(tested)], readings[len(tested) :]
    # A table with no neutral row would otherwise teach that every article takes a side.
    taught = fittable_factors({row.label for row in split.training})
    untaught = frozenset({"related", "sided"}.difference(taught))
    samples = [
        anchored_sample(row, reading, untaught)
        for row, reading in zip(split.training, anchors, strict=True)
        if reading.sentences
    ]
    if not samples:
        raise InputError(
            "No text to train on resembles its claim enough to be read. Check that the claim "
            "column holds claims in words, and that the texts are in English.",
            "nothing_to_learn",
        )

    model = replace(start, path=work / "adapted")
    if not model.manifest.exists():
        checkpoint, progress = work / "last.safetensors", Progress("Step 2 of 3, training")
        adapter = fine_tune(start, samples, settings, checkpoint, progress)
        model.path.mkdir(exist_ok=True)
        model.adapter.write_bytes(adapter)
        shutil.copyfile(start.graph, model.graph)  # it holds no weights
        model.write_manifest()

    readings = read_rows(
        [*tested, *((row, LONGEST_HELD_OUT) for row in split.calibration)],
        partial(load, model),
        work / "after.jsonl",
        Progress("Step 3 of 3, reading with the adapted model"),
    )
    after, unseen = readings[: len(tested)], readings[len(tested) :]
    observations = [
        Observation(reading.signals, row.label)
        for row, reading in zip(split.calibration, unseen, strict=True)
    ]
    calibration = fit_calibration(observations, start=start.calibration)
    return replace(model, calibration=calibration), {
        "schema": REPORT_SCHEMA,
        "start": start.identity(),
        **_outline(split),
        "unread": len(anchors) - len(samples),
        "shortened": {
            "training": sum(reading.shortened for reading in anchors),
            "held_out": sum(reading.shortened for reading in readings),
        },
        "recalibrated": fittable_factors({row.label for row in split.calibration}),
        **compare_verdicts(split.test, (start.calibration, before), (calibration, after)),
        **compare_sentences(before, after),
    }


def _parts(split: Split) -> dict[str, list[Example]]:
    return {"training": split.training, "calibration": split.calibration, "test": split.test}


def _outline(split: Split) -> dict[str, Any]:
    parts = {
        name: {
            "rows": len(rows),
            "claims": len({row.claim for row in rows}),
            "labels": dict(Counter(row.label for row in rows).most_common()),
        }
        for name, rows in _parts(split).items()
    }
    return {"parts": parts, "unseen": split.unseen, "left_out": split.left_out}


def _digest(split: Split) -> str:
    digest = hashlib.sha256()
    for name, rows in _parts(split).items():
        for row in rows:
            digest.update(json.dumps([name, row.claim, row.text, row.label]).encode())
    return digest.hexdigest()[:16]
