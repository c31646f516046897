"""
Calibration of amounts
======================

A claims model that prices the riskiest policies too low. Claims are per year of exposure.
"""

import numpy as np
import pandas as pd

import wvplots_py as wv

rng = np.random.default_rng(1)
frequency = rng.lognormal(-2.2, 0.6, 60_000)
exposure = rng.uniform(0.1, 1, len(frequency))
claims = rng.poisson(frequency * exposure) / exposure
policies = pd.DataFrame({"model": 0.6 * frequency**0.78, "claims": claims, "exposure": exposure})

wv.CalibrationPlot(
    policies, "model", "claims", title="Risky policies are underpriced", weights="exposure"
).show()
