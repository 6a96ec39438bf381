"""Attention between fused queries, keys and values, [tokens, 3 * hidden], for each encoder."""

import numpy as np
import onnx

from stancetree.runtime.graph_writer import GraphWriter
from stancetree.runtime.int8.products import Linear
from stancetree.runtime.merged import MergedWeights
from stancetree.runtime.session import Floats

# All heads' scores together overflow the processor's cache, and one head's do not.
_ONE_HEAD = """
head (query, key, value, table_query, table_key) => (context) {{
    to_every_position = Gemm <transB = 1> (query, table_key)
    to_position = GatherElements <axis = 1> (to_every_position, "{pairs}")
    from_every_position = Gemm <transB = 1> (table_query, key)
    from_position = GatherElements <axis = 0> (from_every_position, "{pairs}")
    by_position = Add (to_position, from_position)
    scores = Gemm <transB = 1> (query, key, by_position)
    shares = Softmax (scores)
    context = MatMul (shares, value)
}}"""


class PaddedAttention:
    """BERT's, over a batch of padded texts."""

    root = ""
    roles = ("query", "key", "value")
    terms = 1  # how many products add up to a score, which sets its scale
    kept_at_last: str | None = None  # the input that lists the tokens wanted of the last layer

    def __init__(self, write: GraphWriter, heads: int) -> None:
        self._write, self._heads = write, heads
        self._mask = write("Cast", "mask", to=onnx.TensorProto.INT32)
        self._shape = write("Concat", write("Shape", "mask"), [-1], axis=0)

    def __call__(self, fused: str, query: Linear, key: Linear, kept: str | None) -> str:
        write = self._write
        parts = write.several(3, "Split", self.as_exported(fused), axis=2, num_outputs=3)
        context = write(
            "MultiHeadAttention",
            *(*parts, "", self._mask),
            num_heads=self._heads,
            scale=1.0,
            domain="com.microsoft",
        )
        return write("Flatten", context, axis=2)

    def as_exported(self, rows: str) -> str:
        return self._write("Reshape", rows, self._shape)


class RelativeAttention:
    """DeBERTa's, over one window. Its position table's projections are worked out beforehand."""

    root = "deberta."
    roles = ("query_proj", "key_proj", "value_proj")
    terms = 3
    kept_at_last: str | None = "marks"

    def __init__(
        self, write: GraphWriter, weights: MergedWeights, heads: int, epsilon: float
    ) -> None:
        self._write, self._heads = write, heads
        table, gain, shift = (
            weights.floats(f"deberta.encoder.{name}")
            for name in ("rel_embeddings.weight", "LayerNorm.weight", "LayerNorm.bias")
        )
        spread = np.sqrt(table.var(1, keepdims=True) + epsilon)
        self._table = (table - table.mean(1, keepdims=True)) / spread * gain + shift
        # The exported graph already finds the table's rows in use, and each pair of tokens' row.
        first = {node.op_type: node for node in reversed(write.graph.node)}
        self._rows = first["Range"].output[0]
        pairs = write.maker(first["GatherElements"].input[1]).input[0]
        self._pairs = write("Cast", pairs, to=onnx.TensorProto.INT32)

    def __call__(self, fused: str, query: Linear, key: Linear, kept: str | None) -> str:
        """Return each token's context, or that of the tokens in `kept` alone."""
        write, pairs = self._write, self._pairs
        by_head = write("Reshape", fused, [0, 3 * self._heads, -1])
        by_head = write("Transpose", by_head, perm=[1, 0, 2])
        queries, keys, values = write.several(3, "Split", by_head, num_outputs=3)
        if kept:
            queries, pairs = write("Gather", queries, kept, axis=1), write("Gather", pairs, kept)
        tables = [write("Gather", self._projected(by), self._rows, axis=1) for by in (query, key)]
        body = onnx.parser.parse_graph(_ONE_HEAD.format(pairs=pairs))
        context = write("Scan", queries, keys, values, *tables, body=body, num_scan_inputs=5)
        return write("Flatten", write("Transpose", context, perm=[1, 0, 2]))

    def as_exported(self, rows: str) -> str:
        return rows

    def _projected(self, layer: Linear) -> Floats:
        table: Floats = self._table @ layer.weight.T + layer.bias
        return table.reshape(len(table), self._heads, -1).transpose(1, 0, 2)
