"""Optional dependencies, which come with the `notebook` and `rl` extras."""

import contextlib
from collections.abc import Iterator
from typing import Literal


@contextlib.contextmanager
def needs_extra(extra: Literal["notebook", "rl"], feature: str) -> Iterator[None]:
    """Wraps the imports of `feature`, so that a missing package says which extra to install."""
    try:
        yield
    except ModuleNotFoundError as error:
        raise ModuleNotFoundError(
            f"{feature} needs {error.name}, which comes with the extra rollwise[{extra}]. "
            f'Add it to the folder or wheel that you installed, as in: pip install ".[{extra}]"',
            name=error.name,
        ) from error
