"""The layers themselves. The exported graph keeps its embeddings and its heads."""

from typing import Any, NamedTuple

import numpy as np

from stancetree.runtime.graph_writer import GraphWriter
from stancetree.runtime.int8.attention import PaddedAttention, RelativeAttention
from stancetree.runtime.int8.products import Linear, product, turn, turned
from stancetree.runtime.merged import MergedWeights

# Channels that are rotated together. A larger block is more accurate, and takes longer.
_BLOCK, _WIDE_BLOCK = 32, 64
_LEAST_GAIN, _TINY = 0.02, 1e-8


class _States(NamedTuple):
    """[tokens, hidden], before and after the layer normalisation `norm`."""

    raw: str
    normed: str
    norm: Linear


def swap_layers(write: GraphWriter, weights: MergedWeights, config: dict[str, Any]) -> None:
    """Recompute every layer's output in a BERT or DeBERTa graph, finding it by parameter name."""
    exported = {
        node.input[1].removesuffix(".weight"): node
        for node in write.graph.node
        if node.op_type == "LayerNormalization"
    }
    heads, epsilon = config["num_attention_heads"], config["layer_norm_eps"]
    attention = (
        RelativeAttention(write, weights, heads, epsilon)
        if config.get("relative_attention")
        else PaddedAttention(write, heads)
    )
    layers = _Layers(write, weights, attention, config["hidden_size"] // heads, epsilon)
    name = f"{attention.root}embeddings.LayerNorm"
    states = layers.normalise(write("Flatten", exported[name].input[0], axis=-1), name)
    last = sum(own.endswith(".attention.output.LayerNorm") for own in exported) - 1
    for depth in range(last + 1):
        name = f"{attention.root}encoder.layer.{depth}"
        kept = attention.kept_at_last if depth == last else None
        states = layers.feed_forward(layers.attend(states, f"{name}.attention", kept), name)
        output = exported[f"{name}.output.LayerNorm"].output[0]
        write.replace(output, attention.as_exported(states.normed))


class _Layers(NamedTuple):
    write: GraphWriter
    weights: MergedWeights
    attention: PaddedAttention | RelativeAttention
    head_size: int
    epsilon: float

    def attend(self, states: _States, name: str, kept: str | None) -> _States:
        """Attend from every token, or from those in `kept` alone."""
        write, size = self.write, self.head_size
        query, key, value = (self._linear(f"{name}.self.{role}") for role in self.attention.roles)
        query = Linear(*(part * (self.attention.terms * size) ** -0.5 for part in query))
        # Attention averages each head's values, so if they are turned its output is, at no cost.
        value = Linear(turned(value.weight.T, size).T, turned(value.bias, size))
        fused = Linear(*map(np.concatenate, zip(query, key, value, strict=True)))
        context = self.attention(self._project(states, fused), query, key, kept)
        dense = self._linear(f"{name}.output.dense")
        change = product(write, context, Linear(turned(dense.weight, size), dense.bias))
        before = write("Gather", states.normed, kept) if kept else states.normed
        return self.normalise(write("Add", change, before), f"{name}.output.LayerNorm")

    def feed_forward(self, states: _States, name: str) -> _States:
        write = self.write
        widened = write("Gelu", self._project(states, self._linear(f"{name}.intermediate.dense")))
        dense = self._linear(f"{name}.output.dense")
        change = product(write, *turn(write, widened, dense, _WIDE_BLOCK))
        return self.normalise(write("Add", change, states.normed), f"{name}.output.LayerNorm")

    def normalise(self, raw: str, name: str) -> _States:
        norm = self._linear(name)
        return _States(
            raw, self.write("LayerNormalization", raw, *norm, epsilon=self.epsilon), norm
        )

    def _project(self, states: _States, layer: Linear) -> str:
        """Apply a layer to normalised states, whose gains and biases foretell each channel's range.

        The biases move into the layer's own, and each channel's size is shared evenly between
        input and weights (Xiao et al., 2023). No sample text is needed for either.
        """
        gain, shift = states.norm
        weight_size = np.sqrt(np.square(layer.weight).mean(0)) + _TINY
        share = np.sqrt(np.maximum(np.abs(gain), _LEAST_GAIN) / weight_size)
        rows = self.write("LayerNormalization", states.raw, gain / share, epsilon=self.epsilon)
        smoothed = Linear(layer.weight * share, layer.bias + layer.weight @ shift)
        return product(self.write, *turn(self.write, rows, smoothed, _BLOCK))

    def _linear(self, name: str) -> Linear:
        return Linear(self.weights.floats(f"{name}.weight"), self.weights.floats(f"{name}.bias"))
