"""How objects draw themselves in a notebook."""

from html import escape


def html(thing: object) -> str:
    return f"<pre>{escape(repr(thing))}</pre>"
