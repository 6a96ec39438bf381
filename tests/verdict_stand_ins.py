"""A detector whose answer is written in the article."""

from dataclasses import replace

from report_stand_ins import scripted_result

from stancetree.records.result import STANCES, Quotation


class Obedient:
    """Given "con 0.7 ...", answers con with that confidence. Stops at the pair `stop_at`."""

    asked = []  # noqa: RUF012
    stop_at = None

    def __init__(self, **options):
        pass

    def explain(self, claim, text, *, sentences):
        if len(self.asked) == self.stop_at:
            raise KeyboardInterrupt
        self.asked.append((claim, text))
        stance, confidence = text.split()[:2]
        shares = dict.fromkeys(STANCES, (1 - float(confidence)) / 3) | {stance: float(confidence)}
        result = scripted_result(text, claim)
        first = result.units[0]
        quoted = [Quotation(0, first.start, first.end, text[first.start : first.end])]
        return replace(result, stance=stance, probabilities=shares, evidence=quoted)

    def explain_many(self, pairs, *, sentences):
        return (self.explain(*pair, sentences=sentences) for pair in pairs)
