"""Uses decant from outside the checkout in each way that docs/library.md offers.

It needs a finished build in build/, and compiles the library once more, so CI runs it and ./test
does not: python3 tests/package/package_test.py
"""

import os
import re
import shutil
import subprocess
import tempfile
import unittest
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
BUILD = ROOT / "build"
JOBS = os.environ.get("CMAKE_BUILD_PARALLEL_LEVEL", os.cpu_count())
FOUNDING = {"boj-2251": "8 9 10", "boj-14867": "3 7 3 2", "boj-12886": "10 15 35"}
ANSWERS = "1 2 8 9 10\n9\n1\n"
EXAMPLE = re.compile(r"```cpp\n(.*?)```\n\s*```text\n(.*?)```", re.DOTALL)


class Package(unittest.TestCase):
    def setUp(self):
        scratch = tempfile.TemporaryDirectory()
        self.addCleanup(scratch.cleanup)
        self.folder = Path(scratch.name)
        self.source = shutil.copytree(Path(__file__).with_name("consumer"), self.folder / "source")

    def call(self, *words, stdin=""):
        done = subprocess.run(
            list(map(str, words)), input=stdin, capture_output=True, text=True, cwd=self.folder
        )
        self.assertEqual(done.returncode, 0, done.stdout + done.stderr)
        return done.stdout

    def configure(self, how, *options):
        self.call("cmake", "-S", "source", "-B", how, "-G", "Ninja", f"-DHOW={how}", *options)

    def build_and_solve(self, how):
        self.call("cmake", "--build", how, "--parallel", JOBS)
        self.assertEqual(self.call(f"{how}/founding"), ANSWERS * 2)

    def check_prefix(self, prefix):
        decant = prefix / "bin/decant"
        answers = (self.call(decant, "judge", name, stdin=text) for name, text in FOUNDING.items())
        self.assertEqual("".join(answers), ANSWERS)
        example = prefix / "share/decant/examples/wolf-goat-cabbage.dec"
        self.assertIn("7 moves", self.call(decant, "run", example))
        self.assertIn(".TH DECANT 1", (prefix / "share/man/man1/decant.1").read_text())
        self.call("bash", "-n", prefix / "share/bash-completion/completions/decant")

    def test_install_and_the_documented_examples(self):
        self.call("cmake", "--install", BUILD, "--prefix", "installed")
        prefix = (self.folder / "installed").rename(self.folder / "moved")
        self.check_prefix(prefix)

        page = (ROOT / "docs/library.md").read_text("utf-8")
        examples = EXAMPLE.findall(page)
        self.assertEqual(len(examples), page.count("```cpp"), "an example shows no output")
        self.assertTrue(examples)
        for number, (code, _) in enumerate(examples):
            (self.source / f"example{number}.cpp").write_text(code, "utf-8")
        # A later fmt comes first on the path, and must be passed over.
        later = prefix / "lib/cmake/fmt"
        later.mkdir()
        (later / "fmt-config.cmake").write_text('message(FATAL_ERROR "this fmt cannot be linked")')
        (self.folder / "version.cmake").write_text(
            "include(CMakePackageConfigHelpers)\n"
            f"write_basic_package_version_file({later}/fmt-config-version.cmake"
            " VERSION 99.0.0 COMPATIBILITY AnyNewerVersion ARCH_INDEPENDENT)"
        )
        self.call("cmake", "-P", "version.cmake")
        self.configure("find_package", f"-DCMAKE_PREFIX_PATH={prefix}")
        self.build_and_solve("find_package")
        for number, (_, output) in enumerate(examples):
            self.assertEqual(self.call(f"find_package/example{number}"), output)

    def test_debian_package(self):
        self.call("cpack", "--config", BUILD / "CPackConfig.cmake", "-B", self.folder)
        (package,) = self.folder.glob("decant_*.deb")
        self.assertIn("libfmt", self.call("dpkg-deb", "--field", package, "Depends"))
        self.call("dpkg-deb", "--extract", package, "root")
        self.check_prefix(self.folder / "root/usr")

    def test_as_part_of_another_project(self):
        quick = ["-DCMAKE_UNITY_BUILD=ON", "-DDECANT_ONE_SIMD_TARGET=ON"]
        for how in ["add_subdirectory", "FetchContent"]:
            self.configure(how, f"-DDECANT_SOURCE={ROOT}", *quick)
            self.assertIn("Total Tests: 0", self.call("ctest", "--test-dir", how, "-N"))
            steps = self.call("ninja", "-C", how, "-t", "commands")
            self.assertNotIn(f"{ROOT}/tests", steps)
            self.assertNotIn(f"{ROOT}/cli", steps)
        # FetchContent ends in add_subdirectory, so one build tries both.
        self.build_and_solve("FetchContent")


if __name__ == "__main__":
    unittest.main()
