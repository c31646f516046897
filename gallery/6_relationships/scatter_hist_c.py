"""
ScatterHistC
============

Points and densities by category, on scikit-learn's copy of Fisher's iris data.
It needs ``pip install scikit-learn``.
"""

from sklearn.datasets import load_iris

import wvplots_py as wv

iris = load_iris(as_frame=True)
d = iris.data.assign(species=iris.target_names[iris.target])

wv.ScatterHistC(d, "sepal length (cm)", "petal length (cm)", "species", "Three irises").show()
