"""Runs the examples in every docstring, those of the Rust classes included.

doctest's own finder would skip classes whose `__module__` is not where they are defined.
"""

import doctest
import importlib
import inspect
import pkgutil

import pytest

import rollwise as rw

MODULES = {"rollwise": rw} | {
    found.name: importlib.import_module(found.name)
    for found in pkgutil.walk_packages(rw.__path__, "rollwise.")
    if not found.name.endswith("__main__")
}


def documented(name, thing):
    """The name and docstring of a module or class, and of all that it defines."""
    yield name, thing.__doc__
    if inspect.ismodule(thing):
        for member in vars(thing).values():
            home = getattr(member, "__module__", None) or ""
            if home.startswith("rollwise") and hasattr(member, "__qualname__"):
                yield from documented(f"{home}.{member.__qualname__}", member)
    elif inspect.isclass(thing):
        for attribute in vars(thing):
            yield f"{name}.{attribute}", getattr(thing, attribute, None).__doc__


def examples():
    found = {}
    for module in MODULES.items():
        for name, text in documented(*module):
            if isinstance(text, str) and ">>> " in text:
                found.setdefault(text, name)
    return {name: text for text, name in found.items()}


EXAMPLES = examples()


def test_every_kind_of_docstring_is_found():
    kinds = ["rollwise", "rollwise.Dice", "rollwise.Game", "rollwise.Rules.preset"]
    assert {*kinds, "rollwise.Rules.score"} <= EXAMPLES.keys()


@pytest.mark.parametrize("name", EXAMPLES)
def test_examples(name, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    home = max((module for module in MODULES if f"{name}.".startswith(f"{module}.")), key=len)
    names = vars(MODULES[home]) | {"rw": rw, "bj": MODULES["rollwise.blackjack"]}
    test = doctest.DocTestParser().get_doctest(EXAMPLES[name], names, name, None, None)
    flags = doctest.ELLIPSIS | doctest.NORMALIZE_WHITESPACE
    report = []
    results = doctest.DocTestRunner(verbose=False, optionflags=flags).run(test, out=report.append)
    assert not results.failed, "".join(report)
