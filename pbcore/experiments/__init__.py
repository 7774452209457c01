"""Experiments join data, problems and bounds. Their public functions check their arguments once, at the door."""
