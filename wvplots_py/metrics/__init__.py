"""The record of a metric and the registry that names them all, with a folder for each job."""
