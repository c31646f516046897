"""
PairPlot
========

Every pair of measurements in Fisher's iris data.
It needs ``pip install scikit-learn``.
"""

from sklearn.datasets import load_iris

import wvplots_py as wv

iris = load_iris(as_frame=True)
d = iris.data.assign(species=iris.target_names[iris.target])

wv.PairPlot(d, iris.feature_names, "Three irises", group_var="species", alpha=0.7).show()
