"""From a call's arguments to the sweep of each score in each segment. Nothing here draws."""
