"""Plots of one column's distribution, or of its categories."""
