"""Speed and coverage measurements; docs/speed.md says how to run them."""
