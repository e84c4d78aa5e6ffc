"""The rules of a dice game, with an example for each box."""

import rollwise as rw
from rollwise.rendering.html.dice import dice
from rollwise.rendering.html.markup import Content, Html, count, figure, muted, notes, table, tag


def explanation(rules: rw.Rules) -> Content:
    """Each box with what it scores, then how a turn goes and the bonuses."""

    def row(name: str) -> list[Content]:
        example = rules.example(name)
        meaning = muted(rules[name].description)
        return [tag("b.rw-box", name), meaning, dice(example), rules.score(example, name)]

    head = ["Box", "Scores", "Example", "Points"]
    return [table(head, map(row, rules.categories), align="lllr"), notes(rules.notes)]


def draw_rules(rules: rw.Rules) -> Html:
    subtitle = count(len(rules.categories), "round")
    return figure(explanation(rules), title=rules.name, subtitle=subtitle)
