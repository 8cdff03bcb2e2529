"""`python -m tablejudge` is the `tablejudge` command."""

from tablejudge.cli import main

if __name__ == "__main__":
    main()
