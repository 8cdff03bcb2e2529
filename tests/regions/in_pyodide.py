"""Runs inside Pyodide, and prints what `test_back_ends.py` judges."""

import json
import sys
import traceback
from itertools import count
from pathlib import Path

import geos_wasm

import tablejudge

checks = {"__name__": "region_checks"}
exec(Path("/tests/support/region_checks.py").read_text(), checks)  # The site has no runpy.
CHECKS = checks["CHECKS"]


def outcome(check):
    try:
        check()
    except Exception:
        return traceback.format_exc()
    return "passed"


def usage_after(rounds):
    slow = "many_corners", "loose_ends", "their_error", "shrinking"
    for check in [check for name, check in CHECKS.items() if not name.endswith(slow)] * rounds:
        check()
    return list(geos_wasm.usage())


def is_interrupted(work, after):
    """Raise KeyboardInterrupt at the back end's instruction of that number, if it gets so far."""
    steps = count()

    def trace(frame, event, _):
        if not frame.f_code.co_filename.endswith("with_wasm.py"):
            return None
        frame.f_trace_opcodes = True
        if event == "opcode" and next(steps) == after:
            raise KeyboardInterrupt
        return trace

    sys.settrace(trace)
    try:
        work()
    except KeyboardInterrupt:
        return True
    finally:
        sys.settrace(None)
    assert next(steps) <= after, "an interrupt was lost"
    return False


def some_of_everything():
    cells = checks["cells_between"]([((0, 0), (4, 0)), ((4, 0), (0, 3)), ((0, 3), (0, 0))])
    assert cells[0].meets(cells[0] - cells[0].boundary)


def kept_after_interrupts():
    for after in count():
        if not is_interrupted(some_of_everything, after):
            return
        yield geos_wasm.usage()[0]


found = {
    "checks": {name: outcome(check) for name, check in CHECKS.items()},
    "usage": [usage_after(5), usage_after(100)],
    "kept_after_interrupts": list(kept_after_interrupts()),
    "cover_shares": sum(
        tablejudge.cover(tablejudge.example("example-a"), "boomboat", 300).shares.values()
    ),
}
print(json.dumps(found))
