"""Any Hugging Face NLI or stance classifier as a scorer. It needs the `torch` extra."""

import logging
import re
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any

from stancetree.errors import InputError
from stancetree.extras import require_extra
from stancetree.runtime.assembly import fingerprint

log = logging.getLogger(__name__)

Labels = str | Mapping[str, str]

_SIDE_NAMES = {
    "pro": re.compile(r"(argument.)?(pro|for|entail(ment|s|ed)?|favou?r|agrees?|support(s|ed)?)"),
    "con": re.compile(
        r"(argument.)?(con|anti|against|contradict(ion|s)?|disagrees?|refute[sd]?|opposes?|deny)"
    ),
}
_REPOSITORY = re.compile(r"\w[\w.-]*(/\w[\w.-]*)?(@[\w./-]+)?")
_UNITS_AT_ONCE = 8
_USUAL_LENGTH = 512


class HubScorer:
    """A sequence classifier, given each unit as its first text and the claim as its second.

    `source` is a folder, or a repository's id with an optional `@revision`. Only safetensors are
    read, and no code from the repository is run.
    """

    def __init__(
        self, source: str, *, labels: Labels | None = None, precision: str = "float32"
    ) -> None:
        is_id = _REPOSITORY.fullmatch(source) and not Path(source).is_file()
        if not (is_id or (source and Path(source).is_dir())):
            raise InputError(
                f"The scorer {source!r} is not a Hugging Face id, a folder or module:object.",
                "bad_scorer",
            )
        require_extra("torch", "A Hugging Face scorer")
        try:
            try:
                version = self._load(source, labels, precision, offline=True)
            except OSError:
                if Path(source).is_dir():
                    raise
                log.info("Downloading %s from Hugging Face. This happens once.", source)
                version = self._load(source, labels, precision, offline=False)
        except InputError:
            raise
        except Exception as error:  # transformers and its back ends share no class of error
            reason = str(error).strip().partition("\n")[0]
            raise InputError(
                f"Cannot load the scorer {source}: {reason} It must be a sequence classifier with "
                "safetensors weights and no code of its own.",
                "bad_scorer",
            ) from error
        self.name = source
        self.revision = f"{version}, {precision}, pro {self._pro}, con {self._con}"

    def _load(self, source: str, labels: Labels | None, precision: str, *, offline: bool) -> str:
        """Load the classifier, and return the commit or the digest that names its weights."""
        from transformers import AutoConfig, AutoModelForSequenceClassification, AutoTokenizer
        from transformers.utils import logging as chatter
        from transformers.utils.hub import cached_file

        chatter.disable_progress_bar()
        options: dict[str, Any] = {"local_files_only": offline, "trust_remote_code": False}
        if (folder := Path(source)).is_dir():
            version = fingerprint(folder / "config.json", *sorted(folder.glob("*.safetensors")))
        else:
            source, _, revision = source.partition("@")
            found = cached_file(
                source, "config.json", revision=revision or None, local_files_only=offline
            )
            # Pinned, every file comes from one commit, and the hub is never asked to convert one.
            version = options["revision"] = Path(str(found)).parent.name
        config = AutoConfig.from_pretrained(source, **options)
        self._pro, self._con = label_sides(config.id2label, labels)
        self._network, report = AutoModelForSequenceClassification.from_pretrained(
            source, use_safetensors=True, dtype=precision, output_loading_info=True, **options
        )
        if report["missing_keys"]:
            raise InputError(f"{source} has no trained classifier in its weights.", "bad_scorer")
        self._tokenizer = AutoTokenizer.from_pretrained(source, **options)
        if len(self._tokenizer) <= len(self._tokenizer.all_special_ids):
            # Without its files, transformers makes an empty tokenizer and says nothing.
            raise OSError("Its tokenizer is missing.")
        stated = self._tokenizer.model_max_length  # astronomical, where the tokenizer has no limit
        positions = getattr(config, "max_position_embeddings", None) or stated
        self._length = stated if stated <= positions < 10**9 else min(positions, _USUAL_LENGTH)
        return version

    def score(self, claim: str, units: Sequence[str]) -> list[float]:
        """Divide each side's plausibility by their sum, so that "neutral" comes out as one half."""
        import torch

        order = sorted(range(len(units)), key=lambda index: len(units[index]))
        can_pad = self._network.config.pad_token_id is not None and self._tokenizer.pad_token
        step = _UNITS_AT_ONCE if can_pad else 1
        scores = [0.5] * len(units)
        for batch in (order[at : at + step] for at in range(0, len(order), step)):
            inputs = self._tokenizer(
                [_encodable(units[index]) for index in batch],
                [_encodable(claim)] * len(batch),
                padding=step > 1,
                truncation=True,
                max_length=self._length,
                split_special_tokens=True,
                return_tensors="pt",
            )
            with torch.inference_mode():
                chances = self._network(**inputs).logits.double().softmax(1)
            pro, con = (1 - chances[:, side].sum(1) for side in (self._con, self._pro))
            for index, score in zip(batch, (pro / (pro + con)).clamp(0, 1).tolist(), strict=True):
                scores[index] = score
        return scores


def label_sides(names: Mapping[int, str], given: Labels | None) -> tuple[list[int], list[int]]:
    """Return the outputs that mean pro, and con. `given` overrides what their names suggest.

    >>> label_sides({0: "ENTAILMENT", 1: "neutral", 2: "contradiction"}, None)
    ([0], [2])
    >>> label_sides({0: "LABEL_0", 1: "LABEL_1"}, "LABEL_0=con, LABEL_1=pro")
    ([1], [0])
    """
    plain = {index: name.strip().lower() for index, name in names.items()}
    sides = {
        name: side
        for name in plain.values()
        for side, pattern in _SIDE_NAMES.items()
        if pattern.fullmatch(name)
    }
    if isinstance(given, str):
        given = dict(pair.rpartition("=")[::2] for pair in given.split(","))
    listed = ", ".join(names.values())
    for label, meaning in (given or {}).items():
        name, side = str(label).strip().lower(), str(meaning).strip().lower()
        if name not in plain.values() or side not in (*_SIDE_NAMES, "neutral"):
            raise InputError(
                f"Cannot map {label!r} to {meaning!r}. Write LABEL=pro, LABEL=con or "
                f"LABEL=neutral, with commas between, for the scorer's labels: {listed}.",
                "bad_labels",
            )
        sides[name] = side
    pro, con = ([i for i in sorted(plain) if sides.get(plain[i]) == side] for side in _SIDE_NAMES)
    if not (pro and con):
        raise InputError(
            f"Cannot tell which of the scorer's labels ({listed}) mean pro and con. Say so with "
            "--scorer-labels LABEL=pro,LABEL=con.",
            "bad_labels",
        )
    return pro, con


def _encodable(text: str) -> str:
    return text.encode(errors="replace").decode()
