import pytest

from tablejudge.geometry.compiling import stay_plain


@pytest.fixture(autouse=True)
def without_compiling():
    """These tests ask too few routes for compiling to pay."""
    with stay_plain():
        yield
