"""
FeaturePlot
===========

Observed beside predicted claims, along each feature. The model is right on the whole, but misses
the youngest drivers, and those whose age is not known.
"""

import numpy as np
import pandas as pd

import wvplots_py as wv

rng = np.random.default_rng(0)
n = 40_000
age, area = rng.gamma(3, 9, n).round().clip(0, 67) + 18, rng.choice(["city", "rural", "town"], n)
years, is_unknown = rng.uniform(0.1, 1, n), rng.uniform(size=n) < 0.05
usual = 0.25 * np.exp(-age / 60) * np.select([area == "city", area == "town"], [1.4, 1], 0.7)
claims = rng.poisson(years * usual * np.where((age < 28) | is_unknown, 1.6, 0.9))
policies = pd.DataFrame(
    {
        "predicted": usual,
        "claims a year": claims / years,  # with weights, amounts are per unit of exposure
        "years": years,
        "age": np.where(is_unknown, np.nan, age),
        "area": area,
    }
)

wv.FeaturePlot(
    policies, "predicted", "claims a year", feature=["age", "area"], weights="years"
).show()
