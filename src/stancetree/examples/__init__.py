"""An article to try the detector on. Its town and its figures are invented."""

from importlib.resources import files


def free_buses() -> str:
    """Return an op-ed on whether city buses should be free to ride."""
    return (files(__name__) / "free_buses.txt").read_text(encoding="utf-8")
