"""The metrics of a score against amounts."""
