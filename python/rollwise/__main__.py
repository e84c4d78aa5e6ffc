"""`python -m rollwise` is the `rollwise` command."""

from rollwise.cli import main

if __name__ == "__main__":
    main(prog_name="rollwise")
