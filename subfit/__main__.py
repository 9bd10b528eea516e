"""`python -m subfit`."""

from subfit.cli.app import main

if __name__ == "__main__":
    main()
