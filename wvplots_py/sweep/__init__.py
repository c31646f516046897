"""The threshold sweep, which is the core under every classifier plot."""
