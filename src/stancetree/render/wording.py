"""What every form of a report says about a result, so that they all say the same."""

from stancetree.evidence.masses import CONCEDED_BELOW, Mass, side_totals
from stancetree.records.comparison import Comparison
from stancetree.records.result import Quotation, Result, Source, Unit
from stancetree.render import voices
from stancetree.render.terminal import one_line, percent

VERDICTS = {
    "pro": "The author is for the claim",
    "con": "The author is against the claim",
    "neutral": "The article is on the subject, but its author takes no side",
    "unrelated": "The article does not address the claim",
}
LABELS = {
    "pro": "for",
    "con": "against",
    "neutral": "neutral",
    "unrelated": "unrelated",
    "uncertain": "uncertain",
}
CAVEAT = "This is a model's reading of the author's stance, not of whether the claim is true."
OTHER_SIDE = "The other side, as the article voices it"
CONCEDED = "conceded or reported"
NOT_SELECTED = "not selected for reading"


def caveat(report: Result | Comparison) -> str:
    return f"{CAVEAT} {voices.CAUTION}" if report.voices else CAVEAT


def citation(source: Source | None) -> str:
    """Name an article by as much as is known of it.

    >>> citation(Source("bus.pdf", "Fares", date="2031-05-02", words=1200))
    'Fares · 2031-05-02 · bus.pdf · 1,200 words'
    """
    if source is None:
        return ""
    length = None if source.words is None else count(source.words, "word")
    known = (source.title, source.author, source.date, source.location, length)
    return " · ".join(filter(None, known))


def confidence(result: Result) -> str:
    parts = [] if result.model.get("calibrated") else ["not calibrated"]
    if probability := result.probabilities[result.stance]:  # xsd gives neutral no probability
        parts.insert(0, f"confidence {percent(probability)}")
    return ", ".join(parts)


def unit_name(result: Result) -> str:
    return "clause" if result.model.get("level") == "edu" else "sentence"


def mass_of(unit: Unit) -> Mass:
    return Mass(unit.mass["pro"], unit.mass["con"]) if unit.mass else Mass()


def is_conceded(unit: Unit) -> bool:
    """Say whether a unit voices a side that its author does not hold."""
    has_side = unit.voiced is not None and max(unit.voiced.values()) >= 0.5
    return has_side and unit.commitment is not None and unit.commitment < CONCEDED_BELOW


def was_selected(result: Result) -> bool:
    """Say whether only a few sentences were read, so that the rest need not be off the subject."""
    return result.model.get("read") == "selected"


def unread(result: Result) -> str:
    return NOT_SELECTED if was_selected(result) else "pruned"


def role(unit: Unit) -> list[str]:
    parts = [CONCEDED] if is_conceded(unit) and unit.speaker is None else []
    if weight := mass_of(unit).weight:
        parts.append(f"weight {abs(weight):.2f} {'for' if weight > 0 else 'against'}")
    return parts


def place(result: Result, quotation: Quotation) -> str:
    page = "" if quotation.page is None else f", page {quotation.page}"
    return f"{unit_name(result)} {quotation.unit + 1} of {len(result.units)}{page}"


def whose(result: Result, quotation: Quotation) -> list[str]:
    """Name a quotation's speaker, if the method tells speakers apart."""
    if voice := voices.speaker(result, result.units[quotation.unit]):
        return [voices.credit(voice)]
    return [] if result.voices is None else ["the author's words"]


def notes(result: Result, quotation: Quotation) -> str:
    unit = result.units[quotation.unit]
    return "; ".join([place(result, quotation), *whose(result, quotation), *role(unit)])


def weights(result: Result) -> str:
    masses = [mass_of(unit) for unit in result.units]
    pro, con = side_totals(masses)
    counted = sum(mass.weight != 0 for mass in masses)
    whole = count(len(masses), unit_name(result))
    read = sum(not unit.pruned for unit in result.units)
    selection = f" ({read:,} read)" if was_selected(result) else ""
    return f"{pro:.2f} for and {con:.2f} against, from {counted} of {whole}{selection}"


def sums(result: Result) -> dict[str, str]:
    """Return the steps from the units to the verdict, each under its name."""
    steps = {}
    if result.stance != "unrelated":
        if result.log_odds is not None:
            steps["Weights"] = weights(result)
        if result.belief is not None:
            steps["Belief"] = shares(result.belief)
    return {**steps, "Probabilities": shares(result.probabilities)}


def count(number: int, noun: str) -> str:
    """Put a number before a regular noun.

    >>> count(1, "article"), count(1200, "word")
    ('1 article', '1,200 words')
    """
    return f"{number:,} {noun}{'s' * (number != 1)}"


def spaced(text: str) -> str:
    """Make text one safe line, keeping the spaces that part it from the text on either side.

    >>> spaced("\\n a\\r\\nb")
    ' a b'
    """
    return one_line(f"|{text}|")[1:-1]


def shares(parts: dict[str, float]) -> str:
    return ", ".join(f"{name} {percent(parts[name])}" for name in LABELS if name in parts)
