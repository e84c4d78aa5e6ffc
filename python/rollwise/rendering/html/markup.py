"""The pieces that displays are built from. Text is always escaped; only `Html` is markup."""

import functools
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from html import escape
from importlib import resources
from typing import TypeAlias

# The last two keep MathJax, old and new, from reading a name like "$x$" as a formula.
ROOT_CLASSES = "rollwise tex2jax_ignore mathjax_ignore"


@dataclass(frozen=True, slots=True)
class Html:
    """Finished markup. It is no `str`, so that text cannot be mistaken for it."""

    source: str

    def __str__(self) -> str:
        return self.source


Content: TypeAlias = "Html | str | int | Iterable[Content] | None"
Attribute: TypeAlias = str | float | bool | None


def join(*content: Content) -> Html:
    """Markup, text and nested lists of them, one after another. None is left out."""
    return Html("".join(map(_source, content)))


def _source(content: Content) -> str:
    if isinstance(content, Html):
        return content.source
    if isinstance(content, str | int):
        return escape(str(content), quote=False)
    return "" if content is None else "".join(map(_source, content))


def tag(name: str, /, *content: Content, **attributes: Attribute) -> Html:
    """An element. A dotted name gives it classes, and `aria_label` stands for `aria-label`.

    Attributes that are None are left out, and booleans are spelt as ARIA spells them.

    >>> print(tag("td.rw-name", "<b>", aria_current=True, title=None))
    <td class="rw-name" aria-current="true">&lt;b&gt;</td>
    """
    element, *classes = name.split(".")
    opening = [element]
    for key, value in {"class": " ".join(classes) or None, **attributes}.items():
        if value is not None:
            text = str(value).lower() if isinstance(value, bool) else escape(str(value))
            opening.append(f'{key.replace("_", "-")}="{text}"')
    closing = "" if element == "input" else f"</{element}>"
    return Html(f"<{' '.join(opening)}>{_source(content)}{closing}")


@functools.cache
def stylesheet(name: str) -> str:
    """The text of `styles/<name>.css`."""
    return (resources.files(__package__) / "styles" / f"{name}.css").read_text(encoding="utf-8")


def figure(
    *content: Content, title: Content = None, subtitle: Content = None, styles: Sequence[str] = ()
) -> Html:
    """A whole output. It carries the base stylesheet and those named in `styles`."""
    css = " ".join(word for name in ("base", *styles) for word in stylesheet(name).split())
    heading = None
    if title is not None:
        heading = tag("div.rw-heading", tag("span.rw-title", title), " ", muted(subtitle))
    root = ".".join(["div", *ROOT_CLASSES.split()])
    return tag(root, tag("style", Html(css)), heading, content)


def stats(*figures: tuple[str, Content]) -> Html:
    """Headline figures in a row, each given as (label, value)."""
    tiles = (tag("div", tag("b", value), " ", muted(label)) for label, value in figures)
    return tag("div.rw-stats", tiles)


def bar(fraction: float, tone: str = "good") -> Html:
    """A small meter, filled from 0 to 1. The tones are "good", "warn" and "bad"."""
    filled = tag("span", style=f"width:{min(max(fraction, 0), 1):.1%}")
    return tag(f"span.rw-bar.rw-{tone}", filled, aria_hidden=True)


def badge(text: Content, tone: str = "good") -> Html:
    """A word or a number on a tinted pill, in one of the tones of `bar`."""
    return tag(f"span.rw-badge.rw-{tone}", text)


def muted(*content: Content) -> Html:
    """Text of less weight than its neighbours."""
    return tag("span.rw-muted", content)


def notes(sentences: Iterable[str]) -> Html:
    """Short paragraphs, such as the notes of a set of rules."""
    return tag("div.rw-notes", (tag("div", sentence) for sentence in sentences))


def more(summary: Content, *content: Content) -> Html:
    """Content that is folded away until its summary is clicked."""
    return tag("details.rw-more", tag("summary", summary), content)


def player_name(name: str) -> Html:
    """A name exactly as it was given, whatever its spaces and direction of writing."""
    return tag("bdi.rw-name", name)
