"""
SummaryPlot of a real model
===========================

The four headline plots of cross-validated scores on scikit-learn's copy of the Wisconsin
diagnostic breast cancer data, by Wolberg, Street and Mangasarian.
It needs ``pip install scikit-learn``.
"""

from sklearn.datasets import load_breast_cancer
from sklearn.linear_model import LogisticRegression
from sklearn.model_selection import cross_val_predict
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler

import wvplots_py as wv

cancer = load_breast_cancer()
diagnosis = cancer.target_names[cancer.target]
model = make_pipeline(StandardScaler(), LogisticRegression())
# The ten mean measurements of the cell nuclei.
scores = cross_val_predict(model, cancer.data[:, :10], diagnosis, method="decision_function")

frame = {"log-odds": scores, "diagnosis": diagnosis}
wv.SummaryPlot(frame, "log-odds", "diagnosis", "malignant", "Breast cancer, cross-validated").show()
