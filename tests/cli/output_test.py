"""Pipes, full disks and picture files."""

import os
import resource
import select
import signal
import subprocess
import time
from xml.etree import ElementTree

from harness import ENDLESS, TIMEOUT, CommandTest, command, decant

CLASSIC = "jugs 3 5 --goal 4"


def cap_file_size():
    resource.setrlimit(resource.RLIMIT_FSIZE, (100, 100))


class Output(CommandTest):
    def test_a_closed_pipe_ends_quietly(self):
        line = "jugs 999999 1000000 --goal 500000 --steps all"
        # Without restore_signals the child inherits Python's choice to ignore SIGPIPE.
        for restore in [True, False]:
            with subprocess.Popen(
                command(line),
                stdout=subprocess.PIPE,
                stderr=subprocess.PIPE,
                restore_signals=restore,
            ) as process:
                self.assertIn(b"moves", process.stdout.readline())
                process.stdout.close()
                self.assertEqual(process.stderr.read(), b"")
                self.assertEqual(process.wait(TIMEOUT), -signal.SIGPIPE)

    def test_a_full_standard_output_is_an_error(self):
        for line in [CLASSIC, f"{CLASSIC} --json", "judge", "--help", "generate stones"]:
            with self.subTest(line), open("/dev/full", "w") as full:
                done = decant(line, stdout=full)
                self.assertEqual(done.returncode, 2)
                self.assertIn("cannot write standard output", done.stderr)

    def test_explanations_go_to_standard_error(self):
        done = decant("jugs 3 5 7 --explore --explain")
        self.assertEqual(done.stdout, self.output("jugs 3 5 7 --explore"))
        self.assertIn("states", done.stderr)

    def test_a_judge_stopped_by_a_limit_prints_no_answer(self):
        done = decant("judge timus-1437 --method search --memory 1K", "255 254 253")
        self.assertEqual((done.returncode, done.stdout), (3, ""))
        self.assertIn("memory", done.stderr)

    def test_pictures_leave_the_answer_as_it_is(self):
        svg, dot = self.folder / "a.svg", self.folder / "a.dot"
        for line in [CLASSIC, "jugs 3 5 7", "jugs 3 5 --levels --json", "stones 10 15 35 --json"]:
            self.assertEqual(self.output(f"{line} --svg {svg} --dot {dot}"), self.output(line))
            self.assertTrue(ElementTree.parse(svg).getroot().tag.endswith("svg"))
            self.assertIn("digraph", dot.read_text())
            self.assertEqual(self.output(f"{line.replace('--json', '')} --dot -"), dot.read_text())

    def test_an_unwritable_picture_is_an_error(self):
        self.assert_refused(f"{CLASSIC} --svg {self.folder}/missing/a.svg", "missing/a.svg")
        self.assert_refused(f"{CLASSIC} --svg {self.folder}", "directory")
        self.assert_refused(f"{CLASSIC} --svg ''", "cannot write")
        self.assert_refused(f"{CLASSIC} --dot /dev/full", "/dev/full", "space")

    def test_a_failure_leaves_the_old_picture(self):
        old = self.folder / "old.svg"
        old.write_text("old")
        self.assert_refused(f"{CLASSIC} --svg {old}", "old.svg", preexec_fn=cap_file_size)
        self.assert_refused(f"jugs 97 98 99 --svg {old} --dot {self.folder}/big.dot", "states")
        self.assertEqual(old.read_text(), "old")
        self.assertEqual(list(self.folder.iterdir()), [old])

    def test_a_large_graph_is_refused_before_the_search(self):
        self.assert_refused(f"{ENDLESS} --dot -", "2,000 states")

    def test_a_picture_never_replaces_an_input(self):
        rules, data = self.folder / "rules.dec", self.folder / "data.txt"
        rules.write_text("var x: 0..1 = 0\nmove up { x = 1 }\n")
        data.write_text("5 17\n")
        self.assert_refused(f"run {rules} --svg {self.folder}/./rules.dec", "overwrite")
        for line in [
            f"{CLASSIC} --check {data}",
            f"run problems/boj-1697.dec --input {data}",
            f"run examples/maze.dec g=@{data}",
        ]:
            self.assert_refused(f"{line} --svg {data}", "overwrite")
        self.assertIn("overwrite", self.shell('"$@" --check - --svg data.txt <data.txt').stderr)
        self.assertEqual(data.read_text(), "5 17\n")
        self.assertIn("digraph", self.output("run - --dot -", rules.read_text()))

    def test_a_picture_is_added_to_a_redirected_stream(self):
        log = self.folder / "log"
        for stream in ["stdout", "stderr"]:
            log.write_text("old\n")
            with self.subTest(stream), log.open("a") as opened:
                decant(f"{CLASSIC} --dot /dev/{stream}", **{stream: opened})
                self.assertEqual(log.read_text(), "old\n" + self.output(f"{CLASSIC} --dot -"))

    def test_a_picture_keeps_its_link_and_its_mode(self):
        target, link = self.folder / "target.svg", self.folder / "link.svg"
        link.symlink_to(target.name)
        self.output(f"{CLASSIC} --dot {link}")
        target.chmod(0o660)
        self.output(f"{CLASSIC} --svg {link}")
        self.assertTrue(link.is_symlink())
        self.assertIn("<svg", target.read_text())
        self.assertEqual(target.stat().st_mode & 0o777, 0o660)

    def shell(self, script, *before):
        """Runs a script in the scratch folder, with the command for CLASSIC as its $@."""
        words = [*before, "sh", "-c", script, "sh", *command(CLASSIC)]
        return subprocess.run(words, cwd=self.folder, capture_output=True, text=True)

    def test_a_picture_is_added_to_any_open_descriptor(self):
        graph = self.output(f"{CLASSIC} --dot -")
        (self.folder / "link").symlink_to("/dev/fd/3")
        for name in ["/dev/fd/3", "/proc/self/fd/3", "link"]:
            done = self.shell(f'echo old >log; "$@" --dot {name} 3>>log')
            self.assertEqual((self.folder / "log").read_text(), "old\n" + graph, done.stderr)
        for redirection in ["3<log", "3>&-"]:
            self.assertEqual(self.shell(f'"$@" --dot /dev/fd/3 {redirection}').returncode, 2)
        self.assertEqual((self.folder / "log").read_text(), "old\n" + graph)

    def test_a_stale_draft_is_passed_over(self):
        done = self.shell('echo stale >.decant-$$-0.tmp; exec "$@" --dot a.dot')
        self.assertIn("digraph", (self.folder / "a.dot").read_text(), done.stderr)
        self.assertEqual([path.read_text() for path in self.folder.glob(".dec*")], ["stale\n"])

    def test_a_mounted_file_is_written_in_place(self):
        mount, alone = "touch real a.dot && mount --bind real a.dot", ["unshare", "-rm"]
        if self.shell(mount, *alone).returncode != 0:
            self.skipTest("this system allows no private mounts")
        done = self.shell(f'{mount} && "$@" --dot a.dot', *alone)
        self.assertIn("digraph", (self.folder / "real").read_text(), done.stderr)

    def test_pipes_that_do_not_block_lose_nothing(self):
        line = "run - --steps all"
        rules = "var x: 0..50000 = 0\nmove up { require x < 50000; x += 1 }\ngoal x == 50000\n"
        (its_input, ours), (reader, its_output) = os.pipe(), os.pipe()
        os.set_blocking(its_input, False)
        os.set_blocking(its_output, False)
        process = subprocess.Popen(command(line), stdin=its_input, stdout=its_output)
        time.sleep(0.2)  # so that it finds its input empty
        os.write(ours, rules.encode())
        os.close(ours)
        while process.poll() is None and select.select([], [its_output], [], 0)[1]:
            time.sleep(0.01)  # until its output is full
        os.close(its_input)
        os.close(its_output)
        with open(reader) as output:
            self.assertEqual(output.read(), self.output(line, rules))
        self.assertEqual(process.wait(TIMEOUT), 0)
