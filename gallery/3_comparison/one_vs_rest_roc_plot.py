"""
OneVsRestROCPlot
================

Each class against the rest, on scikit-learn's copy of the UCI wine data.
It needs ``pip install scikit-learn``.
"""

import pandas as pd
from sklearn.datasets import load_wine
from sklearn.model_selection import cross_val_predict
from sklearn.naive_bayes import GaussianNB

import wvplots_py as wv

wine = load_wine()
cultivar = wine.target_names[wine.target]
chances = cross_val_predict(GaussianNB(), wine.data[:, :3], cultivar, method="predict_proba")
d = pd.DataFrame(chances, columns=wine.target_names).assign(cultivar=cultivar)

wv.OneVsRestROCPlot(d, wine.target_names, "cultivar", "Three cultivars of wine").show()
