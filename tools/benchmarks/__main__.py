"""`make bench`, or `make bench PARTS="solvers web"` for some of it."""

import argparse
import importlib

PARTS = ["controls", "run_all", "memory", "solvers", "own_data", "marking", "web"]

parser = argparse.ArgumentParser(prog="make bench", description=__doc__)
parser.add_argument("parts", nargs="*", help=f"any of {', '.join(PARTS)}; all by default")
parts = parser.parse_args().parts or PARTS
for unknown in set(parts) - set(PARTS):
    parser.error(f"there is no part {unknown!r}; choose from {', '.join(PARTS)}")
for part in parts:
    module = importlib.import_module(f"tools.benchmarks.{part}")
    print(f"\n== {part}: {module.__doc__.splitlines()[0]}\n", flush=True)
    module.main()
