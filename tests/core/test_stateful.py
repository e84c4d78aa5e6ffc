"""Random sequences of moves, legal or not, beside a model kept with the reference rules."""

import copy
import pickle
import tempfile
from collections import Counter
from pathlib import Path
from typing import NamedTuple

import pytest
from hypothesis import settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, initialize, invariant, precondition, rule

import reference
import rollwise as rw
from core.support import JOKERS, plain, random_twins, twins

PRESETS = [
    twins(name) for name in ("yacht", "yatzy", "maxi yatzy", "kniffel", "forced yatzy", "crag")
] + [twins("yahtzee", joker=j) for j in JOKERS]
faces = st.integers(1, 6)


class Model(NamedTuple):
    """One moment of a game. `turns` holds the box and the outcome of each finished turn."""

    turns: tuple = ()
    dice: tuple | None = None
    rolls_used: int = 0


def through_a_file(game):
    with tempfile.TemporaryDirectory() as folder:
        game.save(Path(folder, "game.json"))
        return rw.Game.load(Path(folder, "game.json"))


class Play(RuleBasedStateMachine):
    @initialize(
        rules=random_twins(most_boxes=5) | st.sampled_from(PRESETS),
        players=st.integers(1, 3),
        seed=st.integers(0, 2**64 - 1),
    )
    def start(self, rules, players, seed):
        self.game = rw.Game(rules[0], players, seed=seed)
        self.rules, self.players, self.past = rules[1], players, [Model()]

    def turns_of(self, player):
        return dict(self.past[-1].turns[player :: self.players])

    def is_over(self):
        return len(self.past[-1].turns) == self.players * len(self.rules.boxes)

    def legal(self):
        """The outcome of each box allowed, and None for each keep."""
        turns, dice, rolls_used = self.past[-1]
        if dice is None:
            return {} if self.is_over() else {(): None}
        card = {box: end.points for box, end in self.turns_of(len(turns) % self.players).items()}
        roll = tuple(sorted(dice))
        keeps = reference.keeps(roll) if rolls_used < self.rules.rolls else []
        return self.rules.outcomes(self.rules.state(card), roll) | dict.fromkeys(keeps)

    def attempt(self, move, act):
        now, before, legal = self.past[-1], self.game.copy(), self.legal()
        if move not in legal:
            with pytest.raises(rw.Error):
                act()
            assert self.game == before
        elif legal[move]:
            assert act() in (None, legal[move].points)
            self.past.append(Model((*now.turns, (move, legal[move]))))
        else:
            act()
            assert Counter(self.game.dice) >= Counter(move)
            self.past.append(Model(now.turns, self.game.dice, now.rolls_used + 1))

    @precondition(lambda self: not self.is_over())
    @rule(pick=st.integers(0, 99))
    def play_a_legal_move(self, pick):
        moves = self.game.legal_moves()
        move = moves[pick % len(moves)]
        self.attempt(plain(move), lambda: self.game.play(move))

    @rule(keep=st.lists(faces, max_size=6))
    def keep_any_faces(self, keep):
        self.attempt(tuple(sorted(keep)), lambda: self.game.roll(keep))

    @precondition(lambda self: self.past[-1].dice)
    @rule(places=st.sets(st.integers(0, 5)))
    def keep_any_positions(self, places):
        shown = dict(enumerate(self.past[-1].dice))
        keep = tuple(sorted(shown.get(place, 0) for place in places))
        self.attempt(keep, lambda: self.game.roll(keep_positions=places))
        assert all(self.game.dice[place] == shown[place] for place in places & shown.keys())

    @rule(pick=st.integers(0, 19))
    def score_any_box(self, pick):
        name = list(self.rules.boxes)[pick % len(self.rules.boxes)]
        self.attempt(name, lambda: self.game.score(name))

    @rule(turns=st.lists(st.tuples(faces, st.integers(0, 19)), min_size=1, max_size=4))
    def roll_all_alike_and_score(self, turns):
        for face, pick in turns:
            self.attempt((), lambda face=face: self.game.roll(dice=[face] * self.rules.dice))
            self.score_any_box(pick)

    @precondition(lambda self: len(self.past) > 1)
    @rule()
    def undo(self):
        before = self.game.copy()
        step = self.game.undo()
        self.past.pop()
        if not step.is_real_roll:
            again = self.game.copy()
            again.play(step.move)
            assert sorted(again.dice or []) == sorted(before.dice or [])
            assert again.cards == before.cards

    @rule(
        duplicate=st.sampled_from(
            [copy.copy, copy.deepcopy, through_a_file, lambda g: pickle.loads(pickle.dumps(g))]
        )
    )
    def go_on_with_a_duplicate(self, duplicate):
        original, self.game = self.game, duplicate(self.game)
        assert (self.game, self.game.history) == (original, original.history)
        if original.rolls_left:
            assert original.roll() == self.game.copy().roll()

    @invariant()
    def the_game_matches_the_model(self):
        game, (turns, dice, rolls_used) = self.game, self.past[-1]
        assert Counter(map(plain, game.legal_moves())) == Counter(list(self.legal()))
        assert (game.dice, game.is_over) == (dice, self.is_over())
        assert len(game.history) == len(self.past) - 1
        if not game.is_over:
            assert (game.round - 1, game.player) == divmod(len(turns), self.players)
            assert game.rolls_left == self.rules.rolls - rolls_used
        assert pickle.loads(pickle.dumps(game.position)) == game.position

    @invariant()
    def the_totals_add_up(self):
        for player, card in enumerate(self.game.cards):
            turns = self.turns_of(player)
            assert card == dict.fromkeys(self.rules.boxes) | {b: o.points for b, o in turns.items()}
            assert card.upper_total == sum(card.get(name) or 0 for name in reference.UPPER)
            assert card.upper_bonus == sum(end.upper_bonus for end in turns.values())
            assert card.extra_bonus == sum(end.extra_bonus for end in turns.values())
            assert card.total == sum(end.gain for end in turns.values())
        totals = [card.total for card in self.game.cards]
        leaders = [player for player, total in enumerate(totals) if total == max(totals)]
        assert self.game.winners == (leaders if self.is_over() else [])


TestPlay = Play.TestCase
TestPlay.settings = settings(max_examples=60, stateful_step_count=40)
