"""The `kibitz` command, with this game added."""

from kibitz.games import register

register("higher")  # Not under the test below, since the arena's workers import this file too.

if __name__ == "__main__":
    from kibitz.cli.main import main

    main()
