"""Measurements of speed and memory. Run them with `make benchmark`, or `make benchmark ARGS=name`."""
