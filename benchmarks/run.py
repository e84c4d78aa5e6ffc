"""Runs all benchmarks, or those named as arguments, and prints Markdown tables.

Each benchmark is a module here whose `rows()` yields `harness.Row`s.
"""

import importlib
import os
import sys
from pathlib import Path

ONLY_IF_NAMED = {"earlier", "scandinavian", "winning"}


def main() -> None:
    # Peers get one thread, as we do. rollwise itself takes `threads=` instead.
    os.environ["RAYON_NUM_THREADS"] = "1"
    modules = {path.stem for path in Path(__file__).parent.glob("*.py")} - {"harness", "run"}
    for name in sys.argv[1:] or sorted(modules - ONLY_IF_NAMED):
        print(f"\n## {name.replace('_', ' ').capitalize()}\n")
        print("| work | rollwise | compared with | speed-up | notes |")
        print("| --- | --- | --- | --- | --- |")
        for row in importlib.import_module(name).rows():
            print(row, flush=True)


if __name__ == "__main__":
    main()
