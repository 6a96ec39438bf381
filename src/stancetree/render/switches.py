"""What is left of a result's sum once a reader has switched some of its units off."""

from collections.abc import Collection, Mapping
from typing import Any

from stancetree.evidence.masses import combine, side_totals
from stancetree.records.result import Result
from stancetree.render import wording

# The units that are off, under each article's index in a comparison, or under 0 for one result.
Switches = Mapping[int, Collection[int]]


def switched_off(result: Result, off: Collection[int]) -> dict[str, Any]:
    """Return the units that are off, and the weights and the belief of the rest."""
    rest = [wording.mass_of(unit) for index, unit in enumerate(result.units) if index not in off]
    pro, con = side_totals(rest)
    return {
        "units": sorted(off),
        "weights": {"pro": pro, "con": con},
        "belief": combine(rest).to_dict(),
    }


def note(result: Result, off: Collection[int]) -> str:
    left = switched_off(result, off)
    numbers = ", ".join(str(unit + 1) for unit in left["units"])
    return (
        f"A reader switched off {wording.unit_name(result)}{'s' * (len(off) > 1)} {numbers}. The "
        f"rest weigh {left['weights']['pro']:.2f} for and {left['weights']['con']:.2f} against, "
        f"and their belief is {wording.shares(left['belief'])}. The verdict is still the model's."
    )
