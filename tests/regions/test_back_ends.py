"""Regions pass the same checks through Shapely, and through WebAssembly in the site's runtime."""

import pytest
from support.region_checks import CHECKS
from support.site import built_site, run_in_pyodide, version_of


@pytest.fixture(scope="module")
def in_pyodide(tmp_path_factory):
    """What `in_pyodide.py` found."""
    site = built_site(tmp_path_factory)
    return run_in_pyodide(site / version_of(site) / "runtime", "regions/in_pyodide.py")


@pytest.mark.parametrize("name", CHECKS)
def test_with_shapely(name):
    CHECKS[name]()


@pytest.mark.parametrize("name", CHECKS)
@pytest.mark.long
def test_with_wasm(name, in_pyodide):
    assert in_pyodide["checks"][name] == "passed"


@pytest.mark.long
def test_the_heap_stays_flat_through_successes_and_failures(in_pyodide):
    (kept_before, top_before), (kept_after, top_after) = in_pyodide["usage"]
    assert kept_before == kept_after == 0
    assert top_after - top_before < 16_384


@pytest.mark.long
def test_an_interrupt_anywhere_is_heard_and_leaves_nothing_behind(in_pyodide):
    assert len(in_pyodide["kept_after_interrupts"]) > 100
    assert set(in_pyodide["kept_after_interrupts"]) == {0}


@pytest.mark.long
def test_cover_needs_no_numpy(in_pyodide):
    assert in_pyodide["cover_shares"] == pytest.approx(1)
