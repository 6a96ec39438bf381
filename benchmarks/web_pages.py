"""How well saved web pages are read, beside plain trafilatura, and how often they are doubted.

    python benchmarks/web_pages.py DATA/pages

The pages and the measure are those of scrapinghub/article-extraction-benchmark: precision and
recall of runs of four words, each averaged over pages. Every page holds a whole article.
"""

import argparse
import gzip
import json
import re
from collections import Counter
from pathlib import Path
from statistics import mean

import trafilatura

from stancetree import InputError
from stancetree.readers.articles import article_from_bytes
from stancetree.readers.paywalls import paywall_warnings


def runs(text: str) -> Counter[tuple[str, ...]]:
    words = re.findall(r"\w+", text)
    return Counter(tuple(words[n : n + 4]) for n in range(max(len(words) - 3, bool(words))))


def scores(texts: list[str], truths: list[str]) -> str:
    pairs = [(runs(text), runs(truth)) for text, truth in zip(texts, truths, strict=True)]
    precision = mean((read & true).total() / read.total() for read, true in pairs if read)
    recall = mean((read & true).total() / true.total() for read, true in pairs if true)
    f1 = 2 * precision * recall / (precision + recall)
    return f"F1 {f1:.3f}, precision {precision:.3f}, recall {recall:.3f}"


def read(page: bytes, url: str) -> tuple[str, str | None]:
    """Return the text, and whether it was `refused` or `warned` of."""
    try:
        document = article_from_bytes(page, "page.html")
    except InputError as error:
        print(f"refused, {error.code}: {url}")
        return "", "refused"
    if notices := [*document.warnings, *paywall_warnings(document.text)]:
        print(f"warned, {notices[0].code}: {url}")
    return document.text, "warned" if notices else None


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("pages", type=Path)
    folder = parser.parse_args().pages
    known = json.loads((folder / "ground-truth.json").read_bytes())
    pages = [gzip.decompress((folder / "html" / f"{key}.html.gz").read_bytes()) for key in known]
    truths = [entry["articleBody"] for entry in known.values()]
    ours = [read(page, entry["url"]) for page, entry in zip(pages, known.values(), strict=True)]
    doubts = Counter(doubt for _, doubt in ours)
    print(f"Of {len(pages)} pages, {doubts['refused']} refused and {doubts['warned']} warned of")
    print("stancetree: ", scores([text for text, _ in ours], truths))
    plain = [trafilatura.extract(page, include_comments=False) or "" for page in pages]
    print("trafilatura:", scores(plain, truths))


if __name__ == "__main__":
    main()
