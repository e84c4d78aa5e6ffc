"""The `rollwise` command: games to play in a terminal, and one-shot questions about them."""

from rollwise.cli.commands import main

__all__ = ["main"]
