"""tablejudge beside its peers. See docs/performance.md."""

import sys
from pathlib import Path

# For the tests' `support`. Not as `tests.support`, since a peer installs a package called `tests`.
sys.path.append(str(Path(__file__).parents[1] / "tests"))
