"""Figures, panels, theme, text and saving: nothing here computes a statistic."""
