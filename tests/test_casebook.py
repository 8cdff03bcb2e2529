from pathlib import Path

import pytest

from tablejudge.questions.cases import read_cases, run_case

CASES = [
    pytest.param(case, id=f"{path.stem}/{case.name}")
    for path in sorted((Path(__file__).parents[1] / "casebook").glob("*.yaml"))
    for case in read_cases(path)
]


@pytest.mark.parametrize("case", CASES)
def test_case_holds(case):
    assert run_case(case).differences == ()
