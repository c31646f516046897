"""The threshold explorer: a matplotlib window, and a section of a page."""
