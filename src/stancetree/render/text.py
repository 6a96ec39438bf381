"""A result as plain text, fit to paste into a message."""

from stancetree.evidence.masses import Mass, side_totals
from stancetree.render.outline import render_outline
from stancetree.render.terminal import percent, wrapped
from stancetree.result import Quotation, Result, Unit

_VERDICTS = {
    "pro": "PRO. The author is for the claim",
    "con": "CON. The author is against the claim",
    "neutral": "NEUTRAL. The article is on the subject, but its author takes no side",
    "unrelated": "UNRELATED. The article does not address the claim",
}
_CAVEAT = "This is a model's reading of the author's stance, not of whether the claim is true."


def render_text(result: Result, *, tree: bool = False) -> str:
    """Write the verdict, the quotations and their sum; with `tree`, the whole outline too."""
    sections = [
        wrapped(result.claim, "Claim:  ") + "\n" + wrapped(_verdict(result), "Stance: "),
        *(wrapped(warning.message, "Warning: ") for warning in result.warnings),
        _evidence(result),
        _quotations("The other side, as the article voices it", result.counter_evidence, result),
        "Stance tree\n" + render_outline(result) if tree else "",
        _sum(result),
        _CAVEAT,
    ]
    return "\n\n".join(section for section in sections if section)


def _verdict(result: Result) -> str:
    notes = [] if result.model.get("calibrated") else ["not calibrated"]
    if probability := result.probabilities[result.stance]:  # xsd gives neutral no probability
        notes.insert(0, f"confidence {percent(probability)}")
    return f"{_VERDICTS[result.stance]} ({', '.join(notes)})."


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
        place = f"{_unit_name(result)} {quotation.unit + 1} of {len(result.units)}"
        notes = [place, *_role(result.units[quotation.unit])]
        lines += [
            wrapped(f"“{quotation.text}”", lead),
            wrapped(f"({'; '.join(notes)})", " " * len(lead)),
        ]
    return "\n".join(lines)


def _role(unit: Unit) -> list[str]:
    notes = []
    has_side = unit.voiced is not None and max(unit.voiced.values()) >= 0.5
    if has_side and unit.commitment is not None and unit.commitment < 0.5:
        notes.append("conceded or reported")
    if weight := _mass(unit).weight:
        notes.append(f"weight {abs(weight):.2f} {'for' if weight > 0 else 'against'}")
    return notes


def _sum(result: Result) -> str:
    lines = ["How it adds up"]
    if result.stance != "unrelated":
        if result.log_odds is not None:
            lines.append(f"  Weights:       {_weights(result)}")
        if result.belief is not None:
            lines.append(f"  Belief:        {_shares(result.belief)}")
    return "\n".join([*lines, f"  Probabilities: {_shares(result.probabilities)}"])


def _weights(result: Result) -> str:
    masses = [_mass(unit) for unit in result.units]
    pro, con = side_totals(masses)
    counted = sum(mass.weight != 0 for mass in masses)
    name = _unit_name(result) + "s" * (len(masses) != 1)
    return f"{pro:.2f} for and {con:.2f} against, from {counted} of {len(masses)} {name}"


def _shares(shares: dict[str, float]) -> str:
    return ", ".join(f"{name} {percent(share)}" for name, share in shares.items())


def _unit_name(result: Result) -> str:
    return "clause" if result.model.get("level") == "edu" else "sentence"


def _mass(unit: Unit) -> Mass:
    return Mass(unit.mass["pro"], unit.mass["con"]) if unit.mass else Mass()
