"""matplotlib's PDF backend with text embedded as TrueType, which journals require.

The backend takes its font type from the global rcParams alone, and setting that even for a moment
would corrupt a PDF that another thread is writing. So this is a second instance of the backend's
module, which sees the live rcParams with that one setting laid over them.
"""

import importlib.util
import sys
from collections import ChainMap
from typing import Any

import matplotlib as mpl
from matplotlib.backends import backend_pdf


class _Matplotlib:
    def __init__(self) -> None:
        # The backend sizes its font subsets by the PostScript setting.
        self.rcParams: Any = ChainMap({"pdf.fonttype": 42, "ps.fonttype": 42}, mpl.rcParams)

    def __getattr__(self, name: str) -> Any:
        return getattr(mpl, name)


# The module exports its classes by its own name, so it needs a new one, in its usual package.
_spec: Any = importlib.util.spec_from_file_location(
    f"{backend_pdf.__name__}_of_wvplots_py", backend_pdf.__file__
)
_backend: Any = importlib.util.module_from_spec(_spec)
sys.modules[_spec.name] = _backend
_spec.loader.exec_module(_backend)
_backend.mpl = _Matplotlib()

FigureCanvas = _backend.FigureCanvasPdf
