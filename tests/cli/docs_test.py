"""Runs the ```console blocks of README.md and docs/, and compares what they print.

A page's commands run in order, under Bash, in a scratch folder that has ./decant and examples/.
Standard error counts as output. An expected line of only "..." stands for any lines.
"""

import os
import re
import subprocess
import textwrap

from harness import DECANT, ROOT, TIMEOUT, CommandTest

BLOCK = re.compile(r"^( *)```console\n(.*?)^\1```$", re.MULTILINE | re.DOTALL)
HEREDOC = re.compile(r"(?<!<)<<\s*['\"]?(\w+)")


def examples(page):
    """Yields each command with its output."""
    for _, block in BLOCK.findall(page):
        lines = textwrap.dedent(block).splitlines()
        while lines:
            assert lines[0].startswith("$ "), f"output with no command: {lines[0]}"
            typed = [lines.pop(0)[2:]]
            while typed[-1].endswith("\\"):
                typed.append(lines.pop(0))
            heredoc = HEREDOC.search("".join(typed))
            while heredoc and typed[-1] != heredoc[1]:
                typed.append(lines.pop(0))
            printed = []
            while lines and not lines[0].startswith("$ "):
                printed.append(lines.pop(0))
            yield "\n".join(typed), "\n".join(printed).rstrip("\n")


def matches(got, wanted):
    parts = (r"(?:.*\n)*?" if x == "..." else re.escape(x + "\n") for x in wanted.split("\n"))
    return re.fullmatch("".join(parts), got + "\n")


class Docs(CommandTest):
    def run_page(self, page):
        folder = self.folder / page.stem
        folder.mkdir()
        (folder / "decant").symlink_to(DECANT)
        (folder / "examples").symlink_to(ROOT / "examples")
        found = list(examples(page.read_text("utf-8")))
        for typed, wanted in found:
            with self.subTest(f"{page.name}: {typed}"):
                got = subprocess.run(
                    ["bash", "-c", typed],
                    stdin=subprocess.DEVNULL,
                    stdout=subprocess.PIPE,
                    stderr=subprocess.STDOUT,
                    encoding="utf-8",
                    cwd=folder,
                    env={**os.environ, "PATH": f"{folder}:{os.environ['PATH']}"},
                    timeout=TIMEOUT,
                ).stdout.rstrip("\n")
                if not matches(got, wanted):
                    self.assertEqual(got, wanted)
        return len(found)

    def test_console_examples(self):
        pages = [*ROOT.glob("README.md"), *sorted(ROOT.glob("docs/*.md"))]
        self.assertGreater(sum(map(self.run_page, pages)), 0)

    def test_every_option_is_documented(self):
        page = (ROOT / "docs/command-line.md").read_text("utf-8")
        for option in set(re.findall(r"--[a-z-]+", self.output("completion"))):
            self.assertRegex(page, rf"`[^`]*{option}\b")
