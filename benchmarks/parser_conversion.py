"""Our dependency conversion against GUM's own: python benchmarks/parser_conversion.py DATA/gum

A span's head is the head of its leftmost nucleus (Li et al., 2014), and every later member of a
multinuclear relation depends on the first. Parents differ only in a list nested at the end of a
list of the same relation, which a binary tree cannot tell from one longer list.
"""

import argparse
from collections import Counter
from pathlib import Path

from stancetree.discourse.dependencies import to_dependencies
from stancetree.evaluation.parser.gum import read_dis


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("gum", type=Path)
    folder = parser.parse_args().gum / "rst"
    counts: Counter[str] = Counter()
    for path in sorted((folder / "lisp_binary").glob("*.dis")):
        links = to_dependencies(read_dis(path.read_text("utf-8")))
        lines = (folder / "dependencies" / f"{path.stem}.rsd").read_text("utf-8").splitlines()
        for link, row in zip(links, [line.split("\t") for line in lines if line], strict=True):
            parent = int(row[6]) - 1 if row[6] != "0" else None
            label = f"{link.relation}_{'m' if link.nucleus else 'r'}" if link.relation else "ROOT"
            counts["units"] += 1
            counts["same relation and nuclearity"] += label == row[7]
            counts["same parent"] += link.parent == parent
            if link.parent != parent and parent is not None:
                # A binary tree cannot tell `a + (b + c)` from a list of three.
                counts["GUM's parent is an earlier member of our list"] += (
                    link.nucleus and links[parent] == link
                )
    for name, count in counts.items():
        print(f"{count:>7,} {name}")


if __name__ == "__main__":
    main()
