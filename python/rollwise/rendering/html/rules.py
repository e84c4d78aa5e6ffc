"""The rules of a dice game, with an example for each box."""

import rollwise as rw
from rollwise.rendering import dice_sheets
from rollwise.rendering.html.markup import Content, Html, figure, notes
from rollwise.rendering.html.sheets import table
from rollwise.rendering.words import count


def explanation(rules: rw.Rules) -> Content:
    """Each box with what it scores, then how a turn goes and the bonuses."""
    return [table(dice_sheets.boxes(rules)), notes(rules.notes)]


def draw_rules(rules: rw.Rules) -> Html:
    subtitle = count(len(rules.categories), "round")
    return figure(explanation(rules), title=rules.name, subtitle=subtitle)
