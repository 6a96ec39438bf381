"""The default method on real press articles. docs/results.md explains each figure.

python benchmarks/press.py table DATA press.jsonl
stancetree batch press.jsonl -o results.jsonl
python benchmarks/press.py score results.jsonl
python benchmarks/press.py agreement
"""

import argparse
import gzip
import json
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from pathlib import Path
from typing import Any

import numpy as np
from figures import mean, print_table, shown

from stancetree.evaluation import metrics
from stancetree.evaluation.examples import is_among
from stancetree.records.result import STANCES

LABELS = Path(__file__).parent.parent / "recipes" / "stance" / "data"
SIDES = ("pro", "con")
Row = dict[str, Any]


def json_lines(path: Path) -> list[Row]:
    with (gzip.open if path.suffix == ".gz" else open)(path, "rt", encoding="utf-8") as file:
        return list(map(json.loads, file))


def write_table(data: Path, output: Path) -> None:
    """Give each test article its two claims from the bank, and not the one written for it."""
    texts = {row["id"]: row["text"] for row in json_lines(data / "press" / "articles.jsonl.gz")}
    with output.open("w", encoding="utf-8") as file:
        for row in json_lines(LABELS / "press-labels.jsonl"):
            for pair in row["pairs"] if row["split"] == "test" else ():
                if "opposite" not in pair:
                    own = {"id": f"{row['id']}-{pair['kind']}", "text": texts[row["id"]]}
                    print(json.dumps(own | pair | {"genre": row["genre"]}), file=file)


def print_agreement() -> None:
    first = {row["id"]: row for row in json_lines(LABELS / "press-labels.jsonl")}
    rows = [(first[row["id"]], row) for row in json_lines(LABELS / "press-second-pass.jsonl")]
    pairs = [
        (one, other)
        for earlier, later in rows
        for one in earlier["pairs"]
        for other in later["pairs"]
        if one["kind"] == other["kind"]
    ]
    counts = metrics.confusion(*([pair[i]["label"] for pair in pairs] for i in (0, 1)))
    keys = [
        any(is_among(span, one["key"]) for span in other.get("key", ()))
        for one, other in pairs
        if one["label"] in SIDES
    ]
    print(f"{len(rows)} articles, {len(pairs)} pairs")
    print(f"Same genre: {np.mean([one['genre'] == other['genre'] for one, other in rows]):.1%}")
    print(f"Same stance: {counts.trace() / len(pairs):.1%}")
    print(f"Four-class macro-F1: {metrics.macro_f1(counts):.3f}")
    print(f"A key sentence in common, where the first pass saw a side: {np.mean(keys):.1%}")


def share(results: Sequence[Row], observe: Callable[[Row], Sequence[float]]) -> str:
    claims = [result["claim"] for result in results]
    return mean(map(observe, results), claims).shown() if results else "none"


def macro_f1(results: Sequence[Row], answer: Callable[[Row], Any]) -> str:
    gold, claims = [r["input"]["label"] for r in results], [r["claim"] for r in results]
    return shown(metrics.macro_f1_estimate(gold, list(map(answer, results)), claims), "{:.3f}")


def is_marked(quotation: Row, result: Row, *names: str) -> bool:
    spans = tuple(span for name in names for span in result["input"].get(name) or ())
    return is_among((quotation["start"], quotation["end"]), spans)


def author_figures(results: list[Row]) -> Iterator[tuple[str, str]]:
    sided = [result for result in results if result["input"]["label"] in SIDES]
    sure = [result for result in results if result["probabilities"][result["stance"]] >= 0.8]
    yield "Pairs", str(len(results))
    yield "Four-class macro-F1", macro_f1(results, lambda result: result["stance"])
    likelier = macro_f1(sided, lambda result: metrics.likelier_side(result["probabilities"]))
    yield f"Pro against con, macro-F1, on the {len(sided)} that take a side", likelier
    for genre in ("news", "opinion"):
        own = [
            r for r in results if (r["input"]["genre"], r["input"]["label"]) == (genre, "neutral")
        ]
        called = share(own, lambda result: [result["stance"] == "neutral"])
        yield f"Of {len(own)} {genre} pairs with no side, called `neutral`", called
    yield "Verdicts of 80% confidence or more", f"{len(sure) / len(results):.1%}"
    yield "Of those, wrong", share(sure, lambda r: [r["stance"] != r["input"]["label"]])
    keyed = share(sided, lambda r: [any(is_marked(q, r, "key") for q in r["evidence"])])
    yield "A key sentence among three quotations, where there is a side", keyed
    read = share(results, lambda result: [not unit["pruned"] for unit in result["units"]])
    yield "Sentences read", read
    genres = share(results, lambda result: [result.get("reads_as") == result["input"]["genre"]])
    yield "`reads_as` is the labelled genre", genres


def voice_figures(results: list[Row]) -> Iterator[tuple[str, str]]:
    """Only news is scored: in a column, the labels count the author's concessions as reported."""
    news = [result for result in results if result["input"]["genre"] == "news"]
    counts = Counter(
        (bool(r["input"].get(f"reported_{side}")), any(v["stance"] == side for v in r["voices"]))
        for r in news
        for side in SIDES
    )
    found = 2 * counts[True, True]
    f1 = found / (found + counts[True, False] + counts[False, True])
    yield "Has a news story a voice for, and a voice against? F1", f"{f1:.3f}"

    def best_quotations(result: Row, sides: dict[str, str]) -> list[bool]:
        return [
            is_marked(voice["evidence"][0], result, f"reported_{side}", f"held_{side}")
            for voice in result["voices"]
            if (side := sides.get(voice["stance"]))
        ]

    same, other = dict(zip(SIDES, SIDES, strict=True)), dict(zip(SIDES, SIDES[::-1], strict=True))
    for name, sides in (("the side given", same), ("the other side", other)):
        marked = share(news, lambda result, sides=sides: best_quotations(result, sides))
        yield f"A voice's best quotation is labelled as on {name}", marked


def print_scores(path: Path) -> None:
    results = json_lines(path)
    figures = list(author_figures(results))
    if any("reported_pro" in result["input"] for result in results):
        figures += voice_figures(results)
    print_table(["measure", path.name], figures)
    confusions = Counter((result["input"]["label"], result["stance"]) for result in results)
    rows = ([label, *(confusions[label, verdict] for verdict in STANCES)] for label in STANCES)
    print_table(["label \\ verdict", *STANCES], rows)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    actions = {"table": write_table, "score": print_scores, "agreement": print_agreement}
    parser.add_argument("action", choices=actions)
    parser.add_argument("paths", type=Path, nargs="*")
    options = parser.parse_args()
    actions[options.action](*options.paths)


if __name__ == "__main__":
    main()
