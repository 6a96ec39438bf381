"""A result as plain text, fit to paste into a message."""

from stancetree.records.result import Quotation, Result
from stancetree.render import wording
from stancetree.render.outline import render_outline
from stancetree.render.terminal import wrapped


def render_text(result: Result, *, tree: bool = False) -> str:
    """Write the verdict, the quotations and their sum; with `tree`, the whole outline too."""
    steps = (f"  {name + ':':<15}{step}" for name, step in wording.sums(result).items())
    sections = [
        _heading(result),
        *(wrapped(warning.message, "Warning: ") for warning in result.warnings),
        _evidence(result),
        _quotations(wording.OTHER_SIDE, result.counter_evidence, result),
        "Stance tree\n" + render_outline(result) if tree else "",
        "\n".join(["How it adds up", *steps]),
        wording.CAVEAT,
    ]
    return "\n\n".join(section for section in sections if section)


def _heading(result: Result) -> str:
    verdict = f"{wording.VERDICTS[result.stance]} ({wording.confidence(result)})."
    lines = [
        wrapped(result.claim, "Claim:  "),
        wrapped(wording.citation(result.source), "Source: "),
        wrapped(f"{result.stance.upper()}. {verdict}", "Stance: "),
    ]
    return "\n".join(line for line in lines if line)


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
        notes = [wording.place(result, quotation), *wording.role(result.units[quotation.unit])]
        lines += [
            wrapped(f"“{quotation.text}”", lead),
            wrapped(f"({'; '.join(notes)})", " " * len(lead)),
        ]
    return "\n".join(lines)
