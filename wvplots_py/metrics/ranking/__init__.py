"""How well a score ranks two classes, over all thresholds, and the tests of that."""
