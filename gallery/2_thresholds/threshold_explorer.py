"""
ThresholdExplorer
=================

Drag on the densities or the slider, or press the arrow keys. ``save("explorer.html")`` writes it as
one page, which can be mailed.
"""

from scipy.stats import norm

import wvplots_py as wv

sweep = wv.sweep_from_distributions(negative=norm(0, 1), positive=norm(2, 1))
wv.ThresholdExplorer(sweep, title="Detections and false alarms", threshold=1.3).show()
