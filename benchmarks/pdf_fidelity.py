"""How much of an article survives being printed to PDF by Chromium and read back.

    python benchmarks/pdf_fidelity.py DATA/rfd/test.jsonl

A sentence or a paragraph counts if it comes back whole, alone and the same to the letter. Every
page has Chromium's own header and footer. Needs `playwright`, and Chromium on the path.
"""

import argparse
import html
import shutil
from collections import Counter
from collections.abc import Iterable
from pathlib import Path

from figures import print_table
from playwright.sync_api import sync_playwright

from stancetree.evaluation.corpora import read_examples, sample
from stancetree.readers.articles import article_from_bytes
from stancetree.text.paragraphs import Span, split_paragraphs
from stancetree.text.sentences import split_sentences, squeeze

LAYOUTS = {
    "one column, spaced paragraphs": "body { font: 14pt sans-serif }",
    "double-spaced, indented": "body { font: 12pt/2 serif } p { margin: 0; text-indent: 3em }",
    "two justified columns": "body { font: 13pt serif; columns: 2; text-align: justify } "
    "p { margin: 0; text-indent: 1em }",
}
MARGINS = dict.fromkeys(("top", "bottom", "left", "right"), "1in")


def passages(text: str, spans: Iterable[Span]) -> list[str]:
    return [squeeze(text[start:end]) for start, end in spans]


def paragraphs(text: str) -> list[str]:
    return passages(text, split_paragraphs(text))


def sentences(text: str) -> list[str]:
    return passages(text, ((found.start, found.end) for found in split_sentences(text)))


def share_kept(before: list[list[str]], after: list[list[str]]) -> str:
    pairs = zip(before, after, strict=True)
    kept = sum((Counter(one) & Counter(other)).total() for one, other in pairs)
    total = sum(map(len, before))
    return f"{kept / total:.1%} of {total:,}"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("table", type=Path)
    parser.add_argument("--articles", type=int, default=30)
    options = parser.parse_args()
    texts = [example.text for example in sample(read_examples(options.table), options.articles)]

    rows = []
    with sync_playwright() as playwright:
        page = playwright.chromium.launch(executable_path=shutil.which("chromium")).new_page()
        for layout, style in LAYOUTS.items():
            read = []
            for text in texts:
                body = "".join(f"<p>{html.escape(part)}</p>" for part in paragraphs(text))
                page.set_content(f"<title>An op-ed</title><style>{style}</style>{body}")
                pdf = page.pdf(display_header_footer=True, margin=MARGINS)
                read.append(article_from_bytes(pdf, "printed.pdf").text)
            shares = (
                share_kept(list(map(cut, texts)), list(map(cut, read)))
                for cut in (sentences, paragraphs)
            )
            rows.append([layout, *shares])
    print_table(["layout", "sentences", "paragraphs"], rows)


if __name__ == "__main__":
    main()
