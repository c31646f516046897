"""The metrics of two classes at a threshold, and the choice of that threshold."""
