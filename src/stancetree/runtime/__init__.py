import os

# ONNX Runtime's official builds report to Microsoft from a thread of their own. Only this, set
# before its first import, stops that: `disable_telemetry_events` comes too late.
os.environ["ORT_DISABLE_TELEMETRY"] = "1"
