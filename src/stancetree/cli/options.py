"""The options that choose and set up a detector, shared by every command that runs one."""

import inspect
from collections.abc import Callable
from functools import partial, wraps
from pathlib import Path
from typing import Annotated, Any, Literal

from typer import Argument, Option

from stancetree.detector import Detector

LoadDetector = Callable[[], Detector]
ArticleSource = Annotated[
    str | None,
    Argument(
        help="A text, Markdown, HTML, PDF or Word file, or a URL. Standard input if left out or -."
    ),
]
ArticleText = Annotated[str | None, Option(help="The article itself, in place of a file.")]
Example = Annotated[
    bool, Option("--example", help="Use the bundled op-ed on free buses as the article.")
]
Corpora = Annotated[
    list[Path],
    Argument(
        metavar="CORPUS...",
        help="Tables (CSV, TSV, JSON, JSON Lines, Parquet, workbooks), folders of articles, or "
        "downloads from Nexis, Factiva or ProQuest, or in RIS.",
    ),
]
Sentences = Annotated[
    int, Option(min=1, metavar="K", help="Quote at most this many sentences a side.")
]
Format = Annotated[Literal["text", "json"], Option("--format", help="How to print the result.")]


def option_for(owner: str, *names: str, help: str, **settings: Any) -> Any:
    """Declare an option whose help says which method or engine it belongs to."""
    return Option(*names, help=f"For {owner}: {help}", **settings)


_default = partial(option_for, "the default method")
_xsd = partial(option_for, "xsd")
_memnet = partial(option_for, "memnet")

ModelFolder = Annotated[
    str | None,
    Option(metavar="fast|DIR", help="fast reads fewer sentences. Or a folder of trained weights."),
]
ScorerName = Annotated[
    str | None,
    Option(metavar="HUB_ID|module:object", help="Someone else's stance model. Implies xsd."),
]
ScorerLabels = Annotated[
    str | None,
    Option(metavar="LABEL=pro,LABEL=con", help="What a Hugging Face scorer's labels mean."),
]


def _detector_options(
    method: Annotated[
        Literal["default", "xsd", "memnet"] | None,
        Option(help="Ours, stance trees as published, or the memory network."),
    ] = None,
    model: ModelFolder = None,
    read: Annotated[
        Literal["selected", "all"] | None,
        _default(help="Read a few chosen sentences, or all, slowly.", show_default="selected"),
    ] = None,
    precision: Annotated[
        Literal["int8", "fp32"] | None,
        _default(help="Multiply in 8-bit integers, or more slowly in floats.", show_default="int8"),
    ] = None,
    device: Annotated[
        Literal["cpu", "cuda"] | None,
        _default(help="A GPU needs the torch extra, and runs at fp32.", show_default="cpu"),
    ] = None,
    scorer: ScorerName = None,
    scorer_labels: ScorerLabels = None,
    level: Annotated[
        Literal["sentence", "edu"] | None,
        _xsd(help="Build the tree of sentences, or of clauses.", show_default="sentence"),
    ] = None,
    prune: Annotated[
        bool | None, _xsd(help="Drop units that are unlike the claim.", show_default="prune")
    ] = None,
    prune_threshold: Annotated[
        float | None,
        _xsd(min=0, max=1, help="The least similarity that is kept.", show_default="0.2"),
    ] = None,
    markers: Annotated[
        bool | None, _xsd(help='Act on phrases such as "I doubt".', show_default="markers")
    ] = None,
    policy: Annotated[
        Literal["dempster", "majority", "average"] | None,
        _xsd(help="How evidence is added up the tree.", show_default="dempster"),
    ] = None,
    theta: Annotated[
        float | None,
        _xsd(min=0, max=1, help="Under this confidence, answer neutral.", show_default="0.6"),
    ] = None,
    outline_depth: Annotated[
        int | None, _xsd(min=0, help="Quote units down to this depth.", show_default="4")
    ] = None,
    outline_confidence: Annotated[
        float | None,
        _xsd(min=0, max=1, help="Quote deeper units if this confident.", show_default="0.95"),
    ] = None,
    grain: Annotated[
        Literal["sentence", "run", "ngram"] | None,
        _memnet(help="Quote sentences, runs of 5-grams, or 5-grams.", show_default="sentence"),
    ] = None,
) -> None:
    """Only this signature is used. An option that is left out keeps the method's own default."""


def sparing(
    load_detector: partial[Detector], *, tree: bool = True, brief: bool = False
) -> partial[Detector]:
    """Spare the default method work that the output will not show. The others have no such part."""
    given = load_detector.keywords
    if given.get("method", "default") != "default" or "scorer" in given or (tree and not brief):
        return load_detector
    return partial(load_detector, brief=True) if brief else partial(load_detector, tree=False)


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
