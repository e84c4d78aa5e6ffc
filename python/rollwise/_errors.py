"""The exceptions that rollwise raises for bad values. A wrong type raises `TypeError`."""


class Error(ValueError):
    """The base of every error for a bad value or an illegal move."""

    __module__ = "rollwise"


class InvalidValueError(Error):
    """A value that makes no sense under the rules, such as a die showing 7."""

    __module__ = "rollwise"


class UnknownNameError(InvalidValueError, KeyError):
    """A name that matches no category, preset or option. The message suggests the nearest."""

    __module__ = "rollwise"
    __str__ = ValueError.__str__  # KeyError's would put the message in quotes.


class IllegalMoveError(Error):
    """A move that the rules forbid right now. The game is left as it was."""

    __module__ = "rollwise"


class LimitError(Error):
    """Work that would need more memory than the limit allows. Nothing was allocated."""

    __module__ = "rollwise"


class SaveFileError(Error):
    """A saved game that is damaged, inconsistent or from a newer release."""

    __module__ = "rollwise"
