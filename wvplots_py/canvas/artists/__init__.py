"""Bars, points, cells and notes that stay quick to draw and easy to read."""
