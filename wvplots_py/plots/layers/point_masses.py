"""Heavy ties, drawn as stems with their shares."""

from collections.abc import Hashable

from matplotlib.axes import Axes
from matplotlib.transforms import ScaledTranslation

from wvplots_py import formats
from wvplots_py.canvas.theme import Color
from wvplots_py.evaluation.evaluation import Result
from wvplots_py.geometry.scales import score_text
from wvplots_py.geometry.score_axis import ScoreAxis
from wvplots_py.geometry.ties import PointMass
from wvplots_py.plots.layers.score_axis import SharedAxis
from wvplots_py.plots.presenter.figure import ClassifierFigure

#: The distance between stems that stand side by side, in inches.
_APART = 0.06


def shares_at(result: Result, axis: ScoreAxis) -> dict[Hashable, dict[float, float]]:
    """For each class, its share at each of the axis's point masses."""
    return {
        label: {tie.at: tie.mass(tally) / tally.total for tie in axis.point_masses}
        for label, tally in result.classes.items()
        if len(tally)
    }


def measure_point_masses(figure: ClassifierFigure, groups: list[SharedAxis]) -> None:
    """Add the ``point_masses`` to the `stats` of each score, and of each of its segments."""
    axes = {whole.model: axis for together in groups for whole, axis in together.items()}
    for result in figure.evaluation.results.values():
        figure.result_stats[result]["point_masses"] = shares_at(result, axes[result.model])
    if any(axis.point_masses for axis in axes.values()):
        figure.methods.append(
            "A stem is a point mass: a score that holds at least 5% of a class, and far more than "
            "its neighbours. Its rows are left out of the curves and bars."
        )


def draw_stem(
    figure: ClassifierFigure,
    panel: Axes,
    at: tuple[float, float],
    text: str,
    color: Color,
    *,
    place: float = 0,
    is_cut: bool = False,
) -> None:
    """Draw a stem up to a point, with `text` by its tip, which is an arrow if the stem `is_cut`.

    Stems at one score stand side by side, each at its `place` to the right of the score.
    """
    x, height = at
    tip = ("^" if height > 0 else "v") if is_cut else "o"
    (stem,) = panel.plot([x, x], [0, height], color=color, gid="point mass", zorder=4)
    stem.set(marker=tip, markevery=[1], markersize=5, linewidth=2, solid_capstyle="butt")
    shift = ScaledTranslation(place * _APART, 0, panel.figure.dpi_scale_trans)
    stem.set(transform=panel.transData + shift, clip_on=False, in_layout=False)
    figure.canvas.note(panel, text, at, color, upwards=height > 0)


def share_words(tie: PointMass, share: float) -> str:
    """Such as "26.2% at 0" or "10.2% ≤ 0.001"."""
    if tie.low == tie.high:
        where = f"at {score_text(float(f'{tie.at:.7g}'))}"
    elif tie.high - tie.low < 1e-4:
        where = f"near {tie.at:g}"
    elif tie.at == tie.low:
        where = f"≤ {score_text(tie.high)}"
    else:
        where = f"≥ {score_text(tie.low)}"
    return f"{formats.number(share, 'share')} {where}"
