"""Every option's value against the yatzy-solver package, which shares no code with ours."""

from random import Random

import pytest
import yatzy_solver

import rollwise as rw
from core.support import plain, random_position

VARIANTS = {
    "american+forced-joker": rw.YAHTZEE,
    "american": rw.YAHTZEE.replace(joker="free"),
    "yatzy-scandinavian": rw.YATZY,
}


@pytest.fixture(params=VARIANTS)
def peer(request):
    """It takes seconds to solve a game, so its tables are kept in pytest's cache."""
    variant = yatzy_solver.Variant(request.param)
    folder = request.config.cache.mkdir(f"yatzy-solver-{yatzy_solver.__version__}")
    table = folder / request.param
    if not table.exists():
        yatzy_solver.Solver.build_table(variant, str(folder / "partial"), precision="f64")
        (folder / "partial").replace(table)
    return VARIANTS[request.param], yatzy_solver.Solver.load(str(table), variant)


def situation(position, peer_names):
    card = position.card
    filled = [peer_names[name] for name, points in card.items() if points is not None]
    fields = [
        "dice " + " ".join(map(str, sorted(position.dice))),
        f"rolls {position.rolls_left}",
        f"upper {card.upper_total}",
        "filled " + (",".join(filled) or "-"),
    ]
    if card.get("yahtzee") is not None and position.rules.extra_bonus:
        fields.append(f"five_of_a_kind {card['yahtzee']}")
    return " | ".join(fields)


def action(move, peer_names):
    if isinstance(move, rw.Score):
        return f"score {peer_names[move.category]}"
    return "keep " + (" ".join(map(str, plain(move))) or "-")


def test_every_option_in_random_positions(peer, solved):
    (rules, peer), random = peer, Random(0)
    names = dict(zip(rules.categories, peer.variant.categories, strict=True))
    positions = [random_position(rules, random) for _ in range(1500)]
    for position in positions:
        total = position.card.total
        advice = solved(rules).advise(position)
        ours = {action(choice.move, names): choice.expected_score - total for choice in advice}
        theirs = dict(peer.option_values(situation(position, names)))
        assert ours == pytest.approx(theirs, abs=1e-9, rel=0), position
    repeats = [p for p in positions if len(set(p.dice)) == 1 and p.card["yahtzee"] is not None]
    assert len(repeats) > 200
