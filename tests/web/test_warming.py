"""A kernel that the warm-up missed would be compiled in the middle of somebody's drag."""

import os
import re
import subprocess
import sys
from pathlib import Path

import tablejudge

# In a process of its own, since the change to compiled code is for good.
WARM_UP = """
from tablejudge.geometry import compiling
from tablejudge.web.warming import compile_kernels

compiling._compile = lambda function, name: print(function.__name__) or function
compile_kernels()
"""


def test_the_warm_up_reaches_every_kernel():
    sources = (path.read_text("utf-8") for path in Path(tablejudge.__file__).parent.rglob("*.py"))
    kernels = {name for source in sources for name in re.findall(r"\.entry\((\w+)", source)}
    environment = os.environ | {"NUMBA_DISABLE_JIT": "1"}
    reached = subprocess.check_output([sys.executable, "-c", WARM_UP], env=environment, text=True)
    assert kernels
    assert set(reached.split()) == kernels
