import compileall
from pathlib import Path

import pytest
from hypothesis import HealthCheck, settings

import tablejudge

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
    if config.args_source is not config.ArgsSource.ARGS and not hasattr(config, "workerinput"):
        compileall.compile_dir(config.rootpath / "src", quiet=1)
        tablejudge.warm_up()


@pytest.fixture(scope="session")
def shared_data():
    """Other people's test data, which is kept beside the checkout and not in it."""
    folder = Path(__file__).parents[2] / "shared" / "data"
    if not folder.is_dir():
        pytest.skip("the outside test data is not beside this checkout, in ../shared/data")
    return folder
