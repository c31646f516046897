"""The metrics of a whole model of several classes."""
