"""An evaluation as tables, as ``stats`` and as a paragraph on its methods."""
