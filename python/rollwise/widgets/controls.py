"""The buttons and panels that all tables are drawn with."""

from typing import Any

from rollwise.play.jobs import Job
from rollwise.rendering.html.markup import Attribute, Content, Html, bar, muted, tag


def button(
    kind: str,
    action: str,
    *content: Content,
    value: str | int | None = None,
    key: str | None = None,
    enabled: bool = True,
    **attributes: Attribute,
) -> Html:
    """Sends `action`, also on `key`. It does so even if not `enabled`, to bring the reason why.

    The page reads these `attributes`:
    - `data_default` takes the focus when the focused control goes;
    - `data_listed` is reached with the arrow keys;
    - `data_column` orders those, and in a text box makes Enter go on to the next;
    - `data_repeats` counts both halves of a double click;
    - `data_wary` ignores a key that has just done something else.
    """
    return tag(
        f"button.{kind}",
        content,
        type="button",
        data_action=action,
        data_value=value,
        aria_keyshortcuts=key,
        aria_disabled=not enabled or None,
        **attributes,
    )


def key_cap(key: str) -> Html:
    return tag("kbd", key, aria_hidden=True)


def big_button(action: str, label: Content, key: str, **options: Any) -> Html:
    """A button on the felt."""
    return button("rw-big", action, label, key_cap(key), key=key, **options)


def tool(action: str, *content: Content, **options: Any) -> Html:
    return button("rw-tool", action, content, **options)


def switch(action: str, label: str, key: str, *, on: bool) -> Html:
    return tool(action, label, tag("span.rw-switch"), key=key, role="switch", aria_checked=on)


def field(
    action: str, value: str, label: str, shown: int | None = None, **attributes: Attribute
) -> Html:
    """A box for a number. It sends `action` with its text, on Enter or on leaving it changed."""
    return tag(
        "input.rw-field",
        value=shown,
        autocomplete="off",
        aria_label=label,
        data_action=action,
        data_value=value,
        # Typing sets a box's text apart from its attribute, so new points need a new box.
        data_key=f"{action} {shown}",
        **{"inputmode": "numeric", **attributes},
    )


def toolbar(title: str, subtitle: Content, *tools: Content) -> Html:
    heading = tag("div.rw-heading", tag("span.rw-title", title), " ", muted(subtitle))
    return tag("div.rw-toolbar", heading, tag("div.rw-tools", tools))


def status(shown: Content, refusal: str | None, spoken: Content = None) -> Html:
    """What to do now, or why the last press was refused. Screen readers hear `spoken` first."""
    line = shown if refusal is None else tag("span.rw-refusal", refusal)
    unseen = tag("span.rw-unseen", spoken, " ")
    return tag("div.rw-status", unseen, tag("div", line), role="status")


def ending(headline: Content, detail: Content, *, won: bool) -> Content:
    """The end of a game, and the way to the next."""
    confetti = (tag("i", style=f"--n:{piece}") for piece in range(24 if won else 0))
    banner = tag(
        "div.rw-banner",
        tag("div.rw-confetti", confetti, aria_hidden=True),
        tag("div.rw-headline", headline),
        tag("div", detail),
        data_key="banner",
        data_won=won,
    )
    return [banner, tag("div.rw-actions", big_button("again", "Play again", "N", data_wary=True))]


def later_game(finished: int, attribute: str) -> Html | None:
    """Says that the user's own variable no longer holds what is on the table."""
    if not finished:
        return None
    return tag(
        "div.rw-footnote",
        f"This is game {finished + 1} here. To save or read it in a cell, use the widget's ",
        tag("code", f".{attribute}"),
        ": a variable that held an earlier game still holds that finished one.",
    )


def panel(title: str, *content: Content) -> Html:
    heading = tag("div.rw-panel-title", title)
    return tag("section.rw-panel", heading, content, aria_label=title, data_key=title)


def row(*content: Content) -> Html:
    return tag("div.rw-row", content)


def progress(done: float) -> Html:
    """A bar for work that is `done` from 0 to 1, or a spinner until it has reported any."""
    if not done:
        return tag("span.rw-spinner")
    percent = int(100 * done)
    return tag(
        "span.rw-working",
        bar(done),
        tag("span", f" {percent}%", aria_hidden=True),
        role="progressbar",
        aria_label="Progress",
        aria_valuenow=percent,
    )


def waiting(job: Job[Any] | None) -> Html | None:
    return row(muted(f"{job.label}…"), progress(job.fraction)) if job else None
