"""Dempster-Shafer evidence on the frame {pro, con} (Shafer, 1976)."""

import math
from collections.abc import Iterable, Sequence
from dataclasses import dataclass

# No sentence is certain: a mass of 1 could never be outweighed.
STRONGEST = 0.99
# With less commitment than this, the author only concedes or reports what a sentence voices.
CONCEDED_BELOW = 0.5


@dataclass(frozen=True, slots=True)
class Mass:
    """Belief committed to each side. What is left is committed to neither."""

    pro: float = 0.0
    con: float = 0.0

    def __post_init__(self) -> None:
        if not (self.pro >= 0 and self.con >= 0 and self.pro + self.con <= 1 + 1e-6):
            raise ValueError(f"masses must be at least 0 and sum to at most 1, got {self}")

    @property
    def uncertain(self) -> float:
        return max(0.0, 1 - self.pro - self.con)

    @property
    def weight(self) -> float:
        """This mass's term in the log-odds: positive for pro, negative for con."""
        return _log_doubt(self.con) - _log_doubt(self.pro)

    def to_dict(self) -> dict[str, float]:
        return {"pro": self.pro, "con": self.con, "uncertain": self.uncertain}


VACUOUS = Mass()


def discount(mass: Mass, *, reliability: float) -> Mass:
    """Move belief from a doubtful source into ignorance.

    >>> discount(Mass(pro=0.5, con=0.25), reliability=0.5)
    Mass(pro=0.25, con=0.125)
    """
    if not 0 <= reliability <= 1:
        raise ValueError(f"reliability must be from 0 to 1, got {reliability}")
    return Mass(pro=mass.pro * reliability, con=mass.con * reliability)


@dataclass(frozen=True, slots=True)
class Pool:
    """Evidence combined so far, as the logarithms of its three commonalities.

    Dempster's rule multiplies commonalities, so pools add. Unlike a mass, a pool never rounds to
    certainty, however much it holds, and so can always be combined further.
    """

    pro: float = 0.0
    con: float = 0.0
    either: float = 0.0

    @classmethod
    def of(cls, mass: Mass) -> "Pool":
        either = _log_doubt(mass.pro + mass.con)
        return cls(_log_doubt(mass.con), _log_doubt(mass.pro), either)

    def __add__(self, other: "Pool") -> "Pool":
        return Pool(self.pro + other.pro, self.con + other.con, self.either + other.either)

    def belief(self) -> Mass:
        """Normalise. Under total conflict, where the rule is undefined, nothing is believed."""
        largest = max(self.pro, self.con)
        if largest == -math.inf:
            return VACUOUS
        pro, con, either = (math.exp(q - largest) for q in (self.pro, self.con, self.either))
        total = pro + con - either
        return Mass(max(0.0, pro - either) / total, max(0.0, con - either) / total)


def combine(masses: Iterable[Mass]) -> Mass:
    """Combine independent masses by Dempster's rule.

    >>> round(combine([Mass(pro=0.79, con=0.21), Mass(pro=0.84, con=0.16)]).pro, 2)
    0.95
    """
    return sum(map(Pool.of, masses), Pool()).belief()


def log_odds(masses: Iterable[Mass]) -> float:
    """Sum the weights. Its sign is the side that the combined belief favours."""
    return math.fsum(mass.weight for mass in masses)


def side_totals(masses: Iterable[Mass]) -> tuple[float, float]:
    """Return the total weight for pro and for con, both as positive numbers."""
    weights = [mass.weight for mass in masses]
    return math.fsum(w for w in weights if w > 0), math.fsum(-w for w in weights if w < 0)


def balance(masses: Iterable[Mass]) -> float:
    """Return the weaker side's total weight over the stronger side's: 0 if there is no contest.

    Dempster's own measure of conflict mostly grows with length, and this does not.

    >>> balance([Mass(pro=0.5), Mass(con=0.75)])
    0.5
    """
    weaker, stronger = sorted(side_totals(masses))
    return weaker / stronger if weaker else 0.0


def noise_floor(sources: int) -> float:
    """Return the least mass that counts among so many sources.

    Weights add, so a thousand faint errors would outweigh one plain statement. The more sentences
    there are, the surer each must be.

    >>> noise_floor(20), noise_floor(100), noise_floor(5000)
    (0.05, 0.2, 0.5)
    """
    return min(0.5, max(0.05, sources / (sources + 400)))


def silence_faint(masses: Sequence[Mass]) -> list[Mass]:
    """Make every mass under the noise floor exactly vacuous."""
    floor = noise_floor(len(masses))
    return [mass if max(mass.pro, mass.con) >= floor else VACUOUS for mass in masses]


def _log_doubt(belief: float) -> float:
    return math.log1p(-belief) if belief < 1 else -math.inf
