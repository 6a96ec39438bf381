"""A result as plain text, fit to paste into a message."""

from stancetree.records.result import Quotation, Result
from stancetree.render import voices, wording
from stancetree.render.outline import render_outline
from stancetree.render.terminal import wrapped


def render_text(result: Result, *, tree: bool = False) -> str:
    """Write the verdict, the quotations and their sum; with `tree`, the whole outline too."""
    steps = (f"  {name + ':':<15}{step}" for name, step in wording.sums(result).items())
    author = [_evidence(result), _quotations(wording.OTHER_SIDE, result.counter_evidence, result)]
    cited = _voices(result)
    sections = [
        _heading(result),
        *(wrapped(warning.message, "Warning: ") for warning in result.warnings),
        *(cited + author if voices.come_first(result) else author + cited),
        "Stance tree\n" + render_outline(result) if tree else "",
        "\n".join(["How it adds up", *steps]),
        wrapped(wording.caveat(result)),
    ]
    return "\n\n".join(section for section in sections if section)


def _heading(result: Result) -> str:
    verdict = f"{wording.VERDICTS[result.stance]} ({wording.confidence(result)})."
    lines = [
        wrapped(result.claim, "Claim:  "),
        wrapped(wording.citation(result.source), "Source: "),
        wrapped(f"{result.stance.upper()}. {verdict}", "Stance: "),
        wrapped(f"{voices.GENRES[result.reads_as]}." if result.reads_as else "", "Genre:  "),
        wrapped(voices.tally(result), "Voices: "),
    ]
    return "\n".join(line for line in lines if line)


def _voices(result: Result) -> list[str]:
    sections = []
    for side, own in voices.sides(result).items():
        lines = [voices.HEADINGS[side]] + [f"  {voices.NOBODY}"] * (not own)
        for voice in own:
            lines.append(wrapped(voices.name(voice), "  - "))
            lines += [
                wrapped(f"“{best.text}” ({wording.place(result, best)})", " " * 4)
                for best in voice.evidence[:1]
            ]
        sections.append("\n".join(lines))
    if neutral := voices.taking(result, "neutral"):
        sections.append(f"{voices.HEADINGS['neutral']}\n{wrapped(voices.names(neutral), '  ')}")
    return sections


def _evidence(result: Result) -> str:
    if result.evidence and result.model.get("method") == "xsd":  # its explanation is an outline
        return "Evidence\n" + render_outline(
            result, [quotation.unit for quotation in result.evidence]
        )
    return _quotations("Evidence", result.evidence, result)


def _quotations(title: str, quotations: list[Quotation], result: Result) -> str:
    lines = [title] if quotations else []
    for number, quotation in enumerate(quotations, start=1):
        lead = f"  {number}. "
        lines += [
            wrapped(f"“{quotation.text}”", lead),
            wrapped(f"({wording.notes(result, quotation)})", " " * len(lead)),
        ]
    return "\n".join(lines)
