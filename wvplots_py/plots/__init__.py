"""A file per family of plots. Each function checks its input, computes, draws and returns."""
