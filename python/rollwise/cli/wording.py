"""The command line's words: for the library's errors, and for commands to type later."""

import re
import shlex
import sys
from pathlib import Path

# Each pattern is tied to an end of the message, so that a player's own text is never reworded.
_REWORDINGS = (
    (r"^(max|extra|at|min|rolls)_(hands|bonus|least|bet|left)\b", r"--\1-\2"),
    (r"^with dice showing, rolls_left", "with dice showing, --rolls-left"),
    (r"pass goal=None$", "use --goal none"),
    (r"lower max_hands$", "lower --max-hands"),
    (r"these rules have max_hands=1$", "these rules allow only one hand"),
    (r"these rules have max_hands=(\d+)$", r"these rules allow at most \1 hands"),
    (
        r"; pass a larger memory_limit \(in bytes\) to allow it$",
        "; it can be raised only from Python",
    ),
    (r" \(os error \d+\)$", ""),
)


def reason(error: BaseException) -> str:
    """What went wrong, for someone who has typed a command and has never seen the library."""
    if isinstance(error, OSError) and error.filename:
        return f"{error.filename}: {error.strerror}"
    text = str(error)
    for pattern, words in _REWORDINGS:
        text = re.sub(pattern, words, text)
    return text


def resume_command(path: Path) -> str:
    """What opens this very file, from any folder."""
    file = str(path.absolute())
    # Both of Windows' shells take double quotes, which no name of a file holds there.
    return "rollwise play --resume " + (
        f'"{file}"' if sys.platform == "win32" else shlex.quote(file)
    )
