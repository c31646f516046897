"""An estimate and its limits are written alike, and say neither more nor less than is known."""

from math import inf, nan

import numpy as np
import pytest

from wvplots_py import formats
from wvplots_py.inference.intervals import Estimate


@pytest.mark.parametrize(
    ("found", "unit", "expected"),
    [
        ((0.8441, 0.8289, 0.8592), "number", "0.844 (0.829–0.859)"),
        ((0.031, -0.012, 0.074), "number", "0.031 (−0.012 to 0.074)"),
        ((0.48, 0.428, 0.532), "share", "48.0% (42.8–53.2%)"),
        ((0.00123, 0.001, 0.0015), "share", "0.12% (0.10–0.15%)"),
        ((0.99903, 0.99891, 0.99914), "share", "99.90% (99.89–99.91%)"),
        ((0.99903, 0.99891, 0.99914), "number", "0.9990 (0.9989–0.9991)"),
        ((1, 0.9, 1), "number", "1.000 (0.900–1.000)"),
        ((0.65, 0.5, inf), "ratio", "0.65 (0.50–∞)"),
        ((3.2e150, 1.1e150, 9.4e150), "ratio", "3.2e+150 (1.1e+150–9.4e+150)"),
        ((2e-12, 1e-12, 4e-12), "number", "2.0e−12 (1.0e−12–4.0e−12)"),
        ((13080.4, 12011.2, 14149.6), "amount", "13,080 (12,011–14,150)"),
        ((3, 1.2, 7.9), "count", "3 (1–8)"),
        ((0.99996,), "number", "0.99996"),
        ((0,), "share", "0.0%"),
        ((nan,), "share", "undefined"),
    ],
)
def test_an_estimate_is_written_with_its_limits(found, unit, expected):
    assert formats.estimate(Estimate(*found), unit) == expected


@pytest.mark.parametrize("unit", ["number", "share", "ratio", "amount"])
def test_a_printed_interval_holds_its_estimate_and_has_one_precision(unit):
    rng = np.random.default_rng(0)
    for _ in range(400):
        near = 10 ** rng.uniform(-6.5, -0.5) * np.sort(rng.uniform(0.5, 1.5, 3))
        low, value, high = near if rng.random() < 0.5 else 1 - near[::-1]
        middle, limits = formats.parts(Estimate(value, low, high), unit)
        texts = [text.rstrip("%") for text in (middle, *limits.split("–"))]
        assert len({len(text.partition(".")[2]) for text in texts}) == 1
        printed, least, most = map(float, texts)
        assert least <= printed <= most
        assert least < most
        assert 0 < printed < {"number": 1, "share": 100}.get(unit, inf)


def test_p_values():
    written = [formats.p_value(p) for p in (9e-49, 0.0123, 0.0496, 0.5)]
    assert written == ["< 0.001", "0.012", "0.0496", "0.50"]


def test_a_whole_percentage_is_0_or_100_only_if_the_share_is():
    written = [formats.whole_percent(share) for share in (0, 0.005, 0.48, 0.995, 1)]
    assert written == ["0%", "<1%", "48%", ">99%", "100%"]
