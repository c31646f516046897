"""A backend for ``savefig`` that writes a PNG sooner, by remembering the sizes of texts."""

from wvplots_py.canvas import internals

FigureCanvas = internals.RememberingAggCanvas
