"""The pretrained models that ours are built on, each at a pinned commit."""

from pathlib import Path

from stancetree.runtime.hub import BaseModel

SHIPPED = Path(__file__).parent / "weights"

DEBERTA = BaseModel(
    repository="MoritzLaurer/DeBERTa-v3-base-mnli-fever-anli",
    revision="6f5cf0a2b59cabb106aca4c287eed12e357e90eb",
    licence="MIT",
    megabytes=378,
)
# Users have model folders on this one.
DEBERTA_SMALL = BaseModel(
    repository="cross-encoder/nli-deberta-v3-small",
    revision="fa2804872c3b4bd748f38c0185cc85775361e735",
    licence="Apache-2.0",
    megabytes=577,
)
MINILM = BaseModel(
    repository="sentence-transformers/all-MiniLM-L6-v2",
    revision="1110a243fdf4706b3f48f1d95db1a4f5529b4d41",
    licence="Apache-2.0",
    megabytes=91,
)

# Any DeBERTa-v3 NLI checkpoint can join these: its sizes and labels are read from its own config.
STANCE_BASES = (DEBERTA, DEBERTA_SMALL)
