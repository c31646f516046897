"""The threshold explorer and the one-file report."""
