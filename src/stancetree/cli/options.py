"""The options that choose and set up a detector, shared by every command that runs one."""

import inspect
from collections.abc import Callable
from functools import partial, wraps
from typing import Annotated, Any, Literal

from typer import Option

from stancetree.detector import Detector

LoadDetector = Callable[[], Detector]
Sentences = Annotated[
    int, Option(min=1, metavar="K", help="Quote at most this many sentences a side.")
]
Format = Annotated[Literal["text", "json"], Option("--format", help="How to print the result.")]

_METHOD = "Method"


def _detector_options(
    method: Annotated[
        Literal["default", "xsd", "memnet"] | None,
        Option(
            help="Ours, stance trees as published, or the memory network.", rich_help_panel=_METHOD
        ),
    ] = None,
    model: Annotated[
        str | None,
        Option(
            metavar="DIR",
            help="A folder of trained weights to use in place of the shipped ones.",
            rich_help_panel=_METHOD,
        ),
    ] = None,
) -> None:
    """Only this signature is used. An option that is left out keeps the method's own default."""


def with_detector(command: Callable[..., None]) -> Callable[..., None]:
    """Add the detector's options to a command, which receives them as `load_detector`.

    The command calls that once its own input has proved good, so that a mistake is refused at once.
    """
    shared = inspect.signature(_detector_options).parameters
    own = inspect.signature(command).parameters

    @wraps(command)
    def run(**arguments: Any) -> None:
        given = {name: value for name in shared if (value := arguments.pop(name)) is not None}
        command(partial(Detector, **given), **arguments)

    parameters = [*list(own.values())[1:], *shared.values()]
    run.__signature__ = inspect.Signature(parameters)  # type: ignore[attr-defined]
    run.__annotations__ = {parameter.name: parameter.annotation for parameter in parameters}
    return run
