"""The core's classes. They come as a module within a module, which could have no stubs."""

from rollwise._core import _blackjack

globals().update({name: getattr(_blackjack, name) for name in _blackjack.__all__})
