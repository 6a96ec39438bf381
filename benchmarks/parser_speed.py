"""What parsing adds to the default method: python benchmarks/parser_speed.py DATA/rfd/test.jsonl"""

import argparse
import time
from pathlib import Path

from stancetree import Detector, examples
from stancetree.evaluation.corpora import read_examples, sample
from stancetree.models.discourse import DiscourseModel
from stancetree.models.embedder import Embedder
from stancetree.text.sentences import split_sentences


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("table", type=Path, help="op-eds, with claim, text and label")
    parser.add_argument("--sample", type=int, default=30)
    options = parser.parse_args()
    op_eds = {e.text: e.claim for e in sample(read_examples(options.table), options.sample)}

    detector, embedder, model = Detector(), Embedder(), DiscourseModel()
    detector.explain("Buses should be free", examples.free_buses())
    whole = parsing = 0.0
    for text, claim in op_eds.items():
        sentences = split_sentences(text)
        encoded = list(embedder.encode([text[s.start : s.end] for s in sentences]))
        start = time.perf_counter()
        model.parse(text, sentences, encoded).dependencies("sentence")
        parsed = time.perf_counter()
        detector.explain(claim, text)
        parsing += parsed - start
        whole += time.perf_counter() - parsed
    count = len(op_eds)
    print(f"{count} op-eds: {whole / count:.3f} s each, of which parsing {parsing / count:.3f} s")
    print(f"Parsing adds {parsing / (whole - parsing):.1%}")


if __name__ == "__main__":
    main()
