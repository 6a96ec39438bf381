"""The gain from `train stance` on IAC: python benchmarks/adapt_iac.py DATA/iac1 RUN

It adapts on IAC's six training topics, and reports on its two test topics. Run it again to resume.
Options that it does not know, such as --epochs, go to `train stance`.

It trains for one epoch. Each text is cut to its opening and each topic is put as a model-written
claim, so the figures are not comparable with published ones.
"""

import argparse
import gzip
import json
import random
import subprocess
import sys
from pathlib import Path

# IAC names topics, and a label is for or against these claims.
CLAIMS = {
    "abortion": "Abortion should be legal.",
    "death penalty": "The death penalty should be allowed.",
    "evolution": "Life on Earth came about by evolution.",
    "gay marriage": "Gay marriage should be legal.",
    "gun control": "There should be stricter gun control.",
    "healthcare": "The government should provide health care for everyone.",
    "existence of god": "God exists.",
    "marijuana legalization": "Marijuana should be legalized.",
}
LABELS = {"pro": "pro", "anti": "con", "other": "neutral"}


def read_split(iac: Path, split: str, characters: int) -> list[dict[str, str]]:
    """Return a split's rows in a fixed random order, each cut to its opening."""
    with gzip.open(iac / "iac1.jsonl.gz", "rt", encoding="utf-8") as file:
        authors = [author for author in map(json.loads, file) if author["split"] == split]
    random.Random(0).shuffle(authors)
    return [
        {"claim": CLAIMS[author["topic"]], "text": text, "label": LABELS[author["label_ukp"]]}
        for author in authors
        if any(map(str.isalnum, text := author["text"][:characters]))
    ]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, allow_abbrev=False)
    parser.add_argument("iac", type=Path, help="the folder that holds iac1.jsonl.gz")
    parser.add_argument("run", type=Path, help="a folder for the tables and the adapted model")
    parser.add_argument("--model", default="default", help="default, or a folder of weights")
    parser.add_argument("--train", type=int, default=300, help="rows to train and calibrate on")
    parser.add_argument("--test", type=int, default=300, help="rows to report on")
    parser.add_argument("--characters", type=int, default=1_200, help="the most of one text")
    parser.add_argument(
        "--same-topics", action="store_true", help="report on other authors of the training topics"
    )
    options, passed_on = parser.parse_known_args()

    known = read_split(options.iac, "train", options.characters)
    unseen = read_split(options.iac, "test", options.characters)
    tables = {
        "train": known[: options.train],
        "test": (known[options.train :] if options.same_topics else unseen)[: options.test],
    }
    options.run.mkdir(parents=True, exist_ok=True)
    for name, rows in tables.items():
        lines = "".join(json.dumps(row) + "\n" for row in rows)
        (options.run / f"{name}.jsonl").write_text(lines, encoding="utf-8")
    command = [
        *(sys.executable, "-m", "stancetree", "train", "stance", options.run / "train.jsonl"),
        *("--test", options.run / "test.jsonl", "-o", options.run / "model", "--epochs", "1"),
        *(() if options.model == "default" else ("--model", options.model)),
    ]
    sys.exit(subprocess.run([*command, *passed_on], check=False).returncode)


if __name__ == "__main__":
    main()
