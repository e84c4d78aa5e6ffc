import dataclasses
import pickle
from functools import cache

import pytest

import reference
import rollwise as rw


class BruteForce:
    """Everybody's shares. A table is a tuple of (state, total), the mover's first."""

    def __init__(self, plain):
        self.plain = plain
        self.after_keep = cache(self.after_keep)
        self.before_turn = cache(self.before_turn)
        self.options = cache(self.options)

    def passed(self, table, mover):
        *others, own = self.before_turn((*table[1:], mover))
        return own, *others

    def before_turn(self, table):
        if all(self.plain.is_over(state) for state, _ in table):
            totals = [total for _, total in table]
            return tuple((total == max(totals)) / totals.count(max(totals)) for total in totals)
        if self.plain.is_over(table[0][0]):
            return self.passed(table, table[0])
        return self.after_keep(table, (), self.plain.rolls_in_turn(table[0][0]))

    def after_keep(self, table, keep, rolls_left):
        shares = [0.0] * len(table)
        for roll, chance in reference.rerolls(keep, self.plain.dice).items():
            best = max(self.options(table, roll, rolls_left - 1).values())
            shares = [share + chance * more for share, more in zip(shares, best, strict=True)]
        return shares

    def options(self, table, roll, rolls_left):
        (state, total), won = table[0], (1.0, *[0.0] * (len(table) - 1))
        options = {
            rw.Score(name): won if end.wins else self.passed(table, (end.state, total + end.gain))
            for name, end in self.plain.outcomes(state, roll, rolls_left).items()
        }
        for keep in reference.keeps(roll) if rolls_left else ():
            options[rw.Keep(keep)] = tuple(self.after_keep(table, keep, rolls_left))
        return options

    def check(self, rival, game):
        """Plays the game out at random, comparing every move's share and every player's."""
        bot = rw.Bot.random(game.seed)
        while not game.is_over:
            cards = [position.card for position in game.table]
            table = tuple((self.plain.state(c, c.saved_rolls), c.total) for c in cards)
            position, advice = game.position, rival.advise(game)
            if position.dice is None:
                options = {rw.Keep([]): self.before_turn(table)}
            else:
                options = self.options(table, tuple(sorted(position.dice)), position.rolls_left)
            expected = {move: shares[0] for move, shares in options.items()}
            assert {c.move: c.probability for c in advice} == pytest.approx(expected, abs=1e-6)
            assert rival.shares(game.table) == pytest.approx(options[advice[0].move], abs=1e-6)
            assert advice.is_exact
            assert (rival.best(game), rival.value(game)) == (advice[0].move, advice[0].probability)
            game.play(bot(position))


def late_game(rules, players, boxes_left, seed=1):
    """A game of greedy turns, up to the first roll of a round."""
    game, bot = rw.Game(rules, players, seed=seed), rw.Bot.greedy()
    while game.round <= len(rules.categories) - boxes_left:
        game.play(bot(game.position))
    game.roll()
    return game


def finished(total):
    return rw.Position(rw.YACHT, dict.fromkeys(rw.YACHT.categories, 0) | {"choice": total})


@pytest.mark.parametrize(("players", "boxes_left"), [(2, 2), (3, 1)])
def test_every_move_matches_brute_force(small_game, players, boxes_left):
    rules, plain = small_game
    for seed in range(2):
        BruteForce(plain).check(rw.WinSolver(rules), late_game(rules, players, boxes_left, seed))


@pytest.mark.parametrize("players", [2, 3])
def test_an_outright_win_matches_brute_force(players):
    names = ("sixes", "generala")
    rules = rw.GENERALA.replace(categories=names, dice=2, rolls=2)
    boxes = {name: reference.GENERALA.boxes[name] for name in names}
    brute = BruteForce(dataclasses.replace(reference.GENERALA, boxes=boxes, dice=2, rolls=2))
    rival = rw.WinSolver(rules, exact=True)
    for seed in range(4):
        brute.check(rival, rw.Game(rules, players, seed=seed))

    game = rw.Game(rules, players)
    game.write("sixes", 12)
    game.roll(dice=[1, 1])
    game.score("generala")
    assert rival.shares(game) == [0, 1, 0][:players]
    assert len(rival.advise(game)) == 0


def test_a_small_game_has_its_known_value():
    rules = rw.YACHT.replace(categories=["fives", "sixes", "choice"], upper_bonus=(33, 20))
    assert rw.WinSolver(rules).value(rw.Game(rules, 2)) == pytest.approx(0.4949025854, abs=1e-6)


@pytest.mark.parametrize("rules", rw.PRESETS, ids=lambda rules: rules.name)
@pytest.mark.parametrize(("players", "boxes_left"), [(2, 2), (4, 1)])
def test_every_presets_endgame_is_exact(rules, players, boxes_left):
    game = late_game(rules, players, boxes_left)
    rival, estimator = rw.WinSolver(rules), rw.WinSolver(rules, exact=False)
    assert rival.is_exact(game)
    assert not estimator.is_exact(game)
    assert estimator.shares(game) == pytest.approx(rival.shares(game), abs=0.04)


def test_the_estimate_is_close_to_the_exact_share_and_gives_little_away():
    exact, estimator = rw.WinSolver(rw.YACHT, exact=True), rw.WinSolver(rw.YACHT, exact=False)
    losses, errors = [], []
    for seed in range(8):
        game = late_game(rw.YACHT, 2, 5, seed)
        while not game.is_over:
            errors.append(abs(estimator.value(game) - exact.value(game)))
            move = estimator.best(game)
            losses += [choice.loss for choice in exact.advise(game) if choice.move == move]
            game.play(move)
    assert sum(losses) / 16 < 0.002
    assert sum(errors) / len(errors) < 0.01


def test_it_gambles_when_behind_and_not_when_ahead(yacht_solver):
    card = {name: 0 for name in rw.YACHT.categories if name != "choice"}
    mover, rival = rw.Position(rw.YACHT, card, [4, 4, 5, 6, 6], 1), rw.WinSolver(rw.YACHT)
    assert yacht_solver.best(mover) == rw.Score("choice")
    behind, ahead = ([mover, finished(choice)] for choice in (29, 24))
    assert rival.best(behind) == rw.Keep([5, 6, 6])
    assert (rival.lead(behind), rival.lead(ahead), rival.value(ahead)) == (-4, 1, 1)


@pytest.mark.parametrize("exact", [None, False])
@pytest.mark.parametrize("players", [1, 2, 3])
def test_a_settled_game_is_played_for_points(yacht_solver, exact, players):
    rival, other = rw.WinSolver(rw.YACHT, exact), finished(5)
    for open_boxes in (["ones", "sixes"], rw.YACHT.categories[:-1]):
        card = {name: 5 * (name == "choice") for name in rw.YACHT.categories}
        card = {name: points for name, points in card.items() if name not in open_boxes}
        mover = rw.Position(rw.YACHT, card | {"yacht": 50}, [1, 1, 3, 6, 6])
        advice = rival.advise([mover, *[other] * (players - 1)])
        assert {choice.probability for choice in advice} == {1}
        assert [c.move for c in advice] == [c.move for c in yacht_solver.advise(mover)]


def test_answers_do_not_depend_on_threads_or_on_what_was_asked_before(yacht_dice_solver):
    game, used = rw.Game(rw.YACHT_DICE, 2, seed=3), rw.WinSolver(rw.YACHT_DICE, threads=2)
    kinds = []
    while not game.is_over:
        game.roll()
        advice = used.advise(game)
        kinds.append(advice.is_exact)
        if game.player == game.round % 2:
            assert rw.WinSolver(rw.YACHT_DICE, threads=1).advise(game) == advice
        game.play(yacht_dice_solver.best(game.position))
        while game.position.dice:
            game.play(used.best(game))
    assert kinds == sorted(kinds)
    assert set(kinds) == {False, True}
    assert used.shares(game) == [(seat in game.winners) / len(game.winners) for seat in range(2)]


@pytest.mark.parametrize("boxes_left", [12, 3, 1])
def test_a_thousand_players_get_an_answer(boxes_left):
    game = late_game(rw.YACHT, 1000, boxes_left)
    rival = rw.WinSolver(rw.YACHT)
    shares = rival.shares(game)
    assert (sum(shares), shares[0]) == pytest.approx((1, rival.value(game)))
    assert rival.best(game) in game.legal_moves()


def test_a_lent_solver_and_a_pickle_give_the_same_answers(yacht_solver):
    game, rival = late_game(rw.YACHT, 3, 9), rw.WinSolver("yacht", exact=False)
    copied = pickle.loads(pickle.dumps(rival))
    assert repr(copied) == "rollwise.WinSolver(rollwise.YACHT, exact=False)"
    lent = rw.WinSolver(rw.YACHT, solver=yacht_solver)
    assert copied.advise(game) == lent.advise(game) == rival.advise(game)


@pytest.mark.parametrize(
    ("rules", "players", "limit"),
    [("yahtzee", 2, None), ("maxi yatzy", 2, None), ("yacht", 3, None), ("yacht", 2, 10**9)],
)
def test_an_exact_answer_that_does_not_fit_is_refused(rules, players, limit):
    with pytest.raises(rw.LimitError, match="memory_limit"):
        rw.WinSolver(rules, exact=True, memory_limit=limit).value(rw.Game(rules, players))


def test_bad_tables_are_refused():
    rival, start = rw.WinSolver(rw.YACHT), rw.Position(rw.YACHT)
    for table in (start, None, "yacht", [start, 1], {start}):
        with pytest.raises(TypeError):
            rival.value(table)
    rolled = rw.Position(rw.YACHT, dice=[1] * 5)
    for table in ([], [start, rolled], [start] * 1001, rw.Game("crag", 2), [rw.Position("crag")]):
        with pytest.raises(rw.InvalidValueError):
            rival.value(table)
    with pytest.raises(rw.IllegalMoveError):
        rival.best([finished(5), start])
    with pytest.raises(TypeError, match="True, False or None"):
        rw.WinSolver(rw.YACHT, exact="yes")
