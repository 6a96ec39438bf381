"""The discourse parser's evaluation on GUM, beside its baselines."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import asdict
from typing import Any

from stancetree.discourse.document import Discourse, Edu
from stancetree.discourse.relations import RELATIONS
from stancetree.evaluation.parser.parseval import Tally, compare_parses, micro_f1, right_branching
from stancetree.parser import Parser
from stancetree.render.tables import aligned

REPORT_SCHEMA = 1
_SEGMENTATION = {"segmentation": "all boundaries", "segmentation_in_sentences": "inside sentences"}
_TREE = {
    "span": "span",
    "nuclearity": "nuclearity",
    "relation": "relation",
    "full": "full",
    "edu_parent": "EDU parent",
    "sentence_parent": "sentence parent",
}
_SYSTEMS = {
    "gold_edus": "parser, gold EDUs",
    "right_branching": "right-branching, gold EDUs",
    "right_branching_by_sentence": "the same, sentences kept whole",
    "raw_text": "parser, raw text",
    "sentences_only": "a unit for each sentence",
}


def score_parser(parser: Parser, documents: Iterable[Discourse]) -> dict[str, Any]:
    """Parse each gold document from its raw text and from its EDUs, and score both."""
    tallies: dict[str, list[dict[str, Tally]]] = defaultdict(list)
    for gold in documents:
        given, raw = parser.parse_edus(_edu_lines(gold)), parser.parse(gold.text)
        parses = {
            "gold_edus": given,
            "right_branching": right_branching(given),
            "right_branching_by_sentence": right_branching(given, by_sentence=True),
            "raw_text": raw,
            "sentences_only": _unsegmented(raw),
        }
        for system, parse in parses.items():
            tallies[system].append(compare_parses(parse, gold))

    def scores(system: str, measures: Iterable[str]) -> dict[str, dict[str, float]]:
        return {m: asdict(micro_f1([tally[m] for tally in tallies[system]])) for m in measures}

    relations = scores("gold_edus", RELATIONS)
    for name, score in relations.items():
        score["gold"] = sum(tally[name][2] for tally in tallies["gold_edus"])
    return {
        "schema": REPORT_SCHEMA,
        "documents": len(tallies["raw_text"]),
        "segmentation": {s: scores(s, _SEGMENTATION) for s in ("raw_text", "sentences_only")},
        "trees": {s: scores(s, _TREE) for s in _SYSTEMS if s != "sentences_only"},
        "relations": relations,
    }


def render_parser_report(report: dict[str, Any]) -> str:
    lines = [f"Micro-averaged F1 on {report['documents']} documents, with 95% intervals."]
    for title, section, measures in (
        ("Segmentation", report["segmentation"], _SEGMENTATION),
        ("Trees, by original Parseval", report["trees"], _TREE),
    ):
        rows = [["", *measures.values()]]
        for system, scores in section.items():
            rows.append([_SYSTEMS[system], *(f"{own['value']:.1f}" for own in scores.values())])
            if _SYSTEMS[system].startswith("parser"):
                rows.append(["", *("{low:.1f}-{high:.1f}".format(**s) for s in scores.values())])
        lines += ["", title, *aligned(rows)]
    rows = [[name, f"{s['value']:.1f}", str(s["gold"])] for name, s in report["relations"].items()]
    lines += ["", "Span and relation, gold EDUs", *aligned([["", "F1", "gold nodes"], *rows])]
    return "\n".join(lines)


def _edu_lines(gold: Discourse) -> Iterator[str]:
    """Yield what `parse --edus` reads, so that gold sentence boundaries are not given away."""
    paragraph = 0
    for edu, text in zip(gold.edus, gold.texts(), strict=True):
        if paragraph != (paragraph := gold.sentences[edu.sentence].paragraph):
            yield ""
        yield text


def _unsegmented(parse: Discourse) -> Discourse:
    edus = [Edu(start, end, index) for index, (start, end) in enumerate(parse.spans("sentence"))]
    return Discourse(parse.text, parse.sentences, edus, parse.tree_at("sentence"))
