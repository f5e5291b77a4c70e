"""Timing whole processes, and printing the tables."""

import os
import shlex
import subprocess
import sys
import time
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import NamedTuple, TypeVar

ROOT = Path(__file__).resolve().parent.parent
DECANT = str(ROOT / "build/decant")
BY_HAND = str(ROOT / "build/bench/by_hand")

Row = TypeVar("Row")


class Timing(NamedTuple):
    seconds: float
    megabytes: float
    output: str


def time_once(
    command: Sequence[str], folder: Path = ROOT, given: Path = Path(os.devnull), status: int = 0
) -> Timing:
    """A child's peak memory starts from this process's, so only the end of its output is kept."""
    begun = time.perf_counter()
    with (
        given.open() as text,
        subprocess.Popen(command, stdin=text, stdout=subprocess.PIPE, cwd=folder) as process,
    ):
        assert process.stdout
        output = b""
        while chunk := process.stdout.read(1 << 20):
            output = chunk
        _, ending, usage = os.wait4(process.pid, 0)
        seconds = time.perf_counter() - begun
        process.returncode = os.waitstatus_to_exitcode(ending)
    if process.returncode != status:
        sys.exit(f"failed: {shlex.join(command)}")
    return Timing(seconds, usage.ru_maxrss / 1024, output.decode())


def time_turn_about(
    commands: Sequence[Sequence[str]], runs: int, given: Path = Path(os.devnull)
) -> list[Timing]:
    """The fastest run of each command. Taking turns spreads a machine's noise over all of them."""
    rounds = [[time_once(command, given=given) for command in commands] for _ in range(runs)]
    return [min(timings) for timings in zip(*rounds, strict=True)]


def chosen(rows: Mapping[str, Row], prefixes: tuple[str, ...]) -> list[tuple[str, Row]]:
    """The rows whose names begin with one of the prefixes, or all if there is no prefix."""
    found = [(name, row) for name, row in rows.items() if name.startswith(prefixes or "")]
    return found or sys.exit(f"no row begins so; the rows are {'; '.join(rows)}")


def print_row(*cells: object) -> None:
    print("| " + " | ".join(map(str, cells)) + " |", flush=True)


def print_header(*titles: str) -> None:
    print()
    print_row(*titles)
    print("|---" + "|--:" * (len(titles) - 1) + "|")
