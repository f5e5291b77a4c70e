"""Runs the command under test, which is $DECANT or else build/decant."""

import json
import os
import shlex
import subprocess
import tempfile
import unittest
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
DECANT = Path(os.environ.get("DECANT", ROOT / "build/decant")).resolve()
TIMEOUT = 300  # seconds; only there to end a hang

# A search that does not end by itself.
ENDLESS = "run examples/hanoi.dec discs=30 --memory 4G"


def command(line):
    return [DECANT, *shlex.split(line)]


def decant(line, stdin="", **options):
    options = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, **options}
    return subprocess.run(
        command(line), input=stdin, encoding="utf-8", cwd=ROOT, timeout=TIMEOUT, **options
    )


class CommandTest(unittest.TestCase):
    maxDiff = None

    def setUp(self):
        scratch = tempfile.TemporaryDirectory()
        self.addCleanup(scratch.cleanup)
        self.folder = Path(scratch.name)

    def output(self, line, stdin="", code=0):
        done = decant(line, stdin)
        self.assertEqual(done.returncode, code, done.stderr)
        return done.stdout

    def answer(self, line, stdin="", code=0):
        return json.loads(self.output(f"--json {line}", stdin, code))

    def assert_refused(self, line, *words, **options):
        done = decant(line, **options)
        self.assertEqual((done.returncode, done.stdout), (2, ""), done.stderr)
        for word in words:
            self.assertIn(word, done.stderr)
