"""The `decant` command, which is a program of its own inside the package."""

import os
import sys
from pathlib import Path


def main() -> None:
    os.execv(Path(__file__).with_name("bin") / "decant", ["decant", *sys.argv[1:]])


if __name__ == "__main__":
    main()
