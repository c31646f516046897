"""The tests under the findings, as numbers. A module is one subject, with one error rate."""
