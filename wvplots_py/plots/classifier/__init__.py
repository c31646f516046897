"""Plots that judge scores against a truth, a file for each."""
