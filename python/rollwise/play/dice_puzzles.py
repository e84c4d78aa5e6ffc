"""Practice at dice: positions where the obvious move is wrong, or where a player went wrong."""

import random
from collections.abc import Collection, Iterable, Iterator
from dataclasses import dataclass

import rollwise as rw
from rollwise.play import seats, solvers
from rollwise.play.jobs import Job
from rollwise.play.practice import Mark, Practice
from rollwise.results import affordable

_WORTH_ASKING = 0.003
"""The least that a wrong move must lose, as a share of a game's expected score."""
_MOST_GAMES_WITHOUT_A_TRAP = 200
_WORST_AT_A_TIME = 20


@dataclass(frozen=True)
class DicePuzzle:
    position: rw.Position
    tempting: rw.Move
    """The obvious move, or the one that `player` once made here."""
    solver: rw.Solver
    player: str | None = None

    @property
    def round(self) -> int:
        card = self.position.card
        return len(card) - len(card.open) + 1

    def mark(self, answer: rw.Move) -> Mark:
        """A right answer is explained by what is wrong with the tempting move."""
        advice = self.solver.advise(self.position)
        losses = {choice.move: choice.loss for choice in advice}
        if isinstance(answer, rw.Score):
            answer = rw.Score(self.position.rules[answer.category].name)
        if answer not in losses:
            raise rw.IllegalMoveError(f"you cannot {answer} here")
        best, wrong = advice[0].move, answer if losses[answer] else self.tempting
        mistake = rw.Decision(self.round, self.position, wrong, best, losses[wrong], self.solver)

        def why() -> str | None:
            lure = "The obvious move" if self.player is None else f"{self.player}'s move then"
            trap = None if wrong == answer else f"{lure}, {wrong}, loses {mistake.loss:.2f}."
            return " ".join(filter(None, [trap, affordable.explanation(mistake)])) or None

        return Mark(answer, best, not losses[answer], losses[answer], Job("Working out why", why))


def traps(rules: rw.Rules, seed: int | None = None) -> Practice[DicePuzzle]:
    """Positions from well-played games, in which the obvious move is wrong."""
    seed, solving = rw.Game(rules, seed=seed).seed, solvers.whole_game(rules)

    def puzzles() -> Iterator[DicePuzzle]:
        solver, pick, number, last_found = solving.result(), random.Random(seed).choice, 0, 0
        while (number := number + 1) - last_found <= _MOST_GAMES_WITHOUT_A_TRAP:
            if found := [*_traps_in(rw.Game(rules, seed=seed, number=number), solver)]:
                last_found = number
                # Most traps are boxes after the last roll. Keeps get their share this way.
                stage = pick(sorted({each.position.rolls_left for each in found}))
                yield pick([each for each in found if each.position.rolls_left == stage])

    return Practice(puzzles(), solving)


def _traps_in(game: rw.Game, solver: rw.Solver) -> Iterator[DicePuzzle]:
    greedy, least = rw.Bot.greedy(), _WORTH_ASKING * solver.expected_score
    while not game.is_over:
        position = game.position
        advice = solver.advise(position)
        if dice := position.dice:
            # What looks right is the most points this turn, or collecting the commonest face.
            face = max(dice, key=lambda face: (dice.count(face), face))
            obvious = greedy(position), rw.Keep([face] * dice.count(face))
            if all(choice.loss > least for choice in advice if choice.move in obvious):
                yield DicePuzzle(position, obvious[0], solver)
        game.play(advice[0].move)


def past_mistakes(
    rules: rw.Rules, games: Iterable[rw.Game], names: Collection[str] = (), seed: int | None = None
) -> Practice[DicePuzzle]:
    """The mistakes of these players, or of all people, in the games that have these rules."""
    shuffle = random.Random(rw.Game(rules, seed=seed).seed).shuffle
    solving, wanted = solvers.whole_game(rules), {name.strip().casefold() for name in names}

    def puzzles() -> Iterator[DicePuzzle]:
        solver = solving.result()
        made = [
            (mistake, review.name)
            for game in games
            if game.rules == rules
            for review, level in zip(solver.review(game), seats.levels(game), strict=True)
            if (review.name.casefold() in wanted if wanted else level is None)
            for mistake in review.mistakes
            if mistake.loss > _WORTH_ASKING * solver.expected_score
        ]
        made.sort(key=lambda entry: -entry[0].loss)
        # The costliest come first, but not in the same order in every session.
        for start in range(0, len(made), _WORST_AT_A_TIME):
            batch = made[start : start + _WORST_AT_A_TIME]
            shuffle(batch)
            yield from (DicePuzzle(each.position, each.move, solver, name) for each, name in batch)

    return Practice(puzzles(), solving)
