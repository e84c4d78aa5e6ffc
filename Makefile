WINDOWS := $(filter Windows_NT,$(OS))
PYTHON ?= $(if $(WINDOWS),python,python3)
VENV := .venv
# Every tool is run by this path, so nothing depends on how a system treats PATH.
PY := $(VENV)/$(if $(WINDOWS),Scripts,bin)/python
INSTALL := $(PY) -m pip install --quiet
export VIRTUAL_ENV := $(abspath $(VENV))
# Zig links against an old C library, so that a Linux wheel runs on older systems too.
PORTABLE := $(if $(WINDOWS),,$(if $(filter Linux,$(shell uname)),--zig --compatibility manylinux2014))
export CARGO_ZIGBUILD_PYTHON_PATH := $(abspath $(PY))

under = $(foreach path,$(wildcard $1/*),$(path) $(call under,$(path)))
SOURCES := Cargo.toml Cargo.lock build.rs pyproject.toml README.md $(call under,src) \
	$(filter %.py %.pyi %.js %.css,$(call under,python))

.PHONY: wheel install demo test lint bench develop quick

wheel: dist/.built

install: wheel
	$(INSTALL) --force-reinstall --no-deps --no-index --find-links dist rollwise
	$(INSTALL) "rollwise[notebook,rl]"

demo: install
	$(PY) examples/demo.py

test: $(VENV)/tools install
	cargo test --quiet
	$(PY) -m pytest --quiet

lint: $(VENV)/tools install
	cargo fmt --check
	cargo clippy --quiet --all-targets --features python -- -D warnings
	$(PY) -m ruff check
	$(PY) -m ruff format --check
	$(PY) -m mypy
	$(PY) -m mypy.stubtest rollwise._core rollwise.blackjack

bench: $(VENV)/tools $(VENV)/peers install
	$(PY) benchmarks/run.py $(ONLY)

# The quick loop: a lightly optimised build that runs the Python files in place.
develop: $(VENV)/tools
	$(PY) -m maturin develop --quiet --extras notebook,rl

quick: develop
	$(PY) -m pytest --quiet $(ONLY)

dist/.built: $(VENV)/builder $(SOURCES)
	rm -rf dist
	$(PY) -m maturin build --release --locked --sdist --out dist $(PORTABLE)
	touch $@

$(VENV)/builder: pyproject.toml
	test -d $(VENV) || $(PYTHON) -m venv $(VENV)
	$(INSTALL) "pip>=25.1"
	$(INSTALL) --group wheel
	touch $@

$(VENV)/tools: $(VENV)/builder
	$(INSTALL) --group dev
	touch $@

$(VENV)/peers: | $(VENV)/builder
	cargo install --quiet freebj --version 1.2.2 --root $(VENV)
	touch $@
