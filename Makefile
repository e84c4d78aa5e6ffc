PYTHON ?= python3
VENV := .venv
BIN := $(VENV)/bin
export VIRTUAL_ENV := $(abspath $(VENV))
export PATH := $(abspath $(BIN)):$(PATH)
# Zig links against an old C library, so that a Linux wheel runs on older systems too.
PORTABLE := $(if $(filter Linux,$(shell uname)),--zig --compatibility manylinux2014)

.PHONY: develop demo test lint bench wheel

develop: $(VENV)/ready
	maturin develop --release --quiet --extras notebook,rl

demo: develop
	python examples/demo.py

test: develop
	cargo test --quiet
	pytest --quiet

lint: develop
	cargo fmt --check
	cargo clippy --quiet --all-targets --features python -- -D warnings
	ruff check
	ruff format --check
	mypy
	python -m mypy.stubtest rollwise._core rollwise.blackjack

bench: develop $(BIN)/freebj
	python benchmarks/run.py $(ONLY)

wheel: $(VENV)/ready
	pip install --quiet --group wheel
	maturin build --release --sdist --out dist $(PORTABLE)

$(VENV)/ready: pyproject.toml
	test -d $(VENV) || $(PYTHON) -m venv $(VENV)
	$(BIN)/pip install --quiet "pip>=25.1"
	$(BIN)/pip install --quiet --group dev
	touch $@

$(BIN)/freebj: | $(VENV)/ready
	cargo install --quiet freebj --version 1.2.2 --root $(VENV)
