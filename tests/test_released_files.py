"""Files and pickles that a released version wrote open whole. Never regenerate `data/v1`."""

import json
import pickle
from pathlib import Path

import pytest

import rollwise as rw
from rollwise import blackjack as bj
from stored_facts import facts

FOLDER = Path(__file__).parent / "data" / "v1"
FACTS = dict(map(json.loads, (FOLDER / "facts.jsonl").read_text(encoding="utf-8").splitlines()))


@pytest.mark.parametrize("name", FACTS)
def test_a_released_file_means_what_it_did_and_can_be_stored_again(name):
    path = FOLDER / name
    if path.suffix == ".pickle":
        opened = pickle.loads(path.read_bytes())
    else:
        opened = (rw.Game if "players" in FACTS[name] else bj.Table).load(path)
    assert facts(opened) == FACTS[name]
    assert pickle.loads(pickle.dumps(opened)) == opened
