"""Builds ONNX graphs from the neutral description. Only this package imports onnx."""
