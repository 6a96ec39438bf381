"""Turn a stage's checkpoint into a model folder, calibrated on the held-out claims."""

import argparse
from dataclasses import replace
from pathlib import Path

from calibrate import calibration_set, fit_calibration
from dataset import gather
from train import SCHEDULES

from stancetree.evidence.calibration import Calibration
from stancetree.methods.default.method import DefaultMethod
from stancetree.models.catalog import DEBERTA, DEBERTA_SMALL
from stancetree.models.stance.folder import StanceFolder
from stancetree.models.stance.network import pretrained_encoder
from stancetree.training.checkpoints import load_checkpoint
from stancetree.training.stance.packaging import write_folder

_UNFITTED = Calibration(related=(0, 0, 0, 1), sided=(0, 1, 0, 0), slope=1.5, damping=0.5)


def export(stage: str, run: Path) -> StanceFolder:
    name, base = ("fast", DEBERTA_SMALL) if stage == "fast" else ("default", DEBERTA)
    network = pretrained_encoder(base)
    network.adapt()
    load_checkpoint(run / f"{stage}.safetensors", network)
    folder = StanceFolder(run / stage, f"stancetree-{name}", _UNFITTED, base)
    write_folder(network, folder)
    return folder


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("stage", choices=SCHEDULES)
    parser.add_argument("data", type=Path, help="the folder of corpora")
    parser.add_argument("run", type=Path, help="train.py's folder, which gains one named STAGE")
    options = parser.parse_args()

    folder = export(options.stage, options.run)
    method = DefaultMethod(folder.path)
    cases = calibration_set(gather(options.data))
    signals = [method.read(case.claim, case.text).signals for case in cases]
    replace(folder, calibration=fit_calibration(cases, signals)).write_manifest()


if __name__ == "__main__":
    main()
