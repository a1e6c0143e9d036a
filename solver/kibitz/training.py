"""`python -m kibitz.training` retrains the Quartex value network."""

import typer

from kibitz.games.quartex.training.rounds import main

if __name__ == "__main__":
    typer.run(main)
