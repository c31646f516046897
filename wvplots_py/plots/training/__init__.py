"""Plots of a model's training history."""
