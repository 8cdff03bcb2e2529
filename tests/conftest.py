import compileall
from importlib.util import find_spec
from pathlib import Path

import pytest
from hypothesis import HealthCheck, settings

import tablejudge
from tablejudge.geometry.compiling import set_mode

settings.register_profile(
    "seeded",
    derandomize=True,
    deadline=None,
    database=None,
    max_examples=50,
    suppress_health_check=[HealthCheck.too_slow],
)
settings.load_profile("seeded")


def pytest_configure(config):
    """Before a whole run, compile the source and the kernels once, and not in every process."""
    config.addinivalue_line("markers", "compiled: run the geometry compiled, and not plain")
    if config.args_source is not config.ArgsSource.ARGS and not hasattr(config, "workerinput"):
        compileall.compile_dir(config.rootpath / "src", quiet=1)
        tablejudge.warm_up()


def pytest_runtest_setup(item):
    """A test chooses its back end, whatever ran before it. Child processes choose their own."""
    if item.get_closest_marker("compiled"):
        set_mode("cached")
        assert tablejudge.warm_up() or not find_spec("numba")
    else:
        set_mode("plain")


@pytest.fixture(scope="session")
def shared_data():
    """Other people's test data, which is kept beside the checkout and not in it."""
    folder = Path(__file__).parents[2] / "shared" / "data"
    if not folder.is_dir():
        pytest.skip("the outside test data is not beside this checkout, in ../shared/data")
    return folder
