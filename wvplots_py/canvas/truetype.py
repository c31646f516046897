"""A backend for ``savefig`` that writes a PDF with its text embedded as TrueType."""

from wvplots_py.canvas import internals

FigureCanvas = internals.truetype_pdf_canvas()
