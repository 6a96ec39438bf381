"""`stancetree download`."""

from stancetree.cli.console import tell
from stancetree.cli.options import LoadDetector, with_detector


@with_detector
def download(load_detector: LoadDetector) -> None:
    """Fetch and prepare the models now, so that every later command works offline."""
    load_detector()
    tell("The models are ready, and no longer need the network.")
