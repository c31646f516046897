"""
Bands of amounts
================

Claims per year in ten bands of equal exposure, beside what the model predicted for each.
"""

import numpy as np
import pandas as pd

import wvplots_py as wv

rng = np.random.default_rng(1)
frequency = rng.lognormal(-2.2, 0.6, 60_000)
exposure = rng.uniform(0.1, 1, len(frequency))
claims = rng.poisson(frequency * exposure) / exposure
policies = pd.DataFrame({"model": 0.6 * frequency**0.78, "claims": claims, "exposure": exposure})

wv.ScoreBandPlot(policies, "model", "claims", weights="exposure").show()
