"""The default method's quotations beside xsd's and five baselines'.

    python benchmarks/evidence.py DATA [--prepare]

It needs the torch extra. The rivals are the sentences most like the claim, the first sentences,
random ones, and two summarisers that never see the claim: TextRank (Mihalcea and Tarau, 2004) and
T5. As an outside check it also reads 100 comments whose reasons people marked. Their claims occur
in our training data, but the marks do not. Reasons cover about half of a comment, so compare with
random sentences there.

Each system ranks up to five sentences. The ranking is cut at a number of sentences, or where it is
nearest a number of words. The default and pruned xsd may offer fewer, so mean lengths are given.
Brackets hold 95% intervals from 2,000 bootstrap draws of whole debates, paired for a difference.
"""

from argparse import Namespace
from collections.abc import Callable, Mapping, Sequence
from functools import partial
from pathlib import Path

import numpy as np
from evidence_corpora import Corpus, read_corpora
from evidence_measures import Quoted, faithfulness, faithfulness_to_a_sum, nearest_in_words
from evidence_rivals import Rivals
from figures import NUMBER, SHARE, SHARE_GAP, Mean, mean, print_table
from verdicts import OPPOSITE, Reader, Store, count, options, run

from stancetree.progress import watched

Measure = Callable[[Quoted], Sequence[float]]
Systems = Mapping[str, Sequence[Quoted]]
DEFAULT = "default"


def measure(arguments: Namespace, store: Store) -> None:
    corpora = read_corpora(arguments.data, arguments.op_eds, arguments.comments)
    rivals = Rivals(store)
    for corpus in corpora:
        rivals.summarise(corpus.cases)
        for number, case in enumerate(
            watched(corpus.cases, len(corpus.cases), "Preparing", "articles")
        ):
            rivals.rankings(case)
            rivals.similarities(case)
            if number < arguments.reread:
                rivals.weights(case)
    if not arguments.prepare:
        reader = Reader(arguments.model, store)
        print(f"Model: {reader.name}.\n")
        for corpus in corpora:
            report(corpus, reader, rivals, arguments.reread)


def report(corpus: Corpus, reader: Reader, rivals: Rivals, reread: int) -> None:
    by_sentences: dict[str, list[Quoted]] = {}
    by_words: dict[str, list[Quoted]] = {}
    stances = []
    for case in watched(corpus.cases, len(corpus.cases), "Reading", "articles"):
        verdict = reader.read(case.example.claim, case.example.text)
        stances.append(verdict.stance)
        quote = partial(Quoted, case, similarities=rivals.similarities(case))
        for name, ranking in {DEFAULT: verdict.quoted, **rivals.rankings(case)}.items():
            by_sentences.setdefault(name, []).append(quote(ranking[: corpus.sentences]))
            units = nearest_in_words(case, ranking, corpus.words)
            by_words.setdefault(name, []).append(quote(units))

    debates = len({case.debate for case in corpus.cases})
    print(f"### {corpus.name}\n")
    print(f"{len(corpus.cases)} of {corpus.size} texts (seed 0), on {debates} debates.\n")
    print_quality(f"{corpus.sentences} sentences", by_sentences)
    print_quality(f"about {corpus.words} words", by_words)
    print_leads(by_sentences, by_words)
    print_by_length(by_sentences)

    first = {name: quoted[:reread] for name, quoted in by_sentences.items()}
    sided = sum(stance in OPPOSITE for stance in stances[:reread])
    print(
        f"Faithfulness is on the first {len(first[DEFAULT])} of the sample, with "
        f"{corpus.sentences} sentences each. The default gave {sided} of them a side.\n"
    )
    print_faithfulness("read by the default", first, partial(faithfulness, reader=reader))
    print_faithfulness(
        "read by `xsd`", first, lambda own: faithfulness_to_a_sum(own, rivals.weights(own.case))
    )


def average(measure: Measure, quoted: Sequence[Quoted]) -> Mean:
    return mean(map(measure, quoted), [own.case.debate for own in quoted])


def print_quality(title: str, systems: Systems) -> None:
    columns: dict[str, tuple[Measure, str]] = {
        "texts with a key quotation": (Quoted.any_key, SHARE),
        "quotations that are key": (Quoted.are_key, SHARE),
        "key spans found": (Quoted.keys_found, SHARE),
        "coverage": (Quoted.coverage, SHARE),
        "redundancy": (Quoted.redundancy, NUMBER),
        "quotations that oppose": (Quoted.are_opposing, SHARE),
    }
    if not any(own.case.example.opposing for own in systems[DEFAULT]):
        del columns["quotations that oppose"]
    if all(own.keys_found() == own.coverage() for quoted in systems.values() for own in quoted):
        del columns["key spans found"]  # a comment's key spans are its arguments
    rows = (
        [
            name,
            *(average(measure, quoted).shown(pattern) for measure, pattern in columns.values()),
            f"{average(Quoted.sentences, quoted).value:.1f}",
            f"{average(Quoted.words, quoted).value:.0f}",
        ]
        for name, quoted in systems.items()
    )
    print_table([title, *columns, "sentences", "words"], rows)


def print_leads(by_sentences: Systems, by_words: Systems) -> None:
    columns = {
        f"{what}, equal {unit}": (measure, systems)
        for unit, systems in (("sentences", by_sentences), ("words", by_words))
        for what, measure in (("are key", Quoted.are_key), ("coverage", Quoted.coverage))
    }

    def leads(name: str) -> list[str]:
        return [
            (average(measure, systems[DEFAULT]) - average(measure, systems[name])).shown(SHARE_GAP)
            for measure, systems in columns.values()
        ]

    rows = ([name, *leads(name)] for name in by_sentences if name != DEFAULT)
    print_table(["the default's lead over", *columns], rows)


def print_by_length(systems: Systems) -> None:
    lengths = np.array([own.case.words() for own in systems[DEFAULT]])
    thirds = [third for third in np.array_split(lengths.argsort(kind="stable"), 3) if len(third)]
    header = [f"{lengths[t[0]]:,} to {lengths[t[-1]]:,} words ({len(t)})" for t in thirds]
    for title, measure in (
        ("quotations that are key", Quoted.are_key),
        ("coverage", Quoted.coverage),
    ):
        rows = (
            [name, *(average(measure, [quoted[i] for i in third]).shown() for third in thirds)]
            for name, quoted in systems.items()
        )
        print_table([f"{title}, by length", *header], rows)


def print_faithfulness(
    title: str, systems: Systems, judge: Callable[[Quoted], Mapping[str, Sequence[float]]]
) -> None:
    rows = []
    for name, quoted in watched(systems.items(), len(systems), "Reading again", "systems"):
        answers, debates = list(map(judge, quoted)), [own.case.debate for own in quoted]
        columns = list(answers[0])
        rows.append([name, *(mean((a[c] for a in answers), debates).shown() for c in columns)])
    print_table([title, *columns], rows)


if __name__ == "__main__":
    parser = options(__doc__)
    parser.add_argument("data", type=Path, help="the folder that holds rfd, arc and arct_reasons")
    parser.add_argument("--op-eds", type=count, help="a seeded sample, in place of all")
    parser.add_argument("--comments", type=count, default=100, help="the size of their sample")
    parser.add_argument("--reread", type=count, default=30, help="of each, for faithfulness")
    parser.add_argument(
        "--prepare", action="store_true", help="only cache what does not depend on --model"
    )
    run(measure, parser)
