"""
Ten classes
===========

``predict_proba``'s matrix gives a curve for each class against the rest, here on scikit-learn's
copy of the UCI handwritten digits. It needs ``pip install scikit-learn``.
"""

from sklearn.datasets import load_digits
from sklearn.model_selection import cross_val_predict
from sklearn.naive_bayes import GaussianNB

import wvplots_py as wv

pixels, digit = load_digits(return_X_y=True)
chances = cross_val_predict(GaussianNB(var_smoothing=0.1), pixels, digit, method="predict_proba")

wv.PRPlot(xvar=chances, truth_var=digit, title="Which digits are hard to read?").show()
