"""`rollwise stats`."""

import json
import os
import re
from pathlib import Path

PAD = "play yacht -p Ann -p =Bo --real-dice --categories sixes,yacht"


def test_an_evening_of_saves_becomes_standings(run, home):
    assert "No dice game has been finished" in run("stats")
    run(PAD, "66666 sixes", "yacht", "yacht x", "sixes 6")
    os.utime(next(home.iterdir()), (2**32, 2**32))  # As a copy may leave it.
    run(PAD, "66666 yacht", "yacht x", "sixes 12", "sixes 6", "yes")
    run("play blackjack", "10")
    (home / "torn.json").write_text("{")
    output = run("stats")
    assert re.search(r"Ann +2 +1 ", output)
    assert (output.count("Skipped"), "torn.json" in output) == (1, True)
    assert "1 unfinished game" in output
    (home / "torn.json").unlink()
    assert "[30, 62]" in json.dumps(json.loads(run(["stats", str(home), "--json"])))
    assert "'=Bo" in run("stats --csv --quick --plot totals.svg")
    assert "<svg" in Path("totals.svg").read_text()
