"""Telling the kinds of truth apart, and evaluating each."""
