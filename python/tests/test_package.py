import doctest
import re
import subprocess
from pathlib import Path

import decant

ROOT = Path(__file__).parents[2]
PACKAGE = Path(decant.__file__).parent


def test_the_examples_in_the_docs(monkeypatch):
    monkeypatch.chdir(ROOT)
    runner = doctest.DocTestRunner()
    for page in [ROOT / "README.md", *ROOT.glob("docs/*.md")]:
        blocks = re.findall(r"```pycon\n(.*?)```", page.read_text(), re.DOTALL)
        runner.run(doctest.DocTestParser().get_doctest("\n".join(blocks), {}, page.name, None, 0))
    assert runner.tries > 0 and runner.failures == 0
    assert doctest.testmod(decant).failed == 0


def test_only_the_compilers_runtime_comes_from_outside_the_package():
    runtime = re.compile(r"lib(c|m|dl|pthread|gcc_s|stdc\+\+)\.so")
    for binary in [*PACKAGE.glob("_core*.so"), PACKAGE / "bin/decant"]:
        linked = re.findall(r"(\S+) => (\S+)", subprocess.check_output(["ldd", binary], text=True))
        assert linked
        for name, path in linked:
            assert runtime.match(name) or Path(path).resolve().is_relative_to(PACKAGE.resolve())


def test_types_are_shipped():
    assert (PACKAGE / "py.typed").exists() and (PACKAGE / "_core.pyi").exists()
