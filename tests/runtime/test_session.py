import os
import subprocess
import sys

import onnx

from stancetree.runtime.session import INTEGER_PRODUCT

PRODUCT = """<ir_version: 9, opset_import: ["": 20]>
product (uint8[8, 64] a, int8[64, 16] b) => (int32[8, 16] c) { c = MatMulInteger(a, b) }"""


def test_the_graph_that_tries_the_processor_is_one_integer_product():
    assert onnx.load(INTEGER_PRODUCT) == onnx.parser.parse_model(PRODUCT)


def test_the_runtime_is_told_not_to_report_before_it_is_imported():
    program = (
        "import os, sys, stancetree;"
        "print(os.environ.get('ORT_DISABLE_TELEMETRY'), 'onnxruntime' in sys.modules)"
    )
    environment = {k: v for k, v in os.environ.items() if k != "ORT_DISABLE_TELEMETRY"}
    printed = subprocess.check_output([sys.executable, "-c", program], env=environment, text=True)
    assert printed.split() == ["1", "False"]
