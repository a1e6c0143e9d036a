"""Retrains the Quartex value network: `python -m kibitz.training --help`."""
