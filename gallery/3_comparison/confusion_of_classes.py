"""
Confusion of several classes
============================

Each row is called the class with its best score, on scikit-learn's copy of the UCI wine data.
It needs ``pip install scikit-learn``.
"""

import pandas as pd
from sklearn.datasets import load_wine
from sklearn.model_selection import cross_val_predict
from sklearn.naive_bayes import GaussianNB

import wvplots_py as wv

wine = load_wine(as_frame=True)
cultivar = wine.target.map({0: "first", 1: "second", 2: "third"}).rename("cultivar")
chances = cross_val_predict(GaussianNB(), wine.data.iloc[:, :2], cultivar, method="predict_proba")
scores = pd.DataFrame(chances, columns=["first", "second", "third"])

wv.ConfusionMatrixPlot(scores, list(scores), cultivar, title="Three cultivars of wine").show()
