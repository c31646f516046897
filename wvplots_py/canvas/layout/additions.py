"""The room for what stands around a panel besides its own labels, most of it the user's."""

from typing import Any

import numpy as np
from matplotlib.transforms import Bbox

from wvplots_py.arrays import Array
from wvplots_py.canvas import internals
from wvplots_py.canvas.layout.boxes import reach
from wvplots_py.canvas.layout.region import Region
from wvplots_py.canvas.layout.ruler import Ruler

#: The most that they take of the page at one side. A text far outside is not worth the panel.
_MOST_ROOM = 0.45


def reach_of_additions(region: Region, ruler: Ruler) -> Array:
    """How far twins, colour bars, legends and texts leave each cell, in whole pixels."""
    added: list[list[Any]] = [
        [*panel.texts, *internals.insets(panel), panel.get_legend()] for panel in region.panels
    ]
    for index, ax in region.companions():
        added[index].append(ax)
    found, page = np.zeros((len(added), 4)), region.page
    for index, (artists, cell) in enumerate(zip(added, region.cells, strict=True)):
        shown = [a for a in artists if a and a.get_visible() and a.get_in_layout()]
        boxes = [box for a in shown if (box := a.get_tightbbox(ruler)) and box.width > 0]
        if boxes:
            found[index] = reach([_without_long_ends(box, cell, page) for box in boxes], cell)
    return np.minimum(found, _MOST_ROOM * np.tile(page.size, 2)).round()


def _without_long_ends(box: Bbox, cell: Bbox, page: Bbox) -> Bbox:
    """`box`, less the ends of something long that runs along a side of `cell`.

    Shrinking the panel would not bring those ends in, and so it would shrink to nothing.
    """
    is_long = box.width > page.width / 2, box.height > page.height / 2
    if is_long[0] and (box.y1 <= cell.y0 or box.y0 >= cell.y1):
        return Bbox.from_extents(cell.x0, box.y0, cell.x1, box.y1)
    if is_long[1] and (box.x1 <= cell.x0 or box.x0 >= cell.x1):
        return Bbox.from_extents(box.x0, cell.y0, box.x1, cell.y1)
    return box
