"""The table for the dice games: how it looks."""

import functools
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import islice

import rollwise as rw
from rollwise.play import seats as _seats
from rollwise.rendering import dice_sheets
from rollwise.rendering.dice_words import places_of
from rollwise.rendering.html import scorecard
from rollwise.rendering.html.dice import dice, die, move
from rollwise.rendering.html.markup import (
    Content,
    Html,
    badge,
    join,
    muted,
    player_name,
    tag,
)
from rollwise.rendering.html.rules import explanation
from rollwise.rendering.html.sheets import drawn, loss_badge
from rollwise.rendering.sheets import Loss
from rollwise.rendering.words import count
from rollwise.widgets import _controls as controls
from rollwise.widgets._controls import button

_OPTIONS_SHOWN = 4
_TURNS_SHOWN = 6


@dataclass
class DiceView:
    """One frame. `solved` is the solver, or why there is none, or None while it is awaited."""

    game: rw.Game
    levels: list[str | None]
    held: set[int]
    solved: rw.Solver | BaseException | None
    share_solved: float
    review: Html | None
    coach: bool
    bot_is_stuck: bool
    can_undo: bool
    shows_rules: bool
    refusal: str | None

    def draw(self) -> Content:
        game = self.game
        undo = button("rw-tool", "undo", "Undo", key="U", enabled=self.can_undo)
        progress = f"Round {game.round} of {len(game.rules.categories)}"
        side = tag("div.rw-side", self._coach_panel(), self._last_turns())
        return [
            controls.toolbar(
                game.rules.name,
                "Game over" if game.is_over else progress,
                undo,
                coach=self.coach,
                rules=self.shows_rules,
            ),
            tag("div.rw-layout", self._felt(), self._scorecard(), side),
            self._review(),
            controls.panel("Rules", explanation(game.rules)) if self.shows_rules else None,
        ]

    @property
    def _persons_turn(self) -> bool:
        return not self.game.is_over and self.levels[self.game.player] is None

    @functools.cached_property
    def _history(self) -> list[rw.Step]:
        return self.game.history

    @functools.cached_property
    def _losses(self) -> dict[rw.Keep | rw.Score, float]:
        """What the coach has to say about each move, best first."""
        asked = self.coach and self._persons_turn and self.game.dice is not None
        if not (asked and isinstance(self.solved, rw.Solver)):
            return {}
        return {choice.move: choice.loss for choice in self.solved.advise(self.game.position)}

    def _loss(self, chosen: rw.Keep | rw.Score) -> Html | None:
        return loss_badge(Loss(self._losses[chosen])) if chosen in self._losses else None

    def _name(self, seat: int) -> Html:
        return player_name(self.game.players[seat])

    def _felt(self) -> Html:
        if self.game.is_over:
            result = join(drawn(dice_sheets.result(self.game)))
            again = tag("div.rw-actions", controls.big_button("again", "Play again", "N"))
            content = [controls.status(None, self.refusal, result), self._banner(result), again]
        else:
            status = controls.status(self._prompt(), self.refusal, self._last_event())
            content = [status, self._tray(), self._roll_button()]
        return tag("div.rw-felt", content)

    def _banner(self, result: Html) -> Html:
        totals = [card.total for card in self.game.cards]
        others = (seat for seat in range(len(totals)) if seat not in self.game.winners)
        ranked = sorted(others, key=lambda seat: -totals[seat])
        standings = (tag("span.rw-standing", self._name(s), f" {totals[s]}") for s in ranked[:5])
        person_won = any(self.levels[seat] is None for seat in self.game.winners)
        return controls.banner(result, standings, won=person_won)

    def _prompt(self) -> Content:
        name = tag("b", self._name(self.game.player))
        if self.bot_is_stuck and self.solved is not None:
            return [name, f" cannot play: {self.solved}"]
        if self.bot_is_stuck:
            return [name, " is solving the game… ", controls.progress(self.share_solved)]
        if not self._persons_turn:
            return [name, " is playing…"]
        if self.game.dice is None:
            return [name, ", roll the dice"]
        return [name, ", keep dice or pick a box" if self.game.rolls_left else ", pick a box"]

    def _last_event(self) -> Content:
        step = self.game.last_step
        if step is None:
            return None
        if isinstance(step.move, rw.Score):
            return [self._name(step.player), f" scored {step.points} in {step.move.category}."]
        faces, left = ", ".join(map(str, step.dice)), scorecard.rolls_left(self.game.position)
        return [self._name(step.player), f" rolled {faces}. {left}."]

    def _tray(self) -> Html:
        game = self.game
        can_hold = self._persons_turn and game.dice is not None and game.rolls_left > 0
        buttons = []
        for place, face in enumerate(game.dice or [None] * game.rules.dice):
            # A new key makes the page draw the die anew, which is what sets it tumbling.
            thrown = face is not None and place not in game.kept
            key = f"{len(self._history)} {face}" if thrown else f"still {face}"
            buttons.append(
                button(
                    "rw-hold",
                    "hold" if can_hold else "",
                    tag("span", die(face, 56), data_key=key, data_thrown=thrown, aria_hidden=True),
                    controls.key_cap(str(place + 1)),
                    value=place,
                    key=str(place + 1),
                    enabled=can_hold,
                    aria_label=f"Die {place + 1}: {face or 'blank'}",
                    aria_pressed=place in self.held and game.rolls_left > 0,
                    data_blank=face is None or None,
                    data_repeats=True,
                    style=f"--n:{place}",
                )
            )
        return tag("div.rw-tray", buttons, role="group", aria_label="Dice; press one to keep it")

    def _roll_button(self) -> Html:
        game = self.game
        keep = rw.Keep(face for place, face in enumerate(game.dice or ()) if place in self.held)
        legal = self._persons_turn and keep in game.legal_moves()
        thrown = game.rules.dice - len(self.held)
        label = f"Roll {thrown} {'die' if thrown == 1 else 'dice'}" if legal else "Roll"
        roll = controls.big_button(
            "roll", [label, self._loss(keep)], "R", enabled=legal, default=True
        )
        lamps = (tag("i", data_lit=n < game.rolls_left) for n in range(game.rules.rolls))
        left = tag("div.rw-rolls", lamps, " ", scorecard.rolls_left(game.position))
        return join(tag("div.rw-actions", roll), left)

    def _waiting(self) -> Html:
        return controls.waiting("Solving the game…", self.share_solved)

    def _coach_panel(self) -> Html | None:
        if not self.coach or self.game.is_over:
            return None
        if self.solved is None:
            return controls.panel("Coach", self._waiting())
        if not isinstance(self.solved, rw.Solver):
            return controls.panel("Coach", muted(f"No coach for these rules: {self.solved}"))
        options = map(self._option, islice(self._losses, _OPTIONS_SHOWN))
        expected = tag("b", f"{self.solved.value(self.game.position):.1f}")
        outlook = tag("div.rw-row", muted(self._name(self.game.player), " can expect"), expected)
        return controls.panel("Coach", options, outlook, self._verdict(self.solved))

    def _option(self, chosen: rw.Keep | rw.Score) -> Html:
        content = tag("span", move(chosen)), self._loss(chosen)
        if isinstance(chosen, rw.Score):
            return button("rw-row", "score", content, value=chosen.category)
        places = places_of(chosen.faces, self.game.dice or ())
        return button("rw-row", "hold-only", content, value=" ".join(map(str, places)))

    def _verdict(self, solver: rw.Solver) -> Html | None:
        """How good the last choice of a person was."""
        for step in reversed(self._history):
            if self.levels[step.player] is None and step.position.dice is not None:
                advice = solver.advise(step.position)
                loss = next(choice.loss for choice in advice if choice.move == step.move)
                played = tag("span", muted("Last move: "), move(step.move))
                return tag("div.rw-row", played, loss_badge(Loss(loss)))
        return None

    def _review(self) -> Html | None:
        if self.game.is_over and self.solved is None:
            return controls.panel("Review", self._waiting())
        return self.review

    def _last_turns(self) -> Html:
        scores = (step for step in reversed(self._history) if step.points is not None)
        room = _TURNS_SHOWN - _OPTIONS_SHOWN * (self.coach and not self.game.is_over)
        rows = [self._turn(step) for step in islice(scores, room)]
        if not rows:
            keys = "Click dice to keep them, then a box to score. Keys: ", self._keys()
            return controls.panel("How to play", muted(keys))
        return controls.panel("Last turns", rows)

    def _keys(self) -> Iterator[Content]:
        yield [tag("kbd", "R"), " rolls, ", tag("kbd", 1), " to ", tag("kbd", self.game.rules.dice)]
        yield [" keep, ", tag("kbd", "↑"), " ", tag("kbd", "↓"), " and ", tag("kbd", "Enter")]
        yield " pick a box."

    def _turn(self, step: rw.Step) -> Html:
        box = step.move.category if isinstance(step.move, rw.Score) else None
        bonus = step.upper_bonus + step.extra_bonus
        return tag(
            "div.rw-row",
            dice(step.dice, size=16),
            tag("span.rw-grow", self._name(step.player), " ", muted(box)),
            badge(f"bonus +{bonus}") if bonus else None,
            tag("b", step.points),
        )

    def _scorecard(self) -> Html:
        highlighted = scorecard.highlighted_seats(self.game)
        columns = [
            scorecard.Column(self._seat(seat), card, self._boxes(seat), seat in highlighted)
            for seat, card in enumerate(self.game.cards)
        ]
        return scorecard.scorecard(columns)

    def _seat(self, seat: int) -> Content:
        level = self.levels[seat]
        options = (
            tag(
                "option",
                f"{option} bot" if option else "person",
                value=f"{seat} {option or ''}",
                selected=option == level or None,
                title=_seats.LEVELS.get(option or ""),
            )
            for option in (None, *_seats.LEVELS)
        )
        label = f"Who plays for {self.game.players[seat]}"
        chooser = tag(
            "select", options, data_action="seat", data_value=seat, data_key=level, aria_label=label
        )
        return [tag("div", self._name(seat)), chooser]

    def _boxes(self, seat: int) -> dict[str, Content]:
        game, step = self.game, self.game.last_step
        if step is not None and step.player == seat and isinstance(step.move, rw.Score):
            return {step.move.category: tag("span.rw-fresh", step.points, data_key="fresh")}
        if seat != game.player or game.dice is None or not self._persons_turn:
            return {}
        offers = game.position.scores()
        return {name: self._box(name, offers.get(name)) for name in game.position.card.open}

    def _box(self, name: str, points: int | None) -> Html:
        """An open box. `points` is None where a forced joker rules the box out."""
        label = f"{name}: {'not allowed' if points is None else count(points, 'point')}"
        if (loss := self._losses.get(rw.Score(name))) is not None:
            label += f", loses {loss:.2f}" if loss else ", best"
        return button(
            "rw-pick",
            "score",
            tag("span", "\N{EN DASH}" if points is None else points),
            self._loss(rw.Score(name)),
            value=name,
            enabled=points is not None,
            aria_label=f"Score {label}",
            data_zero=not points,
            data_listed=True,
        )
