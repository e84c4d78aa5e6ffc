"""Imports point one way, as docs/architecture.md describes, and never go round in a circle."""

import ast
import graphlib
import itertools
import re
from pathlib import Path

import pytest

from core.support import run_python

ROOT = Path(__file__).parent.parent
PYTHON_LAYERS = [
    {"_core", "_errors", "_extras", "_hook"},
    {"results", "blackjack"},
    {"__init__"},
    {"rendering"},
    {"play"},
    {"cli", "widgets", "envs"},
    {"__main__"},
]
RUST_FOLDERS = [
    "base",
    *(f"dice/{job}" for job in ["roll", "rules", "game", "solve", "analysis", "sim"]),
    "blackjack",
]


def python_imports():
    """What each module imports from the package when it runs, lazily or not."""
    package = ROOT / "python"
    paths = {
        ".".join(path.relative_to(package).with_suffix("").parts).removesuffix(".__init__"): path
        for path in package.rglob("*.py")
    }

    def imported(node):
        if isinstance(node, ast.Import):
            yield from (alias.name for alias in node.names)
        elif isinstance(node, ast.ImportFrom):
            for name in (f"{node.module}.{alias.name}" for alias in node.names):
                yield name if name in {*paths, "rollwise._core"} else node.module
        elif not (isinstance(node, ast.If) and ast.unparse(node.test) == "TYPE_CHECKING"):
            for child in ast.iter_child_nodes(node):
                yield from imported(child)

    return {
        module: {name for name in imported(ast.parse(path.read_bytes())) if name in paths}
        for module, path in paths.items()
    }


def test_python_imports_follow_the_layers():
    def part(module):
        return f"{module}.__init__".split(".")[1]

    rank = {name: rank for rank, layer in enumerate(PYTHON_LAYERS) for name in layer}
    imports = python_imports()
    assert not [
        (module, name)
        for module, names in imports.items()
        for name in names
        if rank[part(name)] > rank[part(module)]
    ]
    graphlib.TopologicalSorter(imports).prepare()


@pytest.mark.parametrize("root", ["", "python/"], ids=["core", "bindings"])
def test_rust_folders_use_only_those_before_them(root):
    for place, folder in enumerate(RUST_FOLDERS):
        later = "|".join(f"{root}{name}".replace("/", "::") for name in RUST_FOLDERS[place + 1 :])
        home = ROOT / "src" / root / folder
        for path in [*home.rglob("*.rs"), *home.parent.glob(f"{home.name}.rs")]:
            code = path.read_text("utf-8").split("#[cfg(test)]\nmod tests {")[0]
            assert not (later and re.search(rf"crate::({later})\b", code)), path


def test_no_files_of_the_bindings_use_each_other():
    paths = (ROOT / "src/python").rglob("*.rs")
    files = {path.relative_to(ROOT / "src").with_suffix("").parts: path for path in paths}

    def used(file):
        code = files[file].read_text("utf-8")
        for start, rest in re.findall(r"use (crate|super)::([\w:]+)", code):
            folder = file[: -2 if file[-1] == "mod" else -1] if start == "super" else ()
            parts = (*folder, *rest.split("::"))
            found = (parts[:n] + end for n in range(len(parts), 0, -1) for end in [(), ("mod",)])
            yield from itertools.islice(filter(files.__contains__, found), 1)

    graphlib.TopologicalSorter({file: set(used(file)) for file in files}).prepare()


def test_the_bindings_know_only_the_exceptions_and_the_hook():
    code = "".join(path.read_text("utf-8") for path in (ROOT / "src/python").rglob("*.rs"))
    named = re.findall(r'(?:import(?:_exception!)?\((?:py, )?|&str = )"?(rollwise[\w.]*)', code)
    assert set(named) == {"rollwise._errors", "rollwise._hook"}


def test_the_package_loads_nothing_heavy_to_solve_a_game():
    code = """
        import sys
        rw.Solver(rw.YACHT).best(rw.Position(rw.YACHT, dice=[1, 1, 6, 6, 6]))
        print({"numpy", "rich", "dataclasses", "rollwise.rendering"} & sys.modules.keys())
    """
    assert run_python(code) == "set()"
