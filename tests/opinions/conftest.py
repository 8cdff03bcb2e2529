import pytest

from tablejudge.geometry.compiling import stay_plain


@pytest.fixture(autouse=True)
def without_compiling():
    """These tests ask too little to repay the compiler."""
    with stay_plain():
        yield
