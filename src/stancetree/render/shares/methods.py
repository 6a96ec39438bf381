"""A paragraph for a paper's methods section, and its references."""

from typing import Any

from stancetree.records.shares import Agreement, Shares
from stancetree.render.shares.wording import by_claim, left_out, listed
from stancetree.render.wording import count

_MOST_CLAIMS_NAMED = 5
_REFERENCES = {
    "Angelopoulos et al., 2023a": "Angelopoulos, A. N., Bates, S., Fannjiang, C., Jordan, M. I., "
    "and Zrnic, T. (2023a). Prediction-powered inference. Science, 382(6671), 669–674.",
    "2023b": "Angelopoulos, A. N., Duchi, J. C., and Zrnic, T. (2023b). PPI++: Efficient "
    "prediction-powered inference. arXiv:2311.01453.",
    "Krippendorff, 2004": "Krippendorff, K. (2004). Content Analysis: An Introduction to Its "
    "Methodology (2nd ed.). Sage.",
    "Newcombe, 1998": "Newcombe, R. G. (1998). Interval estimation for the difference between "
    "independent proportions: comparison of eleven methods. Statistics in Medicine, 17(8), "
    "873–890.",
    "Wilson, 1927": "Wilson, E. B. (1927). Probable inference, the law of succession, and "
    "statistical inference. Journal of the American Statistical Association, 22(158), 209–212.",
}


def methods_paragraph(shares: Shares) -> str:
    """Say what was done, from the record alone. What it cannot know is left in square brackets."""
    claims = [f"“{claim}”" for claim in by_claim(shares.groups)]
    asked = listed(claims) if len(claims) <= _MOST_CLAIMS_NAMED else count(len(claims), "claim")
    whose = "each source cited in an article" if shares.of == "voices" else "each article's author"
    models = listed([*map(_model, shares.models)]) or _model({})
    rows = count(shares.rows, "article" if len(claims) == 1 else "article-claim pair")
    groups = listed([*shares.by, *filter(None, [shares.every])])
    sentences = [
        f"The stance of {whose} towards {asked} was classified as for, against, neutral or "
        f"unrelated with {models}.",
        f"Of {rows}, the model's shares leave out {left_out(shares)}, and so rest on "
        f"{sum(group.related for group in shares.groups):,}.",
        f"Shares are given by {groups}." * bool(groups),
        "A story's syndicated copies count once in each group." * bool(shares.left_out["copies"]),
        *(_corrected(shares, shares.agreement) if shares.agreement else _uncorrected(shares)),
        "Intervals for differences take the groups to be independent (Newcombe, 1998), and are not "
        "adjusted for multiple comparisons." * bool(shares.differences),
    ]
    return " ".join(filter(None, sentences))


def references(shares: Shares) -> list[str]:
    paragraph = methods_paragraph(shares)
    return [entry for cited, entry in _REFERENCES.items() if f"{cited})" in paragraph]


def _model(model: dict[str, Any]) -> str:
    parts = [
        f"the {model['method']} method" if "method" in model else "",
        f"model {model['name']}" if "name" in model else "",
        f"revision {model.get('revision', '[a JSON Lines or Parquet output would record it]')}",
    ]
    return f"stancetree {model.get('stancetree', '[version]')} ({', '.join(filter(None, parts))})"


def _uncorrected(shares: Shares) -> list[str]:
    clustering = ", widened because the sources in one article are not independent"
    return [
        "The shares are the model's own: they were not checked against coders, and are uncorrected "
        "for its errors.",
        "The 95% intervals are score intervals (Wilson, 1927)"
        f"{clustering * (shares.of == 'voices')}, and do not allow for those errors.",
    ]


def _corrected(shares: Shares, coding: Agreement) -> list[str]:
    sample = "random sample, stratified by the model's verdict," if coding.stratified else "sample"
    lacking = sum(group.lacks_coding for group in shares.groups)
    return [
        f"A {sample} of {count(coding.rows, 'row')} was labelled by "
        f"{count(len(coding.coders), 'coder')} [say who, and how they were trained].",
        "It is taken to be random within each group." * (not coding.stratified),
        f"In that sample, {coding.same_as_model:.0%} of the labels matched the model's, and "
        f"Krippendorff's alpha (Krippendorff, 2004) was {_alpha(coding.alpha_with_model)} between "
        "the coding and the model.",
        f"Between coders it was {_alpha(coding.alpha_between_coders)}, on the "
        f"{count(coding.coded_twice, 'row')} labelled more than once, and a disputed row was split "
        "between its labels." * bool(coding.coded_twice),
        "Each group's shares were corrected for the model's errors, including those on what is "
        "related, by prediction-powered inference (Angelopoulos et al., 2023a) with power tuning "
        "(Angelopoulos et al., 2023b)"
        + ", weighting each coded row by the inverse of its chance of being drawn"
        * coding.stratified
        + ".",
        "The 95% intervals are score intervals (Wilson, 1927) at the effective sample size, with a "
        "small-sample allowance for errors that the sample did not show.",
        f"No corrected share is given for {count(lacking, 'group')} with too few coded rows."
        * bool(lacking),
    ]


def _alpha(value: float | None) -> str:
    return "not defined" if value is None else f"{value:.2f}"
