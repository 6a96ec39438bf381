"""The corpora behind the stance model, as samples. No test split is among them."""

import csv
import hashlib
import json
import re
from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

from press import OWN_DATA, json_lines

from stancetree.evaluation.examples import Example, is_among, stance_named
from stancetree.evaluation.stories import story_numbers
from stancetree.records.result import Stance, opposite
from stancetree.text.sentences import split_sentences, squeeze
from stancetree.training.stance.samples import Line, Sample, Side

_OPENING_SENTENCES = 12  # a news story shows its stance early
_SEESAW_SENTENCES = 6
_MOTIONS = {
    "would,?": "We should ",
    "believes(?: that)?(?! in )": "",
    "supports": "We should support ",
}
_MARKS: dict[str, tuple[Side, bool]] = {
    "held_pro": ("pro", True),
    "held_con": ("con", True),
    "reported_pro": ("pro", False),
    "reported_con": ("con", False),
}


@dataclass(frozen=True)
class Item:
    """A sample, and the name of the group that is held out with it."""

    sample: Sample
    group: str


def short_hash(text: str) -> str:
    """Name a corpus's text without copying it."""
    return hashlib.sha1(text.encode()).hexdigest()[:12]


def _rows(path: Path, **options: Any) -> list[dict[str, str]]:
    with path.open(encoding="utf-8", newline="") as file:
        return list(csv.DictReader(file, **options))


def labelled_sample(
    claim: str, text: str, stance: Stance, labels: dict[str, Any] | None = None
) -> Sample:
    """Attach labels, given as spans, to our own sentences."""
    lines = []
    for sentence in split_sentences(text):
        if labels is not None and sentence.start >= labels.get("end", len(text)):
            break
        span = (sentence.start, sentence.end)
        line = Line(squeeze(text[slice(*span)]), sentence.paragraph)
        if labels is not None:
            marks = (mark for name, mark in _MARKS.items() if is_among(span, labels.get(name, ())))
            side, held = next(marks, ("none", None))
            ranks = (
                n for n, key in enumerate(labels.get("key", ())[:3], 1) if is_among(span, (key,))
            )
            rank = next(ranks, 0)
            topical = True if rank or side != "none" else None
            line = replace(line, side=side, held=held, rank=rank, topical=topical)
        lines.append(line)
    return Sample(claim, tuple(lines), stance)


def _pair_id(example: Example) -> str:
    return short_hash(f"{example.claim}\n{example.text}")


def _labelled(examples: list[Example], name: str) -> Iterator[tuple[Example, dict[str, Any]]]:
    by_id = {_pair_id(example): example for example in examples}
    for labels in json_lines(OWN_DATA / f"{name}-labels.jsonl"):
        yield by_id[labels["pair_sha1"]], labels


def _relabelled(examples: list[Example], name: str) -> Iterator[Sample]:
    """Yield the pairs that a model labelled by sentence, unless it doubted or contradicted them.

    Where the corpus's own labellers saw no side, their word stands.
    """
    for example, labels in _labelled(examples, name):
        both = {labels["label"], example.label}
        if example.label == "neutral":
            yield labelled_sample(example.claim, example.text, "neutral", labels)
        elif both != {"pro", "con"} and not (labels["uncertain"] and len(both) == 2):
            yield labelled_sample(example.claim, example.text, labels["label"], labels)


def _by_claim(samples: Iterator[Sample]) -> list[Item]:
    return [Item(sample, sample.claim) for sample in samples]


def _fnc_style(stances: Path, bodies: Path) -> list[Example]:
    texts = {row["Body ID"]: row["articleBody"] for row in _rows(bodies)}
    return [
        Example(row["Headline"], texts[row["Body ID"]], stance_named(row["Stance"]))
        for row in _rows(stances)
    ]


def rfd_train(data: Path) -> list[dict[str, Any]]:
    """Join the op-eds' texts to our copy of their labels."""
    texts = {row["id"]: row for row in json_lines(data / "rfd" / "train.jsonl")}
    return [
        texts[r["id"]] | r for r in json_lines(OWN_DATA / "rfd-labels.jsonl") if r["id"] in texts
    ]


def rfd_marks(row: dict[str, Any]) -> dict[str, Any] | None:
    """Name an op-ed's sentence labels as the other corpora's are. A balanced one has none."""
    if (stance := row["label"]) not in ("pro", "con"):
        return None
    marks = {f"held_{stance}": row["support"], f"reported_{opposite(stance)}": row["opposing"]}
    return {"key": row["key"], **marks}


def rfd(data: Path) -> list[Item]:
    def samples() -> Iterator[Sample]:
        for row in rfd_train(data):
            stance = stance_named(row["label"])
            yield labelled_sample(row["claim"], row["text"], stance, rfd_marks(row))

    return _by_claim(samples())


def rfd_side_questions(data: Path) -> list[Item]:
    """The same op-eds under model-written claims, so that the claim must be read."""
    rows = {row["id"]: row for row in rfd_train(data)}
    items = []
    for labels in json_lines(OWN_DATA / "rfd-side-questions.jsonl"):
        row = rows[labels["id"]]
        sample = labelled_sample(labels["claim"], row["text"], labels["label"], labels)
        items.append(Item(sample, row["claim"]))
    return items


def arc(data: Path) -> list[Item]:
    """The labelled rows leave out every comment that is in a related pair of the test split."""
    examples = _fnc_style(data / "arc" / "arc_stances_train.csv", data / "arc" / "arc_bodies.csv")
    return _by_claim(_relabelled(examples, "arc"))


def news(data: Path) -> dict[str, list[Item]]:
    """Return FNC-1's articles, with sentence labels and without, and Emergent's headlines."""
    examples = _fnc_style(data / "fnc1" / "train_stances.csv", data / "fnc1" / "train_bodies.csv")
    stories = story_numbers(examples)
    labelled = list(_labelled(examples, "fnc"))
    covered = {(example.text, example.label) for example, _ in labelled}
    others = {(e.text, e.label): e for e in examples if e.label != "unrelated"}

    def by_story(samples: Iterable[Sample]) -> list[Item]:
        return [Item(sample, f"story {stories[sample.claim]}") for sample in samples]

    return {
        "fnc": by_story(
            _as_news(labelled_sample(e.claim, e.text, e.label, labels))
            for e, labels in labelled
            if {labels["label"], e.label} != {"pro", "con"}
        ),
        # The same articles under headlines that give them another stance.
        "fnc_verdicts": by_story(
            _opening(labelled_sample(e.claim, e.text, e.label))
            for key, e in others.items()
            if key not in covered
        ),
        "emergent": list(_emergent(data, {e.claim.strip(): stories[e.claim] for e in examples})),
    }


def _as_news(sample: Sample) -> Sample:
    """A story that only discusses a rumour holds neither side, however plainly it is worded."""
    if sample.stance != "neutral":
        return sample
    lines = (replace(line, held=False) if line.held else line for line in sample.lines)
    return replace(sample, lines=tuple(lines))


def _opening(sample: Sample) -> Sample:
    return replace(sample, lines=sample.lines[:_OPENING_SENTENCES])


def _emergent(data: Path, training_stories: dict[str, int]) -> Iterator[Item]:
    """A third of Emergent's rumours are FNC-1's test stories, so take only its training ones."""
    for row in _rows(data / "emergent_headlines" / "url-versions-2015-06-14-clean.csv"):
        if story := training_stories.get(row["articleHeadline"].strip()):
            stance = stance_named(row["articleHeadlineStance"])
            side: Side = "con" if stance == "con" else "pro"
            line = Line(squeeze(row["articleHeadline"]), 0, side, stance != "neutral", topical=True)
            yield Item(Sample(row["claimHeadline"], (line,), stance), f"story {story}")


def procon(data: Path) -> tuple[list[Item], list[Item]]:
    """Return the paragraphs that have sentence labels, and the rest."""
    rows = _rows(
        data / "procon20" / "train.tsv", delimiter="\t", fieldnames=["side", "claim", "text"]
    )
    # Every paragraph stands in quotation marks, which would teach that quoted views are held.
    examples = [
        Example(row["claim"], _unquoted(row["text"]), "pro" if row["side"] == "01" else "con")
        for row in rows
        if row["claim"].strip().endswith("?") and len(row["text"]) < 1500
    ]
    labelled = {labels["pair_sha1"] for labels in json_lines(OWN_DATA / "procon-labels.jsonl")}
    rest = (
        labelled_sample(e.claim, e.text, e.label) for e in examples if _pair_id(e) not in labelled
    )
    return _by_claim(_relabelled(examples, "procon")), _by_claim(rest)


def debatewise(data: Path) -> list[Item]:
    examples = []
    for debate in json.loads((data / "perspectrum" / "debatewise.json").read_bytes()):
        sides: tuple[tuple[str, Stance, Stance], ...] = (
            ("perspectives_for", "pro", "con"),
            ("perspectives_against", "con", "pro"),
        )
        for name, side, other in sides:
            for point in debate[name]:
                for part, stance in ((point["argument"], side), (point["counter_argument"], other)):
                    text = "\n\n".join(part["description"]) if part else ""
                    examples.append(Example(debate["claim_title"], text, stance))
    return _by_claim(_relabelled(examples, "debatewise"))


def _unquoted(text: str) -> str:
    """Remove the outer quotation marks without moving any offset."""
    return " " + text[1:].rstrip('"” ') if text.startswith(('"', "“")) else text


def arguments(data: Path) -> dict[str, list[tuple[str, Side]]]:
    """Return short arguments, with their sides, by claim."""
    found: dict[str, dict[str, Side]] = defaultdict(dict)

    def add(claim: str, text: str, is_pro: bool) -> None:
        text = squeeze(text)
        sentence = text[:1].upper() + text[1:] + ("." if text[-1:].isalnum() else "")
        found[claim][sentence] = "pro" if is_pro else "con"

    for row in _rows(data / "ibm_rank30k" / "arg_quality_rank_30k.csv"):
        if row["set"] != "test" and float(row["WA"]) > 0.8 and row["stance_WA_conf"] == "1":
            add(row["topic"], row["argument"], row["stance_WA"] == "1")
    for split in ("training", "validation"):
        path = data / "valueeval23" / f"arguments-{split}.tsv"
        for row in _rows(path, delimiter="\t", quoting=csv.QUOTE_NONE):
            add(row["Conclusion"], row["Premise"], row["Stance"] != "against")
    columns = ["kind", "claim", "text", "article", "side"]
    path = data / "iam" / "stance" / "train.txt"
    for row in _rows(path, delimiter="\t", quoting=csv.QUOTE_NONE, fieldnames=columns):
        add(row["claim"], row["text"], row["side"] == "1")

    splits, pool, claims = (
        json.loads((data / "perspectrum" / f"{name}_v1.0.json").read_bytes())
        for name in ("dataset_split", "perspective_pool", "perspectrum_with_answers")
    )
    texts = {perspective["pId"]: perspective["text"] for perspective in pool}
    for claim in claims:
        for cluster in claim["perspectives"] if splits[str(claim["cId"])] != "test" else []:
            if cluster["stance_label_5"] in ("SUPPORT", "UNDERMINE"):
                add(
                    claim["text"], texts[cluster["pids"][0]], cluster["stance_label_5"] == "SUPPORT"
                )
    return {claim: list(sides.items()) for claim, sides in found.items()}


def idebate(data: Path) -> list[Sample]:
    """Motions become claims. Some are Perspectrum's test claims, on which we report nothing."""
    return [
        labelled_sample(claim, row["text"], row["label"])
        for row in json_lines(data / "idebate" / "idebate.jsonl.gz")
        if row["split"] == "train" and (claim := _motion_as_claim(row["claim"]))
    ]


def _motion_as_claim(motion: str) -> str | None:
    for opening, replacement in _MOTIONS.items():
        if rest := re.fullmatch(rf"This house {opening} (.+?)\.?", motion, re.IGNORECASE):
            claim = replacement + rest[1]
            return claim[0].upper() + claim[1:]
    return None


def politihop(data: Path) -> list[Sample]:
    """Fact checks, whose marked evidence is quotable. A half-true rating is no clear stance."""
    samples = []
    for row in json_lines(data / "politihop" / "politihop.jsonl.gz"):
        if row["split"] != "test" and row["label"] != "neutral":
            spans = row["evidence"]
            claim = re.sub(r"^Says (that )?", "", row["claim"]).strip('"“”')
            sample = labelled_sample(claim, row["text"], row["label"], {"key": spans[::-1]})
            # Nobody marked the sides of the other sentences, which often report the claim.
            lines = (replace(line, side=None) for line in sample.lines)
            samples.append(replace(sample, lines=tuple(lines)))
    return samples


def seesaw(data: Path) -> list[Sample]:
    """Sentences for or against someone, each the reporter's own view or a view that is reported."""
    samples = []
    for row in json_lines(data / "seesaw" / "seesaw.jsonl.gz"):
        marks = row["annotations"] if row["split"] == "train" else []
        # Of a sentence's marks the last stands, and the reporter's own are the scarce ones.
        marks = sorted(marks, key=lambda mark: mark["source"] == "<author>")
        for target in sorted({mark["target"] for mark in marks if mark["source"] == "<author>"}):
            lines = {
                mark["start"]: Line(
                    squeeze(row["text"][mark["start"] : mark["end"]]),
                    mark["start"],
                    "pro" if mark["polarity"] == "negative" else "con",
                    held=mark["source"] == "<author>",
                    topical=True,
                )
                for mark in marks
                if mark["target"] == target
            }
            kept = tuple(lines[start] for start in sorted(lines)[:_SEESAW_SENTENCES])
            samples.append(Sample(f"{target} deserves criticism", kept, None))
    return samples
