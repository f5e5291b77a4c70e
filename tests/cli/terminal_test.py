"""Colour, the progress line and Ctrl-C, on a pseudo-terminal."""

import json
import os
import pty
import re
import select
import signal
import subprocess

from harness import ENDLESS, ROOT, TIMEOUT, CommandTest, command, decant


class Terminal(CommandTest):
    def start(self, line, stdout=None, **environment):
        self.screen, terminal = pty.openpty()
        self.addCleanup(os.close, self.screen)
        process = subprocess.Popen(
            command(line),
            stdin=terminal,
            stdout=stdout or terminal,
            stderr=terminal,
            cwd=ROOT,
            env={**os.environ, "TERM": "xterm", "NO_COLOR": "", **environment},
        )
        os.close(terminal)
        self.addCleanup(process.communicate)
        self.addCleanup(process.kill)
        return process

    def read(self, until=None):
        """Reads the screen up to a pattern, or until the program ends."""
        seen = ""
        while not (until and re.search(until, seen)):
            self.assertTrue(select.select([self.screen], [], [], TIMEOUT)[0], seen)
            try:
                seen += os.read(self.screen, 1 << 16).decode().replace("\r\n", "\n")
            except OSError:
                self.assertIsNone(until, seen)
                break
        return seen

    def test_colour_adds_nothing_but_colour(self):
        self.start("jugs 3 5 --goal 4")
        coloured = self.read()
        self.assertIn("\x1b[", coloured)
        self.assertEqual(re.sub("\x1b\\[[0-9;]*m", "", coloured), self.output("jugs 3 5 --goal 4"))

    def test_no_colour_where_it_is_unwanted(self):
        for line, environment in [
            ("jugs 3 5 --goal 4", {"NO_COLOR": "1"}),
            ("jugs 3 5 --goal 4", {"TERM": "dumb"}),
            ("jugs 3 5 --goal 4 --json", {}),
        ]:
            self.start(line, **environment)
            self.assertEqual(self.read(), self.output(line))

    def test_progress_is_shown_and_ctrl_c_reports_the_depth(self):
        process = self.start(f"{ENDLESS} --json", stdout=subprocess.PIPE)
        self.read(until=r"\rdepth [1-9]\d*  \S+ states  \S+/s  \d+ MiB")
        process.send_signal(signal.SIGINT)
        process.send_signal(signal.SIGINT)  # as timeout(1) does
        self.assertTrue(self.read().endswith("\r\x1b[K"), "the line is not erased")
        answer = json.load(process.stdout)
        self.assertEqual(process.wait(TIMEOUT), 3)
        self.assertEqual((answer["result"], answer["limit"]), ("unknown", "interrupt"))
        self.assertGreater(answer["depth"], 0)

    def test_no_progress_without_a_terminal(self):
        done = decant(f"{ENDLESS} --time 1s")
        self.assertEqual((done.returncode, done.stderr), (3, ""))

    def test_a_sweep_prints_records_as_it_goes(self):
        process = self.start("stones --heaps 3 --total 3..40000 --goal empty --hardest")
        self.read(until="total 27 needs 6 moves")
        self.read(until=r"\[[# ]+\] +\d+%")
        process.send_signal(signal.SIGINT)
        self.assertRegex(self.read(), r"hardest start[\s\S]*interrupted")
        self.assertEqual(process.wait(TIMEOUT), 3)

    def test_ctrl_c_ends_a_wait_for_input(self):
        process = self.start("judge boj-2251")
        self.read(until="Ctrl-D")
        process.send_signal(signal.SIGINT)
        self.assertEqual(process.wait(TIMEOUT), -signal.SIGINT)
