"""`python -m spades_arena` is the `arena` command."""

from .cli import main

if __name__ == "__main__":
    main()
