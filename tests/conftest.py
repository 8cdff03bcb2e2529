import compileall
import subprocess
import sys
from pathlib import Path

import pytest
from hypothesis import HealthCheck, settings

settings.register_profile(
    "seeded",
    derandomize=True,
    deadline=None,
    database=None,
    max_examples=50,
    suppress_health_check=[HealthCheck.too_slow],
)
settings.load_profile("seeded")

WARM_UP = """
import sys, tablejudge
from tablejudge.geometry.compiling import compile_at_once
from tablejudge.web.samples import sample_requests

with compile_at_once():
    for name in sys.argv[1:]:
        question = sample_requests()[name]
        tablejudge.ask(question.pop("table"), question)
"""


def pytest_configure(config):
    """Before a whole run, compile the source and the kernels once, and not in every process."""
    if config.args_source is not config.ArgsSource.ARGS and not hasattr(config, "workerinput"):
        compileall.compile_dir(config.rootpath / "src", quiet=1)
        families = (["sight", "cover"], ["route", "reach"])
        for compiler in [subprocess.Popen([sys.executable, "-c", WARM_UP, *f]) for f in families]:
            compiler.wait()


@pytest.fixture(scope="session")
def shared_data():
    """Other people's test data, which is kept beside the checkout and not in it."""
    folder = Path(__file__).parents[2] / "shared" / "data"
    if not folder.is_dir():
        pytest.skip("the outside test data is not beside this checkout, in ../shared/data")
    return folder
