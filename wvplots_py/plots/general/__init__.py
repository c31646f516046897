"""Plots of any data: distributions, categories, relationships and training histories."""
