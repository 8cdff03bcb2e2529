"""One question on a new table, in a process of its own, here or at the first release."""

import io
import json
import os
import subprocess
import sys
import tarfile
import tempfile
from collections.abc import Sequence
from functools import cache
from pathlib import Path
from typing import Any, NamedTuple

ROOT, RELEASE = Path(__file__).parents[1], "c02cb29"


class Cost(NamedTuple):
    seconds: float
    megabytes: float
    answer: dict[str, Any]


@cache
def _unpacked() -> tempfile.TemporaryDirectory:
    folder = tempfile.TemporaryDirectory()
    packed = subprocess.check_output(["git", "archive", RELEASE, "src"], cwd=ROOT)
    with tarfile.open(fileobj=io.BytesIO(packed)) as archive:
        archive.extractall(folder.name, filter="data")
    return folder


def environment(release: bool) -> dict[str, str]:
    return os.environ | {"PYTHONPATH": str(Path(_unpacked().name if release else ROOT) / "src")}


def cost(
    table: dict,
    question: dict,
    fields: Sequence[str] = ("reasons",),
    *,
    compiled: bool = False,
    release: bool = False,
) -> Cost:
    """Processor time to answer and read `fields`, the peak memory, and those fields."""
    job = {"table": table, "question": question, "fields": fields, "compiled": compiled}
    command = [sys.executable, "-P", str(ROOT / "benchmarks/asker.py")]
    said = subprocess.check_output(
        command, input=json.dumps(job).encode(), env=environment(release)
    )
    return Cost(*json.loads(said))
