"""The controllers: all that a table does, apart from drawing and reading input."""
