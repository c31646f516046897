"""
Confusion of predicted labels
=============================

Ten classes, from a model that gives only labels, on scikit-learn's copy of the UCI handwritten
digits. It needs ``pip install scikit-learn``.
"""

import pandas as pd
from sklearn.datasets import load_digits
from sklearn.model_selection import cross_val_predict
from sklearn.naive_bayes import GaussianNB

import wvplots_py as wv

images, digit = load_digits(return_X_y=True)
digits = pd.DataFrame({"digit": digit, "bayes": cross_val_predict(GaussianNB(), images, digit)})

wv.ConfusionMatrixPlot(digits, "bayes", "digit", title="Too many digits are called 8").show()
