"""How objects draw themselves in a notebook: plain HTML and SVG, with no scripts and no extras.

Each subject has a module of its own, built from the pieces in `markup`. A module is imported when
one of its objects is first drawn.
"""

from pkgutil import resolve_name

_DRAWN_BY = {
    "rollwise.Advice": "advice:draw_advice",
    "rollwise.Card": "scorecard:draw_card",
    "rollwise.Dice": "dice:draw_dice",
    "rollwise.Distribution": "distribution:draw_distribution",
    "rollwise.Evaluation": "simulation:draw_evaluation",
    "rollwise.Game": "scorecard:draw_game",
    "rollwise.League": "league:draw_league",
    "rollwise.Match": "match:draw_match",
    "rollwise.Odds": "distribution:draw_odds",
    "rollwise.Position": "scorecard:draw_position",
    "rollwise.Review": "review:draw_review",
    "rollwise.Reviews": "review:draw_reviews",
    "rollwise.Rules": "rules:draw_rules",
    "rollwise.Simulation": "simulation:draw_simulation",
    "rollwise.WinReview": "win_review:draw_win_review",
    "rollwise.blackjack.Advice": "blackjack:draw_advice",
    "rollwise.blackjack.BetPlan": "counting:draw_plan",
    "rollwise.blackjack.Chart": "blackjack:draw_chart",
    "rollwise.blackjack.Count": "counting:draw_count",
    "rollwise.blackjack.GoalChance": "blackjack:draw_goal_chance",
    "rollwise.blackjack.Indices": "counting:draw_indices",
    "rollwise.blackjack.Review": "counting:draw_review",
    "rollwise.blackjack.Rules": "blackjack:draw_rules",
    "rollwise.blackjack.Simulation": "blackjack:draw_simulation",
    "rollwise.blackjack.Strategy": "counting:draw_strategy",
    "rollwise.blackjack.Table": "cards:draw_table",
}


def html(thing: object) -> str:
    """The body of every `_repr_html_`."""
    names = (f"{kind.__module__}.{kind.__name__}" for kind in type(thing).__mro__)
    drawer = next(_DRAWN_BY[name] for name in names if name in _DRAWN_BY)
    return str(resolve_name(f"{__name__}.{drawer}")(thing))
