"""decant beside Rumur, SPIN and Python, on one instance. Compile time is left out."""

import re
import subprocess
import sys
import tempfile
from pathlib import Path

from timing import BY_HAND, DECANT, ROOT, print_header, print_row, time_once

CAPACITIES = ["53", "71", "89", "101"]
RIVALS = ROOT / "bench/rivals"
CC = ["gcc", "-O3", "-march=native", "-w"]
BUILD_STEPS = [
    ["rumur", "--deadlock-detection", "off", "--output", "rumur.c", str(RIVALS / "jugs.m")],
    [*CC, "-std=c11", "rumur.c", "-o", "rumur", "-lpthread", "-latomic"],
    ["spin", "-a", str(RIVALS / "jugs.pml")],
    [*CC, "-DBFS", "-DSAFETY", "-DNOREDUCE", "pan.c", "-o", "pan"],
]
# With where each one prints its count of states.
TOOLS = {
    "By hand": ([BY_HAND, "rivals"], r"(\d+) "),
    "decant": ([DECANT, "jugs", *CAPACITIES, "--method", "search", "--json"], r'"states": ?(\d+)'),
    "Rumur": (["./rumur"], r"(\d+) states, \d+ rules fired in"),
    "SPIN": (["./pan"], r"(\d+) states, stored"),
    "Python": ([sys.executable, str(RIVALS / "jugs.py"), *CAPACITIES], r"(\d+)"),
}


def compare_general_tools() -> None:
    with tempfile.TemporaryDirectory() as folder:
        for step in BUILD_STEPS:
            subprocess.run(step, cwd=folder, check=True, stdout=sys.stderr)
        print_header("Tool", "States", "Seconds", "MB")
        for name, (command, pattern) in TOOLS.items():
            timing = time_once(command, Path(folder))
            states = int(re.findall(pattern, timing.output)[-1])
            print_row(name, f"{states:,}", f"{timing.seconds:.2f}", f"{timing.megabytes:.0f}")
