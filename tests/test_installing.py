"""Nothing is required on a machine for which it has no wheel, if tablejudge can do without it."""

import tomllib
from pathlib import Path

import pytest
from packaging.requirements import Requirement

PROJECT = tomllib.loads((Path(__file__).parents[1] / "pyproject.toml").read_text("utf-8"))
NUMBA = next(r for r in map(Requirement, PROJECT["project"]["dependencies"]) if r.name == "numba")


@pytest.mark.parametrize(
    ("system", "machine", "python", "has_wheel"),
    [
        ("linux", "x86_64", "3.11", True),
        ("linux", "aarch64", "3.13", True),
        ("linux", "armv7l", "3.11", False),
        ("linux", "i686", "3.13", False),
        ("darwin", "arm64", "3.13", True),
        ("darwin", "x86_64", "3.13", False),
        ("win32", "AMD64", "3.11", True),
        ("win32", "x86", "3.13", False),
        ("win32", "ARM64", "3.13", True),
        ("win32", "ARM64", "3.11", False),
    ],
)
def test_numba_is_required_only_where_it_has_a_wheel(system, machine, python, has_wheel):
    place = {"sys_platform": system, "platform_machine": machine, "python_version": python}
    assert NUMBA.marker.evaluate(place) == has_wheel
