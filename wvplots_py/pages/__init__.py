"""Saved pages: the templates of the report and the explorer, and the counts that they may hold."""
