"""Plots that judge scores against a truth: one presenter, then a file per plot."""
