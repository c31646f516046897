"""A file for each metric, with its influence function, and the registry that names them all."""
