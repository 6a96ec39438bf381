"""The pretrained models that ours are built on, each at a pinned commit."""

from dataclasses import dataclass


@dataclass(frozen=True)
class BaseModel:
    """A checkpoint on the Hugging Face hub."""

    repository: str
    revision: str
    licence: str
    megabytes: int
    files: tuple[str, ...] = ("config.json", "tokenizer.json", "model.safetensors")

    def identity(self) -> dict[str, str]:
        return {"name": self.repository, "revision": self.revision}


DEBERTA = BaseModel(
    repository="MoritzLaurer/DeBERTa-v3-base-mnli-fever-anli",
    revision="6f5cf0a2b59cabb106aca4c287eed12e357e90eb",
    licence="MIT",
    megabytes=378,
)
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
