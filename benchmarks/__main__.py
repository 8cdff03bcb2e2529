"""Run the benchmarks and print their figures as Markdown: `python -m benchmarks [NAME...]`."""

import os
import platform
import sys
from importlib import import_module
from pathlib import Path

import tablejudge

# `compare` goes first: a child process counts its parent's memory as its own.
NAMES = (
    "compare",
    "sight",
    "shortcuts",
    "routes",
    "hard_cases",
    "view",
    "playing",
    "sizes",
    "drag",
    "site",
    "photos",
    "compiling",
)


def processor() -> str:
    facts = Path("/proc/cpuinfo")
    lines = facts.read_text().splitlines() if facts.exists() else []
    names = [line.partition(":")[2].strip() for line in lines if line.startswith("model name")]
    return names[0] if names else platform.processor()


def main(names: list[str]) -> None:
    if unknown := set(names) - set(NAMES):
        sys.exit(f"There is no benchmark called {unknown.pop()}. Choose from: {', '.join(NAMES)}.")
    print(f"{processor()}, {os.cpu_count()} cores, Python {platform.python_version()}")
    tablejudge.warm_up()
    for name in names or NAMES:
        print(f"\n## {name}\n")
        for line in import_module(f"benchmarks.{name}").run():
            print(line, flush=True)


if __name__ == "__main__":
    main(sys.argv[1:])
