"""Random rules and positions, short ways to play, and a Python process of a test's own."""

import os
import subprocess
import sys
import textwrap
from dataclasses import replace

import pytest
from hypothesis import strategies as st

import reference
import rollwise as rw

linux_only = pytest.mark.skipif(sys.platform != "linux", reason="needs fork and resource limits")

JOKERS = ("forced", "free", "none")


def twins(preset, categories=None, **options):
    """The same rules twice: for rollwise, and for the reference."""
    rules, model = rw.Rules.preset(preset), reference.PRESETS[preset]
    boxes = {name: model.boxes[name] for name in categories or model.boxes}
    return rules.replace(categories=list(boxes), **options), replace(model, boxes=boxes, **options)


@st.composite
def random_twins(draw, most_dice=6, most_rolls=10, most_boxes=8):
    """Some boxes of a preset in any order, perhaps a user's own, and any options."""
    preset = draw(
        st.just("yahtzee") | st.sampled_from(["yacht", "yatzy", "yacht dice", "maxi yatzy", "crag"])
    )
    boxes = st.sampled_from(rw.Rules.preset(preset).categories)
    upper = st.sampled_from(reference.UPPER_NAMES)
    names = draw(st.lists(upper | boxes, min_size=1, max_size=most_boxes - 1, unique=True))
    options = {
        "dice": draw(st.integers(1, most_dice)),
        "rolls": draw(st.integers(1, most_rolls)),
        "upper_bonus": draw(st.tuples(st.integers(1, 20), st.integers(0, 50)) | st.none()),
    }
    if preset == "yahtzee":
        names = draw(st.permutations(list(dict.fromkeys([*names, "yahtzee"]))))
        options["joker"] = draw(st.sampled_from(JOKERS))
        options["extra_bonus"] = draw(st.sampled_from([100, 0, 7]))
    rules, model = twins(preset, names, **options)
    if len(names) < most_boxes and draw(st.booleans()):
        factor, modulus = draw(st.integers(1, 99)), draw(st.sampled_from([2, 31, 10_001]))

        def own(dice):
            return factor * sum(die**power for power, die in enumerate(dice, 1)) % modulus

        rules = rules.replace(categories=[*names, rw.Category("own", own, plain=True)])
        model = replace(model, boxes=model.boxes | {"own": reference.Box(own)})
    return rules, model


def random_dice(rules, random):
    """All alike one time in three, so that jokers and extra bonuses come up."""
    faces = random.choice([reference.FACES, reference.FACES, [random.randint(1, 6)]])
    return random.choices(faces, k=rules.dice)


def random_position(rules, random, open_boxes=None):
    """A position from a game that was really played, with dice showing."""
    game = rw.Game(rules)
    for _ in range(
        len(rules.categories) - (open_boxes or random.randint(1, len(rules.categories)))
    ):
        game.roll(dice=random_dice(rules, random))
        scores = game.position.scores()
        # Often the highest, or upper totals would seldom come near the bonus.
        game.score(random.choice([max(scores, key=scores.get), random.choice(list(scores))]))
    dice, rolls_left = random_dice(rules, random), random.randrange(rules.rolls)
    return rw.Position(rules, game.cards[0], dice, rolls_left)


def plain(move):
    """A move as the reference writes it."""
    return move.faces if isinstance(move, rw.Keep) else move.category


def turn(game, dice, category):
    game.roll(dice=dice)
    return game.score(category)


def finish(game):
    """Plays to the end, using every roll and then the first box allowed."""
    while not game.is_over:
        game.play(game.legal_moves()[-1 if game.rolls_left else 0])
    return game


def run_python(code, *, megabytes=None, cpu_seconds=30, status=0, **environment):
    """What `code` prints in a new process, under a cap on its CPU time and address space."""
    caps = {"CPU": cpu_seconds, "CORE": 0} | ({"AS": megabytes * 10**6} if megabytes else {})
    lines = [f"resource.setrlimit(resource.RLIMIT_{cap}, ({n}, {n}))" for cap, n in caps.items()]
    script = "\n".join(["import resource", *lines, "import rollwise as rw", textwrap.dedent(code)])
    # Each thread would otherwise reserve address space that it never uses.
    environment = os.environ | {"MALLOC_ARENA_MAX": "1", "OPENBLAS_NUM_THREADS": "1"} | environment
    done = subprocess.run(
        [sys.executable, "-c", script], capture_output=True, text=True, timeout=120, env=environment
    )
    assert done.returncode == status, done.stderr
    return done.stdout.strip()
