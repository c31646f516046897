"""Self-contained HTML pages: the templates of the report and the explorer."""
