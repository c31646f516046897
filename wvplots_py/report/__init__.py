"""The one-file report, as HTML or PDF."""
