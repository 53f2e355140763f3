"""`python -m harary_clients` is the `harary` command."""

from harary_clients.cli import main

if __name__ == "__main__":
    main()
