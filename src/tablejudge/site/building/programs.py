"""Run Node, npm and pip, and put their failures briefly."""

import re
import shutil
import subprocess
from collections.abc import Sequence
from pathlib import Path

from tablejudge.errors import BadInput


def from_node_js(name: str) -> str:
    """Where `node` or `npm` is."""
    path = shutil.which(name)
    if path is None:
        mend = "Install Node.js 20 or later, with npm, and try again."
        raise BadInput("bad-file", f"Building the site needs {name}, which was not found. {mend}")
    return path


def run(command: Sequence[str], folder: Path, failure: str, mend: str) -> None:
    done = subprocess.run(
        command, cwd=folder, stdin=subprocess.DEVNULL, capture_output=True, errors="replace"
    )
    if done.returncode:
        lines = done.stderr.strip().splitlines() or [f"exit status {done.returncode}"]
        reason = next((line for line in lines if re.search(r"(?i)error:? ", line)), lines[-1])
        raise BadInput("bad-file", f"{failure} ({reason.strip()[:120]}). {mend}")
