"""A comparison as plain text and as a table, and the order in which every form lists it."""

from collections.abc import Sized
from dataclasses import asdict, dataclass

from stancetree.batch.outputs import voice_cells
from stancetree.compare.retorts import in_context
from stancetree.corpus.spreadsheet import names_apart
from stancetree.records.comparison import Argument, Comparison, Entry, Statement, distinct_results
from stancetree.records.result import STANCES, Result, Source
from stancetree.render import speakers, voices, wording
from stancetree.render.terminal import wrapped

MAIN_ARGUMENTS = 5
_MAIN_QUOTATIONS = 3
_HALF_AXIS = 10
_ORDER = ("pro", "neutral", "con", "unrelated")


@dataclass(frozen=True, slots=True)
class Placing:
    """A distinct article on the chart, with the indices of its copies."""

    index: int
    result: Result
    copies: list[int]

    @property
    def lean(self) -> float:
        """From 1, surely for, to -1, surely against."""
        return self.result.probabilities["pro"] - self.result.probabilities["con"]


def placings(comparison: Comparison) -> list[Placing]:
    """Order the distinct articles from for to against, and then the unrelated."""
    results = distinct_results(comparison.articles)
    found = {index: Placing(index, result, []) for index, result in results.items()}
    for index, entry in enumerate(comparison.articles):
        if entry.duplicate_of is not None:
            found[entry.duplicate_of].copies.append(index)
    return sorted(found.values(), key=lambda own: (_ORDER.index(own.result.stance), -own.lean))


def tally(comparison: Comparison) -> str:
    counts = comparison.counts
    failed = f"; {counts['failed']:,} more could not be read" if counts["failed"] else ""
    apart = counts["distinct"] - sum(counts[stance] for stance in STANCES)
    foreign = f"; {apart:,} not in English, and not counted" if apart else ""
    read = wording.count(counts["read"], "article")
    return f"{read}, {counts['distinct']:,} distinct{foreign}{failed}"


def render_comparison(comparison: Comparison) -> str:
    counts = comparison.counts
    stances = ", ".join(f"{counts[stance]:,} {wording.LABELS[stance]}" for stance in STANCES)
    heading = [
        wrapped(comparison.claim, "Claim:    "),
        f"Articles: {tally(comparison)}",
        f"Stances:  {stances}",
        wrapped(speakers.tally(comparison), "Voices:   "),
    ]
    sections = [
        "\n".join(filter(None, heading)),
        _chart(comparison),
        *(_speakers(comparison, stance) for stance in ("pro", "con", "mixed")),
        *(_arguments(comparison, side) for side in ("pro", "con")),
        _failures(comparison),
        wrapped(wording.caveat(comparison)),
    ]
    return "\n\n".join(section for section in sections if section)


def comparison_table(comparison: Comparison) -> list[list[object]]:
    """Return a header, and a row for each article, numbered from 1 in the order given."""
    header = ["article", "name", "location", "author", "date", "duplicate_of", "stance"]
    header += [*(f"p_{stance}" for stance in STANCES), "quotation", "warnings", "error", "claim"]
    carried = list(dict.fromkeys(name for entry in comparison.articles for name in entry.input))
    last = list(voice_cells(None, None))
    rows: list[list[object]] = [[*header, *names_apart(carried, [*header, *last]), *last]]
    for number, entry in enumerate(comparison.articles, start=1):
        ours = {"article": number, "claim": comparison.claim, **_cells(entry)}
        rows.append([*map(ours.get, header), *map(entry.input.get, carried), *map(ours.get, last)])
    return rows


def _cells(entry: Entry) -> dict[str, object]:
    if (result := entry.result) is None:
        return {"name": entry.name, "error": entry.error and entry.error.message}
    source = result.source or Source()
    cited = None if result.voices is None else [asdict(voice) for voice in result.voices]
    return {
        "name": entry.name,
        "location": source.location,
        "author": source.author,
        "date": source.date,
        "duplicate_of": None if entry.duplicate_of is None else entry.duplicate_of + 1,
        "stance": result.stance,
        **{f"p_{stance}": round(result.probabilities[stance], 4) for stance in STANCES},
        "quotation": in_context(result.evidence[0], result) if result.evidence else None,
        "warnings": " ".join(warning.message for warning in result.warnings),
        **voice_cells(result.reads_as, cited),
    }


def origin(entry: Entry) -> str:
    """Say which file or address an article is, if it goes by its title, which others may share."""
    source = entry.result and entry.result.source
    location = (source and source.location) or ""
    return "" if location == entry.name else location


def genre_and_voices(result: Result) -> str:
    pro, con = (len(voices.taking(result, side)) for side in ("pro", "con"))
    cited = f"voices: {pro:,} for, {con:,} against" if pro or con else None
    return "; ".join(filter(None, [result.reads_as, cited]))


def dissent(comparison: Comparison, placing: Placing, copy: int) -> str:
    """Only one version of a text counts, so say if a copy was read otherwise."""
    result = comparison.articles[copy].result
    differs = result and result.stance != placing.result.stance
    return f" (read as {wording.LABELS[result.stance]})" if result and differs else ""


def _chart(comparison: Comparison) -> str:
    lines = [f"  {'for':<{_HALF_AXIS + 1}}{'against':>{_HALF_AXIS}}"]
    for placing in placings(comparison):
        axis = list("·" * _HALF_AXIS + "|" + "·" * _HALF_AXIS)
        if placing.result.stance != "unrelated":
            axis[round(_HALF_AXIS * (1 - placing.lean))] = "●"
        lead = f"  {''.join(axis)}  {wording.LABELS[placing.result.stance]:<10} "
        notes = [origin(comparison.articles[placing.index]), genre_and_voices(placing.result)]
        notes += [
            f"copy: {_named(comparison, copy)}{dissent(comparison, placing, copy)}"
            for copy in placing.copies
        ]
        notes += [f"warning: {warning.message}" for warning in placing.result.warnings]
        lines.append(wrapped(_named(comparison, placing.index), lead))
        lines += [wrapped(note, " " * (len(lead) + 2)) for note in notes if note]
    return "\n".join(lines)


def _speakers(comparison: Comparison, stance: str) -> str:
    own = speakers.taking(comparison, stance)
    lines = [speakers.HEADINGS[stance]] if own else []
    for speaker in own[: speakers.MAIN_SPEAKERS]:
        reach = wording.count(speaker.articles, "article")
        lines.append(wrapped(f"{voices.name(speaker)}, in {reach}", "  - "))
        for said in speakers.sayings(comparison, speaker)[0]:
            notes = speakers.remarks(speaker, said)
            lines += _quoted(comparison, said.quotation.text, said.article, notes)
    return "\n".join([*lines, *_more(own[speakers.MAIN_SPEAKERS :])])


def _quoted(comparison: Comparison, text: str, article: int, notes: list[str]) -> list[str]:
    source = "; ".join([_named(comparison, article), *notes])
    return [wrapped(f"“{text}”", " " * 5), wrapped(source, " " * 7)]


def _more(rest: Sized) -> list[str]:
    return [f"  And {len(rest):,} more, in the HTML and JSON formats."] if len(rest) else []


def _arguments(comparison: Comparison, side: str) -> str:
    own = [argument for argument in comparison.arguments if argument.side == side]
    lines = [f"Main arguments {wording.LABELS[side]}"] if own else []
    for number, argument in enumerate(own[:MAIN_ARGUMENTS], start=1):
        lines += _argument(comparison, number, argument)
    return "\n".join([*lines, *_more(own[MAIN_ARGUMENTS:])])


def _argument(comparison: Comparison, number: int, argument: Argument) -> list[str]:
    lines = [f"  {number}. In {wording.count(argument.articles, 'article')}"]
    for said in argument.quotations[:_MAIN_QUOTATIONS]:
        lines += _quoted(comparison, said.text, said.article, remarks(comparison, said))
    if rest := len(argument.quotations[_MAIN_QUOTATIONS:]):
        lines.append(f"     And {rest:,} more like these.")
    return lines


def remarks(comparison: Comparison, said: Statement) -> list[str]:
    page = [] if said.page is None else [f"page {said.page}"]
    result = comparison.articles[said.article].result
    if voice := result and voices.speaker(result, result.units[said.unit]):
        return [*page, voices.credit(voice)]
    return page if said.held else [*page, wording.CONCEDED]


def failures(comparison: Comparison) -> list[str]:
    """Say why each unread article is so, naming it unless the cause already does."""
    causes = [(entry.name, entry.error.message) for entry in comparison.articles if entry.error]
    return [cause if name in cause else f"{name}: {cause}" for name, cause in causes]


def _failures(comparison: Comparison) -> str:
    lines = [wrapped(failure, "  - ") for failure in failures(comparison)]
    return "\n".join(["Could not be read", *lines]) if lines else ""


def _named(comparison: Comparison, index: int) -> str:
    return f"[{index + 1}] {comparison.articles[index].name}"
