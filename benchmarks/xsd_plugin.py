"""The plug-in behind docs/xsd.md's figures: an off-the-shelf NLI model.

stancetree evaluate xsd DATA --scorer benchmarks.xsd_plugin:scorer
"""

from stancetree.models.catalog import DEBERTA
from stancetree.models.scorers.hugging_face import HubScorer

scorer = HubScorer(f"{DEBERTA.repository}@{DEBERTA.revision}")
