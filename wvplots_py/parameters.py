"""The options that many plots share: each one's type and default, once.

An option defaults to None, unless `Annotated` gives another value. `descriptions` has their words.
"""

from collections.abc import Sequence
from typing import Annotated, Literal, TypedDict

from matplotlib.axes import Axes
from matplotlib.figure import Figure, SubFigure

from wvplots_py.canvas.theme import Color, Palette
from wvplots_py.evaluation.options import Column as Column
from wvplots_py.evaluation.options import EvaluationOptions
from wvplots_py.geometry.scales import XScale


class FigureOptions(TypedDict, total=False):
    ax: Axes | Figure | SubFigure | None
    figsize: tuple[float, float] | None


class ReportOptions(EvaluationOptions, total=False):
    xscale: Annotated[XScale, "auto"]
    palette: Annotated[Palette, "Dark2"]


class ClassifierOptions(EvaluationOptions, FigureOptions, total=False):
    annotate: str | Sequence[str] | None
    palette: Annotated[Palette, "Dark2"]


class ScoreAxisOptions(ClassifierOptions, total=False):
    xscale: Annotated[XScale, "auto"]


class RocOptions(ClassifierOptions, total=False):
    xscale: Annotated[Literal["auto", "linear", "log"], "auto"]
    partial_fpr: tuple[float, float] | None
    partial_tpr: tuple[float, float] | None
    band: Annotated[bool, False]


class LiftOptions(ClassifierOptions, total=False):
    large_count: Annotated[int, 1000]
    model_color: Annotated[Color, "darkblue"]
    wizard_color: Annotated[Color, "darkgreen"]


class GainOptions(LiftOptions, total=False):
    shadow_color: Annotated[Color, "darkgray"]
    estimate_sig: Annotated[bool, False]
    nrep: Annotated[int, 200]
