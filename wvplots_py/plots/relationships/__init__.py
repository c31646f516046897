"""Plots of one column against another."""
