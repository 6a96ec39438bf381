import os
import subprocess
import sys


def test_the_runtime_is_told_not_to_report_before_it_is_imported():
    program = (
        "import os, sys, stancetree;"
        "print(os.environ.get('ORT_DISABLE_TELEMETRY'), 'onnxruntime' in sys.modules)"
    )
    environment = {k: v for k, v in os.environ.items() if k != "ORT_DISABLE_TELEMETRY"}
    printed = subprocess.check_output([sys.executable, "-c", program], env=environment, text=True)
    assert printed.split() == ["1", "False"]
