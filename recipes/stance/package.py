"""Turn a stage's checkpoint into a model folder, calibrated on the held-out claims."""

import argparse
from dataclasses import replace
from pathlib import Path

from calibrate import CachedMethod, fit_calibration, other_cases, press_cases
from dataset import gather
from train import SCHEDULES

from stancetree.evidence.calibration import INTERCEPT, Calibration
from stancetree.models.stance.folder import StanceFolder
from stancetree.models.stance.network import pretrained_encoder
from stancetree.training.checkpoints import load_checkpoint
from stancetree.training.stance.packaging import write_folder

_UNFITTED = Calibration({INTERCEPT: 0.0}, {INTERCEPT: 0.0}, slope=1.5, damping=0.5)


def export(stage: str, run: Path) -> StanceFolder:
    network = pretrained_encoder()
    network.adapt()
    load_checkpoint(run / f"{stage}.safetensors", network)
    trained_on = "excerpts" if stage == "press" else "articles"
    folder = StanceFolder(run / stage, "stancetree-default", _UNFITTED, trained_on=trained_on)
    write_folder(network, folder)
    return folder


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("stage", choices=SCHEDULES)
    parser.add_argument("data", type=Path, help="the folder of corpora")
    parser.add_argument("run", type=Path, help="train.py's folder, which gains one named STAGE")
    options = parser.parse_args()

    folder = export(options.stage, options.run)
    cases = [*press_cases(options.data), *other_cases(gather(options.data))]
    readings = CachedMethod(folder, options.run).readings(cases)
    replace(folder, calibration=fit_calibration(cases, readings)).write_manifest()


if __name__ == "__main__":
    main()
