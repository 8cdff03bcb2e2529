"""Python runs this at its start. From then on it behaves as if Numba were not installed."""

import sys

sys.modules["numba"] = None
