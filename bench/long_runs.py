"""Searches that are short of memory, beside the same with all that they want."""

import sys
import tempfile

from race import HEADLINE
from timing import DECANT, Timing, chosen, print_header, print_row, time_once

HANOI = "run examples/hanoi.dec discs=16 --possible"
PLAN = "run examples/pancakes.dec n=11 --goal p==[0,2,10,4,7,5,1,8,6,9,3] --depth 13"
# Each workload, and the limits and DECANT_TUNING of each of its rows. WORK stands for a new folder.
RUNS = {
    "pancakes-12": ("run examples/pancakes.dec n=12", [("--memory 200M", "")]),
    "cayley-12": ("run bench/models/cayley.dec n=12", [("--memory 160M", "")]),
    "tiles-3x4": (HEADLINE["tiles-3x4"], [("--memory 44M --work WORK", ""), ("--work WORK", "")]),
    "stones-4": (HEADLINE["stones-4"], [("--memory 28M --work WORK", "")]),
    "hanoi-16": (
        HANOI,
        [
            ("--memory 100M", ""),
            ("--memory 50M --work WORK", ""),
            ("--memory 50M --work WORK", "last_levels=0"),
        ],
    ),
    "pancake-plan": (PLAN, [("--memory 70M", ""), ("--memory 70M", "depth_residues=0")]),
}


def time_with(words: str, tuning: str) -> Timing:
    with tempfile.TemporaryDirectory() as folder:
        options = [folder if word == "WORK" else word for word in words.split()]
        setting = ",".join(filter(None, ["estimates=0", tuning]))
        return time_once(["env", f"DECANT_TUNING={setting}", DECANT, *options, "--threads", "1"])


def time_long_runs(prefixes: tuple[str, ...]) -> None:
    print_header("Workload", "Limits", "No limit, s", "MB", "Limited, s", "MB", "Ratio")
    for name, (words, rows) in chosen(RUNS, prefixes):
        free = time_with(words, "")
        for limits, tuning in rows:
            held = time_with(f"{words} {limits}", tuning)
            if free.output != held.output:
                sys.exit(f"{name}: {free.output} with no limit, but {held.output} with {limits}")
            cells = (f"{run.seconds:.2f} | {run.megabytes:.0f}" for run in (free, held))
            print_row(name, f"{limits} {tuning}", *cells, f"{held.seconds / free.seconds:.2f}")
