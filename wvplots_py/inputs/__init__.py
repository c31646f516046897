"""Frames and options as people bring them, turned into checked arrays."""
