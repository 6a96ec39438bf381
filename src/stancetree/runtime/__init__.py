"""What runs a model: the hub, ONNX sessions, 8-bit integers and threads."""
