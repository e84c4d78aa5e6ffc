"""The buttons and panels that both tables are drawn with."""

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
    """Sends `action`, also on `key`. It does so even if not `enabled`, to bring the reason why."""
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


def big_button(
    action: str, label: Content, key: str, *, enabled: bool = True, default: bool = False
) -> Html:
    """A button on the felt. The `default` one takes the focus when the focused control goes."""
    content = [label, key_cap(key)]
    return button("rw-big", action, content, key=key, enabled=enabled, data_default=default or None)


def toolbar(title: str, subtitle: Content, *tools: Content, coach: bool, rules: bool) -> Html:
    switch = tag("span.rw-switch")
    return tag(
        "div.rw-toolbar",
        tag("div.rw-heading", tag("span.rw-title", title), " ", muted(subtitle)),
        tools,
        button("rw-tool", "rules", "Rules", key="?", aria_expanded=rules),
        button("rw-tool", "coach", "Coach", switch, key="C", role="switch", aria_checked=coach),
    )


def status(shown: Content, refusal: str | None, spoken: Content) -> Html:
    """What to do now, or why the last press was refused. Screen readers hear `spoken` first."""
    line = shown if refusal is None else tag("span.rw-refusal", refusal)
    unseen = tag("span.rw-unseen", spoken, " ")
    return tag("div.rw-status", unseen, tag("span", line), role="status")


def banner(headline: Content, detail: Content, *, won: bool) -> Html:
    """The end of a game."""
    confetti = (tag("i", style=f"--n:{piece}") for piece in range(24 if won else 0))
    return tag(
        "div.rw-banner",
        tag("div.rw-confetti", confetti, aria_hidden=True),
        tag("div.rw-headline", headline),
        tag("div", detail),
        data_key="banner",
        data_won=won,
    )


def panel(title: str, *content: Content) -> Html:
    heading = tag("div.rw-panel-title", title)
    return tag("section.rw-panel", heading, content, aria_label=title, data_key=title)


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


def waiting(text: str, done: float = 0.0) -> Html:
    return tag("div.rw-row", muted(text), progress(done))
